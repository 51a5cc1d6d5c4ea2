"""The machine's graph while it is being mended."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from hybrid.frameworks.amr.notation import COREFERENCE, LIST_ROLES, NAME, NUMBER, is_constant
from hybrid.graph import Graph
from hybrid.resolve.fragments import Span
from hybrid.roles import is_amr_role
from hybrid.tokens import Token

Triple = tuple[int, str, int]


class Draft:
    """Triples over positions in the list of nodes. Names and constants are *leaves*, and the rest are *concepts*."""

    def __init__(self, graph: Graph, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.labels = [NUMBER if (label := node.label or "thing").isdecimal() else label for node in graph.nodes]
        self.anchors = [node.anchors for node in graph.nodes]
        starts = [token.start for token in tokens]
        self.spans: list[Span] = [
            (bisect_left(starts, anchors[0][0]), bisect_left(starts, anchors[0][1]) - 1) if anchors else (0, 0)
            for anchors in self.anchors
        ]
        index = {node.id: number for number, node in enumerate(graph.nodes)}
        self.triples: list[Triple] = [(index[edge[0]], _role(edge.label), index[edge[1]]) for edge in graph.edges]
        self.top = index[graph.tops[0]] if graph.tops else 0
        self.leaves = {node for node, label in enumerate(self.labels) if label == NAME or is_constant(label)}
        self.concepts = [node for node in range(len(self.labels)) if node not in self.leaves]

    def add(self, label: str, beside: int) -> int:
        node = len(self.labels)
        self.labels.append(label)
        self.anchors.append(self.anchors[beside])
        self.spans.append(self.spans[beside])
        if is_constant(label):
            self.leaves.add(node)
        else:
            self.concepts.append(node)
        return node

    def merge(self, into: dict[int, int]) -> None:
        """Hand the edges and anchors of some concepts to others."""
        for node, own in into.items():
            self.anchors[own] = tuple(sorted({*self.anchors[own], *self.anchors[node]}))
            self.concepts.remove(node)
        if into:
            self.top = into.get(self.top, self.top)
            self.triples = [(into.get(one, one), role, into.get(other, other)) for one, role, other in self.triples]

    def nearest(self, node: int, others: Sequence[int]) -> int:
        """Of two as near, the later, since modifiers come first."""
        position = self.spans[node][1] + 0.25
        return min(others, key=lambda other: abs(self.spans[other][1] - position))


@lru_cache
def _role(label: str | None) -> str:
    return label if label and (label in (COREFERENCE, *LIST_ROLES) or is_amr_role(label)) else "mod"
