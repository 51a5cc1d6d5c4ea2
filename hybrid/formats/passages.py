"""Cutting a UCCA passage into sentences. A passage is a `Graph` whose units have an anchor for each of their words."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from hybrid.graph import Anchor, Edge, Graph, Node
from hybrid.partition import reachable

_SENTENCE_ENDS = (".", "?", "!")


def sentence_ends(passage: Graph, words: Sequence[Anchor], paragraph_ends: Iterable[int]) -> list[int]:
    """Where each sentence ends in the text: with its paragraph, or at a mark that closes a top scene."""
    forms = [(passage.input or "")[start:end] for start, end in words]
    scenes = _top_scenes(passage)
    starts, ends = {start for start, _ in scenes}, {end for _, end in scenes}
    paragraph_ends = set(paragraph_ends)
    cuts: list[int] = []
    is_closing = False
    has_words = False
    for index, (form, (start, end)) in enumerate(zip(forms, words, strict=True)):
        is_word = any(map(str.isalnum, form))
        # A full stop may belong to the scene that it closes, or hang after it.
        closes_scene = end in ends or (index > 0 and words[index - 1][1] in ends and start not in starts)
        is_closing = is_closing and not is_word and (start == words[index - 1][1] or form in _SENTENCE_ENDS)
        is_closing = is_closing or (form in _SENTENCE_ENDS and closes_scene)
        has_words = has_words or is_word
        if is_closing or end in paragraph_ends:
            # Punctuation alone is no sentence, and stays with the one before it.
            if has_words or not cuts:
                cuts.append(end)
            else:
                cuts[-1] = end
            has_words = False
        is_closing = is_closing and end not in paragraph_ends
    return cuts


def cut(passage: Graph, spans: Sequence[Anchor], ids: Iterable[str | None]) -> list[Graph]:
    """A graph for each span of the text. A unit that crosses a cut is split, and a remote edge that does is dropped."""
    starts = [start for start, _ in spans]
    parents, incoming = defaultdict(list), defaultdict(list)
    for edge in passage.edges:
        incoming[edge.target].append(edge)
        if not edge.is_remote:
            parents[edge.target].append(edge.source)
    leaves: list[dict[int, list[Anchor]]] = [defaultdict(list) for _ in spans]
    for (start, end), unit in sorted((anchor, node.id) for node in passage.nodes for anchor in node.anchors):
        sentence = max(bisect_right(starts, start) - 1, 0)
        leaves[sentence][unit].append((start - starts[sentence], min(end, spans[sentence][1]) - starts[sentence]))

    graphs = []
    for (start, end), id, anchors in zip(spans, ids, leaves, strict=True):
        units = reachable(anchors, parents).keys()
        numbers = {unit: number for number, unit in enumerate([*anchors, *sorted(units - anchors.keys())])}
        nodes = tuple(Node(number, anchors=tuple(anchors.get(unit, ()))) for unit, number in numbers.items())
        edges = tuple(
            Edge(numbers[edge.source], number, edge.label, edge.attributes)
            for unit, number in numbers.items()
            for edge in incoming[unit]
            if edge.source in units
        )
        tops = tuple(numbers[top] for top in passage.tops if top in units)
        text = (passage.input or "")[start:end]
        graphs.append(replace(passage, nodes=nodes, edges=edges, tops=tops, id=id, input=text, syntax=None))
    return graphs


def _top_scenes(passage: Graph) -> list[Anchor]:
    """The extent of each unit that has a process or a state, and lies in no other such unit."""
    children = defaultdict(list)
    for edge in passage.edges:
        if not edge.is_remote:
            children[edge.source].append(edge.target)
    scenes = {edge.source for edge in passage.edges if edge.label in ("P", "S")}
    anchors = {node.id: node.anchors for node in passage.nodes}
    outside = {unit: below for unit, below in children.items() if unit not in scenes}
    tops = scenes.intersection(reachable(passage.tops, outside))
    yields = ([anchor for unit in reachable([top], children) for anchor in anchors[unit]] for top in tops)
    return [(min(own)[0], max(own)[1]) for own in yields if own]
