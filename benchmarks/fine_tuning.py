"""A trial of `hybrid.train` with its defaults, on MASSIVE. It is non-commercial, so the model is thrown away."""

from __future__ import annotations

import json
import logging
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from common import DATA, with_interval
from parser_accuracy import DEV, SAMPLE

import hybrid
from hybrid import formats
from hybrid.files import read_lines

OTHERS = {"dm": DEV["dm"], "psd": SAMPLE["psd"], "eds": DEV["eds"], "ucca": DEV["ucca"]}


def main(folder: Path) -> None:
    for record in map(json.loads, read_lines(DATA / "amr/massive-amr/massive_amr.jsonl.xz")):
        with (folder / record["partition"]).open("a", encoding="utf-8") as file:
            file.write(f"# ::id {record['id']}\n# ::snt {record['utt']}\n{record['raw_amr']}\n\n")
    before = hybrid.load()
    after = hybrid.train({"amr": folder / "train"}, dev={"amr": folder / "dev"}, out=folder / "model", minutes=10)
    tests = {"amr": list(formats.load(folder / "test"))}
    tests |= {name: list(islice(formats.load(DATA / path), 300)) for name, path in OTHERS.items()}
    for name, gold in tests.items():
        sentences = [hybrid.Sentence(graph.input, graph.id) for graph in gold]
        scores = (
            hybrid.score(gold, parser.parse_many(sentences, name), wiki=name != "amr") for parser in (before, after)
        )
        print("{}: from {} to {}".format(name, *map(with_interval, scores)))


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
