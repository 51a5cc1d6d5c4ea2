"""Names as a graph without edges, so that the parser's own scorers tag them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter

from hybrid.frameworks.amr import named_spans
from hybrid.frameworks.anchoring import word_seats
from hybrid.graph import Anchor, Graph, Node, Properties
from hybrid.resolve.fragments import Analysis, Word, decompose
from hybrid.symbolic.entity_types import family
from hybrid.syntax import Entity, Syntax
from hybrid.tokens import Token

KINDS = ("person", "place", "organization", "other")


def to_graph(text: str, names: Iterable[tuple[Anchor, str, str]]) -> Graph:
    """Each name has a place, a kind and, if known, an AMR type."""
    nodes = (
        Node(number, type or None, (("kind", kind),), (anchor,)) for number, (anchor, kind, type) in enumerate(names)
    )
    return Graph("names", tuple(nodes), input=text)


def from_amr(aligned: Graph) -> Graph:
    kinds = ((anchor, family(type), type) for anchor, type in named_spans(aligned))
    return to_graph(
        aligned.input or "", ((anchor, kind if kind in KINDS else "other", type) for anchor, kind, type in kinds)
    )


def analyse(graph: Graph, tokens: Sequence[Token]) -> Analysis:
    return decompose(graph, len(tokens), word_seats(graph, tokens), _split_main)


def entities(analysis: Analysis, tokens: Sequence[Token], syntax: Syntax) -> tuple[Entity, ...]:
    """The names of a predicted analysis, over the words of the syntax."""
    found: list[Entity] = []
    for shape, word, _, (span,) in filter(None, analysis.fragments):
        first, last = (bisect_right(syntax.words, tokens[end].start, key=attrgetter("start")) - 1 for end in span)
        if not found or found[-1].last < first:
            found.append(Entity(first, last, str(shape.parts[0].properties[0][1]), word.label or ""))
    return tuple(found)


def _split_main(node: Node) -> tuple[Word, str, Properties]:
    # The kind goes in the shape and the type in the word, so that a name without a type still teaches its kind.
    return Word(node.label), "", node.properties
