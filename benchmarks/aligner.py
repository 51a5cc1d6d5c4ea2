"""The AMR aligner against LEAMR's gold alignments, and the round trip through it, the machine and `finish`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from common import DATA

import hybrid
from hybrid import formats
from hybrid.frameworks import amr
from hybrid.graph import Graph
from hybrid.resolve.derivation import Derivation
from hybrid.resolve.oracle import oracle
from hybrid.resolve.tree import to_tree
from hybrid.tokens import tokenize

PRINCE = ("amr/little-prince/train.amr.xz", "amr/little-prince/dev.amr")
ROUND_TRIPS = {"Little Prince dev": PRINCE[1], "Bio dev": "amr/bio/amr-release-dev-bio.txt.xz"}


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


def round_trip(aligned: Graph) -> Graph:
    tokens = tokenize(aligned.input or "")
    analysis = amr.analyse(aligned, tokens)
    derivation = Derivation(aligned.input or "", tokens, oracle(analysis, to_tree(analysis)))
    return amr.finish(derivation.build("amr", aligned.id), tokens)


def without_wiki(graph: Graph) -> Graph:
    nodes = (
        node._replace(properties=tuple(one for one in node.properties if one[0] != "wiki")) for node in graph.nodes
    )
    return replace(graph, nodes=tuple(nodes))


def main() -> None:
    graphs = [graph for path in PRINCE for graph in formats.load(DATA / path)]
    pairs = {graph.id: (graph, aligned) for graph, aligned in zip(graphs, amr.align(graphs), strict=True)}
    for split in ("dev", "test"):
        gold = json.loads((DATA / f"amr/leamr/leamr_{split}.subgraph_alignments.gold.json").read_text("utf-8"))
        shared = sorted(gold.keys() & pairs.keys())
        hits = [hit for name in shared for hit in agreement(*pairs[name], gold[name])]
        print(f"LEAMR {split}: {100 * sum(hits) / len(hits):.1f}% of {len(hits)} concepts in {len(shared)} sentences")
    for name, path in ROUND_TRIPS.items():
        graphs = list(formats.load(DATA / path))
        rebuilt = list(map(round_trip, amr.align(graphs)))
        print(f"Round trip, {name}: {100 * hybrid.score(list(map(without_wiki, graphs)), rebuilt).f1:.2f}")


if __name__ == "__main__":
    main()
