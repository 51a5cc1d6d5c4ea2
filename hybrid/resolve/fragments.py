"""A graph seen from its sentence: a fragment for each token, and links between the fragments.

Within a fragment each node has a *port*, a name by which arcs refer to it. The node that stands for the word
itself has the port `MAIN`. Its label, its stem and the shape around it vary freely of each other, so they are
kept apart, and predicted apart.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from hybrid.graph import Graph, Node, Properties

ROOT = -1
"""The virtual token from which the tops hang."""
MAIN = "*"
OUTER = "^"
"""As a link's target, the node that stands for a whole fragment: the `person` of *teacher*."""
STEM = "{}"
"""Where a word's label or property takes the stem."""

Span = tuple[int, int]
"""A first and a last token, both included."""


class Arc(NamedTuple):
    """An edge between two ports. An arc from `ROOT` has an empty source and no label, and marks a top."""

    source: str
    target: str
    label: str | None
    attributes: Properties = ()


class Part(NamedTuple):
    """One node of a shape. At `MAIN` it holds only the properties that the word does not."""

    port: str
    label: str | None = None
    properties: Properties = ()
    anchored: bool = True


class Shape(NamedTuple):
    """The nodes of a fragment, `MAIN` first, and the arcs among them."""

    parts: tuple[Part, ...]
    arcs: tuple[Arc, ...] = ()
    outer: str = MAIN
    """The port that `OUTER` stands for."""


class Word(NamedTuple):
    """The label and properties of a main node, with `STEM` for the stem: `_{}_v_1`."""

    label: str | None
    properties: Properties = ()

    @property
    def takes_stem(self) -> bool:
        return STEM in (self.label or "") or any(value == STEM for _, value in self.properties)


class Fragment(NamedTuple):
    shape: Shape
    word: Word
    stem: str
    spans: Sequence[Span]
    """One for each part."""


class Link(NamedTuple):
    """All the arcs that run from one token's fragment to another's."""

    source: int
    target: int
    arcs: tuple[Arc, ...]


class Analysis(NamedTuple):
    fragments: Sequence[Fragment | None]
    """One for each token; None for a token that is ignored."""
    links: Sequence[Link]


class Seat(NamedTuple):
    """Where a framework puts one node."""

    token: int
    port: str
    span: Span
    is_outer: bool = False
    """Whether links reach it as `OUTER`, so that they need not know the fragment's shape."""

    def port_from(self, token: int) -> str:
        return OUTER if self.is_outer and token != self.token else self.port


SplitMain = Callable[[Node], tuple[Word, str, Properties]]
"""From a main node to its word, its stem and the properties left for the shape."""


def decompose(graph: Graph, token_count: int, seats: Mapping[int, Seat], split_main: SplitMain) -> Analysis:
    """Cut a graph into fragments and links. Nodes without a seat are left out, with their edges."""
    nodes: dict[int, list[Node]] = defaultdict(list)
    for node in graph.nodes:
        if node.id in seats:
            nodes[seats[node.id].token].append(node)

    arcs: dict[tuple[int, int], set[Arc]] = defaultdict(set)
    for edge in graph.edges:
        if edge.source in seats and edge.target in seats:
            source, target = seats[edge.source], seats[edge.target]
            arcs[source.token, target.token].add(
                Arc(source.port, target.port_from(source.token), edge.label, edge.attributes)
            )
    for top in graph.tops:
        if top in seats:
            arcs[ROOT, seats[top].token].add(Arc("", seats[top].port_from(ROOT), None))

    fragments: list[Fragment | None] = [None] * token_count
    for token, members in nodes.items():
        members.sort(key=lambda node: (seats[node.id].port != MAIN, seats[node.id].port))
        main, *others = members
        word, stem, properties = split_main(main)
        parts = [Part(MAIN, None, properties, bool(main.anchors))]
        parts += [Part(seats[node.id].port, node.label, node.properties, bool(node.anchors)) for node in others]
        outer = next((seats[node.id].port for node in members if seats[node.id].is_outer), MAIN)
        shape = Shape(tuple(parts), tuple(sorted(arcs.pop((token, token), ()))), outer)
        fragments[token] = Fragment(shape, word, stem, [seats[node.id].span for node in members])
    return Analysis(fragments, [Link(*pair, tuple(sorted(bundle))) for pair, bundle in sorted(arcs.items())])
