"""PSD, the Prague Semantic Dependencies (Hajič et al. 2012; Miyao et al. 2014): one node for each content word."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import replace

from hybrid.frameworks.anchoring import word_seats
from hybrid.graph import Graph, Node, Properties
from hybrid.resolve.fragments import STEM, Analysis, Word, decompose
from hybrid.tokens import Token


def analyse(graph: Graph, tokens: Sequence[Token]) -> Analysis:
    """Seat each node on its last token. Frames are left out, since no inventory of them is open."""
    return decompose(graph, len(tokens), word_seats(graph, tokens), lambda node: _split_main(node, graph.input or ""))


def finish(graph: Graph, tokens: Sequence[Token], known: Container[str] = ()) -> Graph:
    """Make the members of a coordination tops in its place, as PSD has them."""
    members: dict[int, list[int]] = {}
    for edge in graph.edges:
        if (edge.label or "").endswith(".member"):
            members.setdefault(edge.source, []).append(edge.target)
    tops = {member for top in graph.tops for member in members.get(top, (top,))}
    return replace(graph, tops=tuple(sorted(tops)))


def _split_main(node: Node, text: str) -> tuple[Word, str, Properties]:
    tag = tuple(pair for pair in node.properties if pair[0] == "pos")
    label = node.label or ""
    if label.startswith("#"):
        return Word(label), "", tag
    parts = label.split("_")
    if len(parts) == 1 or not all(part.isalpha() for part in parts):
        return Word(STEM), label, tag
    # The node's own word is the last of *such_as*, and the first of *pour_in*, where it may be inflected.
    own = -1 if text[slice(*node.anchors[0])].lower() == parts[-1] else 0
    stem, parts[own] = parts[own], STEM
    return Word("_".join(parts)), stem, tag
