"""Bring UCCA graphs of the guidelines' first version closer to the second, by what a corpus of the second does.

Version 2 has times (T) and quantifiers (Q), takes articles for function words, and keeps auxiliaries beside the
process instead of in it. Which words these are is counted, not listed.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from hybrid.graph import Graph

_SUCCESSORS = {"E": "FQTD", "D": "T", "A": "T", "F": "D"}
_MAIN_RELATIONS = ("P", "S")
_LEAST_COUNT = 2
_MONTHS = "january february march april june july august september october november december".split()


class _Tree:
    """The primary edges of a graph, by their places in its list of edges."""

    def __init__(self, graph: Graph) -> None:
        self.edges = list(graph.edges)
        self.below: dict[int, list[int]] = defaultdict(list)
        for index, edge in enumerate(self.edges):
            if not edge.is_remote:
                self.below[edge.source].append(index)
        text = (graph.input or "").lower()
        self.words = {node.id: " ".join(text[start:end] for start, end in node.anchors) for node in graph.nodes}

    def children(self, unit: int, *categories: str) -> list[int]:
        return [index for index in self.below.get(unit, ()) if self.edges[index].label in categories]

    def places(self) -> Iterator[tuple[int, tuple[str, bool]]]:
        """Each primary edge, with the kind of word at the centre of its unit and whether its parent is a scene."""
        for parent, indices in self.below.items():
            is_scene = bool(self.children(parent, *_MAIN_RELATIONS))
            yield from ((index, (self.centre(self.edges[index].target), is_scene)) for index in indices)

    def centre(self, unit: int) -> str:
        while centres := self.children(unit, "C"):
            unit = self.edges[centres[0]].target
        word = self.words[unit]
        if re.fullmatch(r"(1[5-9]|20)\d\ds?", word) or word.partition(" ")[0] in _MONTHS:
            return "<date>"
        return "<number>" if re.fullmatch(r"\d[\d,.]*", word) else word


def to_version_2(graphs: Iterable[Graph], reference: Iterable[Graph]) -> Iterator[Graph]:
    """`reference` is a training corpus of version 2."""
    counts: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for tree in map(_Tree, reference):
        for index, key in tree.places():
            counts[key][tree.edges[index].label or ""] += bool(key[0]) and tree.edges[index].label != "C"
    usual = {}
    for key, own in counts.items():
        ((category, count),) = own.most_common(1)
        if count >= _LEAST_COUNT and 2 * count > own.total():
            usual[key] = category
    return (_relabelled(_flattened(graph, usual), usual) for graph in graphs)


def _flattened(graph: Graph, usual: dict[tuple[str, bool], str]) -> Graph:
    """Move auxiliaries from a process or state up into its scene."""
    tree = _Tree(graph)
    edges, centres = tree.edges, {}
    for main in [edge for edge in edges if edge.label in _MAIN_RELATIONS and not edge.is_remote]:
        moved = 0
        for index in tree.children(main.target, "E", "F") if tree.children(main.target, "C") else ():
            word = tree.words[edges[index].target]
            if usual.get((word, True)) in ("F", "D") and word not in ("a", "an", "the"):
                edges[index] = edges[index]._replace(source=main.source, label=usual[word, True])
                moved += 1
        if moved and moved + 1 == sum(edge.source == main.target for edge in graph.edges):
            centres[main.target] = edges[tree.children(main.target, "C")[0]].target
    kept = (edge._replace(target=centres.get(edge.target, edge.target)) for edge in edges if edge.source not in centres)
    return replace(graph, nodes=tuple(node for node in graph.nodes if node.id not in centres), edges=tuple(kept))


def _relabelled(graph: Graph, usual: dict[tuple[str, bool], str]) -> Graph:
    tree = _Tree(graph)
    for index, key in list(tree.places()):
        edge = tree.edges[index]
        if usual.get(key, "?") in _SUCCESSORS.get(edge.label or "", ""):
            tree.edges[index] = edge._replace(label=usual[key])
    return replace(graph, edges=tuple(dict.fromkeys(tree.edges)))
