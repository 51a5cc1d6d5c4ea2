"""An AMR under construction."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from hybrid.drs.structure import Token, Words
from hybrid.graph import Edge, Graph, Node
from hybrid.inversion import amr_inverse, normal_role
from hybrid.symbolic.templates import SLOT, Template, parse_template

SOURCE = "source"
"""The extra field in which a node or an edge names the rule or table row that made it."""
CUE = "cue"
"""The extra field in which an edge names the word or grammatical function that it came from."""


class Branch(NamedTuple):
    role: str
    target: Concept
    source: str
    cue: str


class Concept:
    """A node. A bare number is one too, until it turns out to need no more than a constant."""

    __slots__ = ("attributes", "edges", "label", "number", "source", "words")

    def __init__(self, label: str, source: str, words: Words) -> None:
        self.label, self.source, self.words = label, source, words
        self.number: str | None = None
        self.attributes: list[tuple[str, str]] = []
        self.edges: list[Branch] = []

    def set(self, role: str, value: str) -> None:
        if (role, value) not in self.attributes:
            self.attributes.append((role, value))

    def add(self, role: str, target: Concept, source: str = "", cue: str = "") -> None:
        if target is not self and not self._has(role, target) and not target._has(amr_inverse(role), self):
            self.edges.append(Branch(role, target, source, cue))

    def _has(self, role: str, target: Concept) -> bool:
        return any(edge.target is target and edge.role == role for edge in self.edges)

    def child(self, role: str) -> Concept | None:
        return next((edge.target for edge in self.edges if edge.role == role), None)


class Draft:
    def __init__(self) -> None:
        self.concepts: list[Concept] = []

    def new(self, label: str, source: str, words: Words = ()) -> Concept:
        self.concepts.append(Concept(label, source, words))
        return self.concepts[-1]

    def build(self, text: str, source: str, words: Words = (), filler: Concept | None = None) -> Concept:
        """Make the nodes of a template that starts with a concept."""
        return self.node(parse_template(text), source, words, filler, "")

    def extend(
        self, head: Concept, text: str, source: str, words: Words = (), filler: Concept | None = None, cue: str = ""
    ) -> None:
        """Add a template's branches to a node."""
        self._branches(head, parse_template(text), source, words, filler, cue)

    def node(
        self, template: Template, source: str, words: Words, filler: Concept | None = None, cue: str = ""
    ) -> Concept:
        if template.concept == SLOT and filler:
            node = filler
        else:
            node = self.new("thing" if template.concept == SLOT else template.concept or "thing", source, words)
        self._branches(node, template, source, words, filler, cue)
        return node

    def _branches(
        self, head: Concept, template: Template, source: str, words: Words, filler: Concept | None, cue: str
    ) -> None:
        for role, value in template.branches:
            if isinstance(value, str):
                head.set(role, value)
            else:
                head.add(role, self.node(value, source, words, filler, cue), source, cue)

    def to_graph(self, top: Concept | None, tokens: Sequence[Token], id: str | None, text: str | None) -> Graph:
        """All the nodes, reached from the top or not."""
        targets = {edge.target for concept in self.concepts for edge in concept.edges}
        constants = {
            node for node in targets if node.number and not node.edges and not node.attributes and node is not top
        }
        ordered = dict.fromkeys(
            [*([top] if top else []), *(concept for concept in self.concepts if concept not in constants)]
        )
        ids = {concept: number for number, concept in enumerate(ordered)}
        nodes, edges = [], []
        for concept, number in ids.items():
            attributes = (
                [("quant", concept.number), *concept.attributes] if concept.number else concept.attributes.copy()
            )
            for role, target, source, cue in concept.edges:
                if target in constants:
                    attributes.append((role, target.number or ""))
                else:
                    edges.append(Edge(number, ids[target], role, (), normal_role(role), ((SOURCE, source), (CUE, cue))))
            anchors = tuple([(tokens[word].start, tokens[word].end) for word in concept.words])
            nodes.append(
                Node(number, concept.label, tuple(dict.fromkeys(attributes)), anchors, ((SOURCE, concept.source),))
            )
        return Graph("amr", tuple(nodes), tuple(edges), (0,) if top else (), id, text)
