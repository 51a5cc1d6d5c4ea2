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

    __slots__ = ("_children", "_roles_to", "attributes", "edges", "label", "number", "source", "words")

    def __init__(self, label: str, source: str, words: Words) -> None:
        self.label, self.source, self.words = label, source, words
        self.number: str | None = None
        self.attributes: list[tuple[str, str]] = []
        self.edges: list[Branch] = []
        self._children: dict[str, Concept] = {}
        self._roles_to: dict[Concept, tuple[str, ...]] = {}

    def set(self, role: str, value: str) -> None:
        if (role, value) not in self.attributes:
            self.attributes.append((role, value))

    def add(self, role: str, target: Concept, source: str = "", cue: str = "") -> None:
        """An edge that is there already, in either direction, is not added again."""
        roles, converses = self._roles_to.get(target, ()), target._roles_to.get(self)
        if target is not self and role not in roles and not (converses and role in map(amr_inverse, converses)):
            self._roles_to[target] = (*roles, role)
            self._children.setdefault(role, target)
            self.edges.append(Branch(role, target, source, cue))

    def clear(self) -> None:
        self.edges, self._children, self._roles_to = [], {}, {}

    def child(self, role: str) -> Concept | None:
        return self._children.get(role)

    def points_at(self, other: Concept) -> bool:
        return other in self._roles_to


class Draft:
    def __init__(self) -> None:
        self.concepts: list[Concept] = []

    def new(self, label: str, source: str, words: Words = ()) -> Concept:
        self.concepts.append(concept := Concept(label, source, words))
        return concept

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
        if template.branches:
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
        numbers = {node for node in self.concepts if node.number and not node.edges and not node.attributes} - {top}
        constants = numbers and numbers & {edge.target for concept in self.concepts for edge in concept.edges}
        ids = {top: 0} if top else {}
        for concept in self.concepts:
            if concept not in constants:
                ids.setdefault(concept, len(ids))
        nodes, edges = [], []
        for concept, number in ids.items():
            attributes = [("quant", concept.number), *concept.attributes] if concept.number else concept.attributes[:]
            for role, target, source, cue in concept.edges:
                if target in constants:
                    attributes.append((role, target.number or ""))
                else:
                    edges.append(Edge(number, ids[target], role, (), normal_role(role), ((SOURCE, source), (CUE, cue))))
            properties = tuple(dict.fromkeys(attributes)) if attributes else ()
            words = concept.words
            anchors = (tokens[words[0]][1:3],) if len(words) == 1 else tuple([tokens[word][1:3] for word in words])
            nodes.append(Node(number, concept.label, properties, anchors, ((SOURCE, concept.source),)))
        return Graph("amr", tuple(nodes), tuple(edges), (0,) if top else (), id, text)
