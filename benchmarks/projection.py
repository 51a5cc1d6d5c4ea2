"""The symbolic mode on the development sets, from raw text: `python benchmarks/projection.py [MODEL]`."""

from __future__ import annotations

import sys

from common import DATA, with_interval

import hybrid
from hybrid import formats
from hybrid.sentence import Sentence

GOLD = {
    "dm": "dm/redwoods-derived/wsj20.mrp.xz",
    "psd": "mrp-sample/sample/psd/wsj.mrp",
    "eds": "eds/redwoods/wsj20.mrp.xz",
    "ucca": "ucca/ewt/dev.mrp.xz",
}


def main(model: str | None = None) -> None:
    parser = hybrid.load(model)
    for framework, path in GOLD.items():
        gold = list(formats.load(DATA / path))
        graphs = parser.parse_many(
            [Sentence(graph.input or "", graph.id) for graph in gold], framework, mode="symbolic"
        )
        print(f"{path}: {with_interval(hybrid.score(gold, graphs))}")


if __name__ == "__main__":
    main(*sys.argv[1:2])
