"""An EDS of the 2025 English Resource Grammar, rewritten with the labels of its release 1214, as in MRP 2019."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from hybrid.graph import EDGE_PUNCTUATION, Anchor, Edge, Graph
from hybrid.symbolic.tables import shipped_table

_RENAMED = shipped_table("erg1214")
_SIDES = {"ARG1": "L", "ARG2": "R"}
_CONJUNCTION = re.compile(r"implicit_conj|_[^_]+_c(_[^_]+)?")
_QUANTIFIED = "BV"


def convert(graph: Graph) -> Graph:
    """Rename the predicates and the roles of conjunctions, and take the punctuation into the anchors."""
    nodes = [
        node._replace(
            label=_RENAMED.get(node.label or "") or node.label,
            anchors=tuple(_with_punctuation(anchor, graph.input or "") for anchor in node.anchors),
        )
        for node in graph.nodes
    ]
    return replace(graph, nodes=tuple(nodes), edges=tuple(dict.fromkeys(_edges(graph))))


def _edges(graph: Graph) -> Iterator[Edge]:
    """A conjunction has the index of each conjunct, and the handle too of each that is a clause."""
    labels = {node.id: node.label or "" for node in graph.nodes}
    entities = {edge.target for edge in graph.edges if edge.label == _QUANTIFIED}
    negated = {
        edge.source: edge.target for edge in graph.edges if labels[edge.source] == "neg" and edge.label == "ARG1"
    }
    for edge in graph.edges:
        if edge.label not in _SIDES or not _CONJUNCTION.fullmatch(labels[edge.source]):
            yield edge
            continue
        side = _SIDES[edge.label]
        # Negation has a handle of its own, but the index of its verb.
        yield edge._replace(label=f"{side}-INDEX", target=negated.get(edge.target, edge.target))
        if edge.source not in entities and edge.target not in entities:
            yield edge._replace(label=f"{side}-HNDL")


def _with_punctuation(anchor: Anchor, text: str) -> Anchor:
    """Marks between a word and a space are part of the word; the apostrophe of *Boston's* is not."""
    start, end = anchor
    before, after = text[:start].rstrip(EDGE_PUNCTUATION), text[end:].lstrip(EDGE_PUNCTUATION)
    return start if before[-1:].strip() else len(before), end if after[:1].strip() else max(len(text) - len(after), end)
