"""Regenerate the shipped relabel tables, byte for byte: `python relabel_tables/regenerate.py [FOLDER]`.

They are learnt from the training part of the Little Prince corpus and Boxer's DRSs for it.
"""

import os
import sys
from pathlib import Path

from hybrid.conversion import Converter
from hybrid.files import find_files
from hybrid.overlap import held_out, normalised
from hybrid.relabelling import learn_tables, read_pairs


def main(out: Path) -> None:
    data = Path(os.environ.get("HYBRID_DATA", "../shared/data"))
    results = Converter(relabel=False, wiki=False).scan(
        data / "drs/boxer-output/little-prince/little-prince.unresolved.drs.xz"
    )
    pairs = read_pairs(results, data / "amr/little-prince/train.amr.xz")
    unseen = held_out(find_files(data, ["amr/little-prince/*.amr", "mrp-sample/pairs/lpps.gold.amr.mrp"]))
    learn_tables([(ours, gold) for ours, gold in pairs if normalised(gold.input or "") not in unseen], out / "amr")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
