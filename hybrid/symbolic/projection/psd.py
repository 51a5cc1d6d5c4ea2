"""Projection into PSD: the Prague rules, given the symbolic graph's roles as PropBank's, and a table of functors."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from hybrid.graph import Edge, Graph
from hybrid.symbolic.projection.prague import derive
from hybrid.symbolic.projection.prague.evidence import Argument, Proposition
from hybrid.symbolic.projection.questions import SITUATION, Case, Projection, Question, Work

_AS_DERIVED = "="
_MODIFIERS = {
    "time": "ARGM-TMP",
    "duration": "ARGM-TMP",
    "frequency": "ARGM-TMP",
    "location": "ARGM-LOC",
    "direction": "ARGM-DIR",
    "destination": "ARGM-DIR",
    "manner": "ARGM-MNR",
    "instrument": "ARGM-MNR",
    "purpose": "ARGM-PRP",
    "accompanier": "ARGM-COM",
}


class _Work(Work):
    @cached_property
    def derived(self) -> Graph:
        arguments = defaultdict(list)
        for (head, word), (role, _) in self.skeleton.roles.items():
            arguments[head].append(Argument(_MODIFIERS.get(role, role), word, word))
        return derive(self.skeleton.syntax, None, map(Proposition._make, arguments.items()))

    def pairs(self, graph: Graph) -> list[tuple[int | None, int | None]]:
        """For each edge, the last word of either end."""
        ends = {token.end: index for index, token in enumerate(self.skeleton.tokens)}
        words = {node.id: ends.get(node.anchors[-1][1]) for node in graph.nodes if node.anchors}
        return [(words.get(edge.source), words.get(edge.target)) for edge in graph.edges]


_Gold = dict[tuple[int | None, int | None], str]


def _read_gold(graph: Graph, work: _Work) -> _Gold:
    return {pair: edge.label or "" for pair, edge in zip(work.pairs(graph), graph.edges, strict=True)}


def _cases(work: _Work) -> Iterator[Case]:
    for edge, (head, word) in zip(work.derived.edges, work.pairs(work.derived), strict=True):
        if head is not None and word is not None:
            features = (*work.facts[word], *work.facts[head], edge.label or "", work.skeleton.role(head, word))
            yield (edge, head, word), features


def _truth(work: _Work, gold: _Gold, key: tuple[Edge, int, int]) -> list[str]:
    label = gold.get(key[1:])
    return [label, *[_AS_DERIVED] * (label == key[0].label)] if label else []


def _assemble(work: _Work) -> Graph:
    labels = {edge: label for (edge, _, _), label in work.answers["functor"].items() if label != _AS_DERIVED}
    edges = [edge._replace(label=labels[edge]) if edge in labels else edge for edge in work.derived.edges]
    return replace(work.derived, edges=tuple(edges))


_FUNCTOR = Question(
    "functor",
    (*SITUATION, "functor", "link"),
    _cases,
    _truth,
    _AS_DERIVED,
    r"\S+",
    "functor link marker, functor marker head.lemma, functor lemma marker, functor link head.concept",
)
PSD = Projection(_Work, _read_gold, (_FUNCTOR,), _assemble)
