"""From a node's character anchors to its tokens."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from hybrid.graph import EDGE_PUNCTUATION, Graph
from hybrid.resolve.fragments import MAIN, Seat, Span
from hybrid.tokens import Token

CONTINUATION = "+"
"""The label that joins a further token to its word, or a further word to its unit."""


def token_spans(graph: Graph, tokens: Sequence[Token]) -> dict[int, Span]:
    """The tokens that each anchored node covers, without the punctuation at either end."""
    starts, ends = [token.start for token in tokens], [token.end for token in tokens]
    is_word = [bool(token.form.strip(EDGE_PUNCTUATION)) for token in tokens]
    spans = {}
    for node in graph.nodes:
        if node.anchors:
            first, last = bisect_right(ends, min(node.anchors)[0]), bisect_left(starts, max(node.anchors)[1]) - 1
            words = [index for index in range(first, last + 1) if is_word[index]]
            if first <= last:
                spans[node.id] = (words[0], words[-1]) if words else (first, last)
    return spans


def word_seats(graph: Graph, tokens: Sequence[Token]) -> dict[int, Seat]:
    """Each node alone on its last token. Of two that end on one token, the later stays."""
    seats = {span[1]: (node, Seat(span[1], MAIN, span)) for node, span in token_spans(graph, tokens).items()}
    return dict(seats.values())


def covered_tokens(graph: Graph, tokens: Sequence[Token]) -> dict[int, list[int]]:
    """Every token that each node's anchors touch."""
    starts, ends = [token.start for token in tokens], [token.end for token in tokens]
    return {
        node.id: sorted(
            {
                index
                for start, end in node.anchors
                for index in range(bisect_right(ends, start), bisect_left(starts, end))
            }
        )
        for node in graph.nodes
    }
