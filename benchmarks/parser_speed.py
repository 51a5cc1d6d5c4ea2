"""`parse_many` from raw text against the bare encoder on the same batches, made beforehand."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

import torch
from common import DATA, machine, median_seconds

from hybrid import Parser, formats
from hybrid.files import shipped
from hybrid.neural.model import Model
from hybrid.neural.predictor import Predictor
from hybrid.tokens import tokenize

REPEATS = 5


def main() -> None:
    texts = [graph.input or "" for graph in formats.load(DATA / "eds/redwoods/wsj21.mrp.xz")]
    predictor = Predictor(Model.load(shipped("models") / "english"))
    parser = Parser(predictor)
    batches = [batch for _, batch in predictor.batches([tokenize(text) for text in texts])]

    @torch.inference_mode()
    def encode() -> None:
        for batch in batches:
            predictor.model.encoder(batch)

    jobs: dict[str, Callable[[], object]] = {
        "bare encoder": encode,
        "eds": lambda: deque(parser.parse_many(texts, "eds"), 0),
        "dm": lambda: deque(parser.parse_many(texts, "dm"), 0),
    }
    median_seconds(jobs, 1)
    seconds = median_seconds(jobs, REPEATS)
    print(f"{machine()}, {torch.get_num_threads()} threads, {predictor.model.encoder.piece_scales.dtype}")
    for name, taken in seconds.items():
        print(f"{name}: {len(texts) / taken:.0f} sentences/s, {seconds['bare encoder'] / taken:.0%} of the encoder")


if __name__ == "__main__":
    main()
