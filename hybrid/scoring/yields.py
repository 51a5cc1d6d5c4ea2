"""The text that a node covers, by which the anchored metrics know it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from hybrid.errors import LimitError
from hybrid.graph import EDGE_PUNCTUATION, Anchor, Graph
from hybrid.partition import reachable

Yield = tuple[Anchor, ...]
"""Runs of characters without white space."""

_MOST_DESCENDANTS = 3_000_000
_WORD = re.compile(r"\S+")
_TRIMMED = EDGE_PUNCTUATION + " \t\n\r\f\v"


def dominated(graph: Graph) -> dict[int, Collection[int]]:
    """Each node's descendants by primary edges."""
    children = defaultdict(list)
    for edge in graph.edges:
        if not edge.is_remote:
            children[edge.source].append(edge.target)
    below: dict[int, Collection[int]] = {}
    room = _MOST_DESCENDANTS
    for node in graph.nodes:
        below[node.id] = reachable(children[node.id], children) if node.id in children else ()
        if (room := room - len(below[node.id])) < 0:
            raise LimitError(
                f"the units are nested too deeply: they have over {_MOST_DESCENDANTS:,} descendants in all"
            )
    return below


def anchors_below(graph: Graph) -> dict[int, list[Anchor]]:
    """A UCCA unit stands for all the words that it dominates."""
    anchors = {node.id: node.anchors for node in graph.nodes}
    return {node: [span for own in (node, *below) for span in anchors[own]] for node, below in dominated(graph).items()}


def text_yield(graph: Graph, anchors: Sequence[Anchor]) -> Yield:
    """Anchors as MRP compares them: touching spans merged, punctuation trimmed from their ends, spaces left out."""
    text = graph.input
    if len(anchors) > 1:
        anchors = _merged(anchors)
    if text is None:
        return tuple(anchors)
    runs: list[Anchor] = []
    for start, end in anchors:
        kept = text[start:end].rstrip(_TRIMMED)
        if kept.isalnum() and start >= 0:
            runs.append((start, start + len(kept)))
        elif kept and start >= -len(text):
            first = start + len(kept) - len(kept.lstrip(_TRIMMED))
            runs += map(re.Match.span, _WORD.finditer(text, first, start + len(kept)))
    return tuple(runs)


def _merged(anchors: Iterable[Anchor]) -> list[Anchor]:
    merged: list[Anchor] = []
    for start, end in sorted(anchors):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
