"""What the questions of EDS and DM know of a sentence, and of its gold graph."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from hybrid.graph import Graph
from hybrid.resolve.fragments import MAIN, Analysis, Arc, Fragment
from hybrid.symbolic.projection.questions import Work
from hybrid.symbolic.projection.spans import Phrases
from hybrid.tokens import Token

ARC = r"[^\s,]+,[^\s,]+,[^\s,]+"
"""In an answer: a port, a label and a port."""


class ErgWork(Work):
    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.skeleton)

    @cached_property
    def operators(self) -> list[list[tuple[int, str]]]:
        """For each word, the function words with nodes that take scope over it, the outermost first."""
        words, facts = self.answers["word"], self.facts
        found: list[list[tuple[int, str]]] = [[] for _ in facts]
        for word in words:
            head, relation = self.skeleton.heads[word], facts[word].relation
            if relation in ("cop", "aux"):
                found[head].append((word, relation))
            elif facts[word].lemma == "not" and facts[head].upos != "ADV":
                found[head].insert(0, (word, "neg"))
        for word in words:
            conjunct = self.skeleton.heads[word]
            if facts[word].relation == "cc" and facts[conjunct].relation == "conj":
                found[self.skeleton.heads[conjunct]].insert(0, (word, "and"))
        return found

    @cached_property
    def ends(self) -> list[list[tuple[int, str]]]:
        """For each word, itself and its operators, each named by its place among them."""
        return [
            [(word, "+".join(["word", *(kind for _, kind in operators)]))]
            + [(other, kind if place else f"outer-{kind}") for place, (other, kind) in enumerate(operators)]
            for word, operators in enumerate(self.operators)
        ]


class Gold(NamedTuple):
    fragments: Sequence[Fragment | None]
    arcs: dict[tuple[int, int], tuple[Arc, ...]]


def read_gold(analyse: Callable[[Graph, Sequence[Token]], Analysis], graph: Graph, work: ErgWork) -> Gold:
    fragments, links = analyse(graph, work.skeleton.tokens)
    return Gold(fragments, {link[:2]: link.arcs for link in links})


@cache
def read_shape(text: str) -> tuple[list[str], list[list[str]]]:
    """Its ports, and its arcs as source, label and target."""
    items = dict.fromkeys(text.split())
    return [item for item in items if "," not in item], [item.split(",") for item in items if "," in item]


def shape_of(work: ErgWork, word: int) -> str:
    return work.answers["shape"][word] if "shape" in work.answers else MAIN
