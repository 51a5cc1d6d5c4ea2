"""The AMR aligner against LEAMR's gold alignments."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from common import DATA

from hybrid import formats
from hybrid.frameworks import amr
from hybrid.graph import Graph

PRINCE = ("amr/little-prince/train.amr.xz", "amr/little-prince/dev.amr")


def addresses(branch: Any, address: str = "1") -> Iterator[tuple[str, str]]:
    """LEAMR's address for each variable of a PENMAN tree."""
    variable, children = branch
    yield address, variable
    for number, (_, child) in enumerate((pair for pair in children if pair[0] != "/"), 1):
        if isinstance(child, tuple):
            yield from addresses(child, f"{address}.{number}")


def agreement(graph: Graph, aligned: Graph, gold: list[dict[str, Any]]) -> Iterator[bool]:
    """For each concept that LEAMR aligns, whether our anchor overlaps its words."""
    words = [match.span() for match in re.finditer(r"\S+", graph.input or "")]
    variables = dict(addresses(graph.layout.node)) if graph.layout else {}
    numbers = {variable: number for number, variable in enumerate(dict.fromkeys(variables.values()))}
    anchors = {node.id: node.anchors[0] for node in aligned.nodes}
    for subgraph in gold:
        first, last = words[subgraph["tokens"][0]][0], words[subgraph["tokens"][-1]][1]
        for address in variables.keys() & subgraph["nodes"]:
            start, end = anchors.get(numbers[variables[address]], (0, 0))
            yield start < last and first < end


def main() -> None:
    graphs = [graph for path in PRINCE for graph in formats.load(DATA / path)]
    pairs = {graph.id: (graph, aligned) for graph, aligned in zip(graphs, amr.align(graphs), strict=True)}
    for split in ("dev", "test"):
        gold = json.loads((DATA / f"amr/leamr/leamr_{split}.subgraph_alignments.gold.json").read_text("utf-8"))
        shared = sorted(gold.keys() & pairs.keys())
        hits = [hit for name in shared for hit in agreement(*pairs[name], gold[name])]
        print(f"LEAMR {split}: {100 * sum(hits) / len(hits):.1f}% of {len(hits)} concepts in {len(shared)} sentences")


if __name__ == "__main__":
    main()
