"""A model's accuracy from raw text: `parser_accuracy.py [SECTION ...] [--model FOLDER]`."""

from __future__ import annotations

import argparse
from dataclasses import replace
from functools import cache
from statistics import fmean
from unittest.mock import patch

import numpy as np
from common import DATA

import hybrid
from hybrid import Graph, formats
from hybrid.files import read_lines
from hybrid.formats.conllu import scan_syntax
from hybrid.frameworks import ud
from hybrid.graph import FLAVORS, without_wiki
from hybrid.overlap import tenth
from hybrid.scoring import Score
from hybrid.scoring.attachment import labelled_attachment
from hybrid.scoring.bootstrap import f1_of, percentile_interval, random_draws
from hybrid.sentence import MODES, Request

SAMPLE = {name: f"mrp-sample/pairs/lpps.gold.{name}.mrp" for name in FLAVORS}
DEV = {
    "dm": "dm/redwoods-derived/wsj20.mrp.xz",
    "eds": "eds/redwoods/wsj20.mrp.xz",
    "ucca": "ucca/ewt/dev.mrp.xz",
    "amr": "amr/little-prince/dev.amr",
    "amr, Bio": "amr/bio/amr-release-dev-bio.txt.xz",
}
TEST = {
    "dm": "dm/redwoods-derived/wsj21.mrp.xz",
    "psd": SAMPLE["psd"],
    "eds": "eds/redwoods/wsj21.mrp.xz",
    "ucca": "ucca/ewt/test.mrp.xz",
    "amr": "amr/little-prince/test.amr",
}
TENTHS = ("amr/qald-9-amr/qald-9-amr-train.txt", "amr/wiser-dialogue/amr_dialogue_corpus.penman.xz")
OTHER_DOMAINS = (
    *(f"{folder}/{name}.mrp.xz" for name in ("wlb03", "rondane") for folder in ("dm/redwoods-derived", "eds/redwoods")),
    "mrp-sample/sample/ucca/wsj.mrp",
    "mrp-sample/sample/amr/wsj.mrp",
    *TENTHS,
)


@cache
def gold(path: str) -> list[Graph]:
    graphs = tenth(DATA / path) if path in TENTHS else formats.load(DATA / path)
    return [without_wiki(replace(graph, id=str(number))) for number, graph in enumerate(graphs)]


def measure(
    parser: hybrid.Parser, path: str, mode: str = "auto", metric: str | None = None, *, lower: bool = False
) -> Score:
    """The MRP sample has the labels of ERG 1214."""
    graphs, erg = gold(path), "1214" if path.startswith("mrp-sample") else "2025"
    sentences = (hybrid.Sentence(graph.input.lower() if lower else graph.input, graph.id) for graph in graphs)
    parsed = list(map(without_wiki, parser.parse_many(sentences, graphs[0].framework, mode=mode, erg=erg)))
    if invalid := sum(bool(hybrid.validate(graph)) for graph in parsed):
        print(f"{path}, {mode}: {invalid} INVALID graphs")
    return hybrid.score(graphs, parsed, metric)


def shown(f1: float, interval: tuple[float, float]) -> str:
    return f"{100 * f1:.1f} ({100 * interval[0]:.1f} to {100 * interval[1]:.1f})"


def cell(result: Score) -> str:
    return shown(result.f1, result.interval)


def by_mode(parser: hybrid.Parser, files: dict[str, str]) -> None:
    for name, path in files.items():
        print(f"{name}, {path}:", "; ".join(f"{mode} {cell(measure(parser, path, mode))}" for mode in MODES))


def sample(parser: hybrid.Parser) -> None:
    by_mode(parser, SAMPLE)
    results = {name: measure(parser, path, metric="mrp") for name, path in SAMPLE.items()}
    print("MRP F1:", "; ".join(f"{name} {cell(result)}" for name, result in results.items()))
    means = np.mean([result.resampled_f1() for result in results.values()], axis=0)
    print("mean MRP F1:", shown(fmean(result.f1 for result in results.values()), percentile_interval(means)))


def domains(parser: hybrid.Parser) -> None:
    for path in OTHER_DOMAINS:
        print(f"{path}: {cell(measure(parser, path))}")


def lower_case(parser: hybrid.Parser) -> None:
    for name, path in TEST.items():
        print(f"{name}, {path}, lower-cased: {cell(measure(parser, path, lower=True))}")


def fp32(folder: str | None) -> None:
    """As a CPU without int8 products would run."""
    with patch("torch.cpu.get_capabilities", dict):
        parser = hybrid.load(folder)
    for name, path in TEST.items():
        print(f"{name}, {path}, fp32: {cell(measure(parser, path))}")


def trees(parser: hybrid.Parser) -> None:
    for split in ("dev", "test"):
        wanted = [tree for _, tree in scan_syntax(read_lines(DATA / f"syntax/ud-ewt/{split}.conllu.xz"), split)]
        found = (parse.syntax for parse in parser.scan([tree.text for tree in wanted], Request((), syntax=True)))
        counts = np.array(labelled_attachment(map(ud.to_graph, wanted), map(ud.to_graph, found)))
        draws = [f1_of(counts[rows].sum(axis=1)) for rows in random_draws(len(counts), len(counts), 0)]
        las = 2 * counts[:, 2].sum() / counts[:, :2].sum()
        print(f"UD, EWT {split}, LAS: {shown(las, percentile_interval(np.concatenate(draws)))}")


SECTIONS = {
    "dev": lambda parser: by_mode(parser, DEV),
    "test": lambda parser: by_mode(parser, TEST),
    "sample": sample,
    "domains": domains,
    "lower-case": lower_case,
    "fp32": lambda parser: fp32(arguments.model),
    "trees": trees,
}

if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    options.add_argument("--model")
    arguments = options.parse_args()
    loaded = hybrid.load(arguments.model)
    for section in arguments.sections or SECTIONS:
        SECTIONS[section](loaded)
