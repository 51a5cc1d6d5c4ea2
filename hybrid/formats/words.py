"""Between running text and the words that token-based formats list."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from hybrid.errors import GraphError
from hybrid.graph import Anchor, Graph
from hybrid.syntax import NO_HEAD, Lexeme, Syntax
from hybrid.tokens import normalise, tokenize

BLANK = "_"

_JOINS_LEFT = re.compile(r"[.,;:!?%)\]}”’…/-]|[.!?]{2,}|''|(?i:n['’]t|['’](?:s|re|ve|ll|d|m))")
_JOINS_RIGHT = re.compile(r"[(\[{“‘$£€#/`-]|``|[A-Z]+\$")
_PLAIN = {"“": '"', "”": '"', "‘": "'", "’": "'", "`": "'", "–": "--", "—": "--", "…": "..."}
_CLITICS = ("s", "t", "d", "m", "re", "ve", "ll")
_OUTSIDE_TREE = (BLANK, BLANK, BLANK, NO_HEAD, BLANK)
"""A word's lemma, tags, head and relation."""
_LEAST_LIKENESS = 0.7
_LONGEST_TO_ALIGN = 20_000

normal_form = lru_cache(maxsize=8192)(normalise)


def spell_text(forms: Iterable[str]) -> tuple[str, list[Anchor]]:
    """A sentence with the usual spacing of English, and each form's place in it.

    >>> spell_text(["Do", "n't", "say", '"', "four", "-", "color", '"', "!"])[0]
    'Don\\'t say "four-color"!'
    """
    parts, anchors = [""], []
    length, is_joined = 0, True
    is_open = {'"': False, "'": False}
    for form, following in pairwise([*forms, ""]):
        if form.isalnum():
            joins_left = joins_right = False
        elif form == "'" and following in _CLITICS:
            joins_left = joins_right = True
        elif form in is_open:
            is_possessive = form == "'" and parts[-1].endswith("s")
            opens = is_open[form] = not (is_open[form] or is_possessive)
            joins_left, joins_right = not opens, opens
        else:
            joins_left, joins_right = bool(_JOINS_LEFT.fullmatch(form)), bool(_JOINS_RIGHT.fullmatch(form))
        parts.append(form if is_joined or joins_left else f" {form}")
        length += len(parts[-1])
        anchors.append((length - len(form), length))
        is_joined = joins_right
    return "".join(parts), anchors


def loose_word(text: str, start: int, end: int, lemma: str = BLANK, tag: str = BLANK) -> Lexeme:
    """A word outside any tree."""
    return Lexeme(normal_form(text[start:end]), start, end, lemma, BLANK, tag, NO_HEAD, BLANK)


def text_of(graph: Graph) -> str:
    if graph.input is None and graph.nodes:
        raise GraphError("it has no sentence for its anchors to point into")
    return graph.input or ""


def syntax_of(graph: Graph) -> Syntax | None:
    return graph.syntax if graph.syntax is not None and graph.syntax.text == graph.input else None


def words_around(graph: Graph, spans: Iterable[Anchor]) -> list[Lexeme]:
    """The whole sentence as words: each of the spans is one, and the rest is cut as the graph's syntax cuts it."""
    text, syntax = text_of(graph), syntax_of(graph)
    known = syntax.words if syntax else tokenize(text)
    starts, ends = [word.start for word in known], [word.end for word in known]
    words: list[Lexeme] = []

    def fill(position: int, stop: int) -> None:
        for index in range(bisect_right(ends, position), bisect_left(starts, stop)):
            start, position = max(starts[index], position), min(ends[index], stop)
            if text[start:position].strip():
                rest = syntax.words[index][3:] if syntax else _OUTSIDE_TREE
                words.append(Lexeme(known[index].form, start, position, *rest))

    reached = 0
    for start, end in sorted(spans):
        if not 0 <= start < end <= len(text) or text[start:end].isspace():
            raise GraphError(f"the anchor {start}:{end} covers no word")
        if start < reached:
            raise GraphError(f"two anchors overlap at {text[start:end][:30]!r}")
        if text[reached:start] not in ("", " "):
            fill(reached, start)
        words.append(loose_word(text, start, end))
        reached = end
    fill(reached, len(text))
    return words


def with_text(graph: Graph, text: str) -> Graph:
    """The graph over another spelling of its sentence, such as the original of one that was spelt from tokens."""
    if graph.input is None or graph.input == text:
        return replace(graph, input=text, textless=False)
    move = _Alignment(graph.input, text)
    nodes = tuple(node._replace(anchors=tuple(filter(None, map(move, node.anchors)))) for node in graph.nodes)
    if syntax := syntax_of(graph):
        moved = ((word, move((word.start, word.end))) for word in syntax.words)
        words = tuple(word._replace(start=anchor[0], end=anchor[1]) for word, anchor in moved if anchor)
        syntax = syntax._replace(text=text, words=words) if len(words) == len(syntax.words) else None
    return replace(graph, nodes=nodes, input=text, syntax=syntax, textless=False)


class _Alignment:
    """Moves anchors between two texts that differ in their spaces, quotes and a few characters."""

    def __init__(self, old: str, new: str) -> None:
        (self._old, before), (self._new, after) = _visible(old), _visible(new)
        if before != after and max(len(before), len(after)) > _LONGEST_TO_ALIGN:
            raise GraphError(f"the graph's text is another, and over {_LONGEST_TO_ALIGN:,} characters long")
        matcher = SequenceMatcher(None, before, after, autojunk=False) if before != after else None
        if matcher and matcher.ratio() < _LEAST_LIKENESS:
            raise GraphError(f"the sentence {new[:40]!r} is not the graph's own, {old[:40]!r}")
        self._ranges: list[Anchor] = []
        for _, start, end, first, stop in matcher.get_opcodes() if matcher else [("", 0, len(before), 0, len(after))]:
            if end - start == stop - first:
                self._ranges += ((index, index + 1) for index in range(first, stop))
            else:
                self._ranges += [(first, stop)] * (end - start)

    def __call__(self, anchor: Anchor) -> Anchor | None:
        covered = self._ranges[bisect_left(self._old, anchor[0]) : bisect_left(self._old, anchor[1])]
        if not covered or covered[0][0] == covered[-1][1]:
            return None
        return self._new[covered[0][0]], self._new[covered[-1][1] - 1] + 1


def _visible(text: str) -> tuple[Sequence[int], str]:
    """The text in plain marks and without spaces, and where each of its characters came from."""
    pieces = [(index, _PLAIN.get(char, char)) for index, char in enumerate(text) if not char.isspace()]
    return [index for index, piece in pieces for _ in piece], "".join(piece for _, piece in pieces)
