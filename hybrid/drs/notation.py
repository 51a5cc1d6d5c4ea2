"""What the readers of all notations share: the items of a file, syntax errors, and the words of a text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from hybrid.drs.structure import Box, Condition, Constant, Date, Operator, Predicate, Token, Words
from hybrid.errors import DrsError, Place
from hybrid.limits import MOST_CHARACTERS

Lines = Iterable[tuple[int, str]]
"""Numbered lines, without their line breaks."""
_START = attrgetter("start")


class Item(NamedTuple):
    """The source of one DRS, cut from a file."""

    line: int
    source: str
    id: str | None = None
    sentence: str | None = None
    column: int = 1


def paragraphs(lines: Lines) -> Iterator[Iterator[tuple[int, str]]]:
    """The runs of lines between blank ones."""
    return (run for is_blank, run in groupby(lines, lambda pair: not pair[1].strip()) if not is_blank)


def joined(lines: Sequence[tuple[int, str]], id: str | None = None, sentence: str | None = None) -> Item:
    """One item of these lines. Any left out between them stay as empty lines, so that errors keep their place."""
    parts = []
    first = last = lines[0][0]
    for number, line in lines:
        parts.append("\n" * (number - last) + line)
        last = number
    return Item(first, "".join(parts), id, sentence)


def malformed(title: str, wanted: str, source: str, offset: int | None) -> DrsError:
    """The syntax error at an offset or, without one, at the end of the DRS."""
    at = len(source.rstrip()) if offset is None else offset
    rest = source[at:].split("\n", 1)[0].split(None, 1)
    found = repr(rest[0][:40]) if rest else "the end of the DRS" if offset is None else "the end of the line"
    return DrsError(f"malformed {title}: expected {wanted}, found {found}", Place.at(source, at))


def term(text: str) -> str | Constant:
    """A referent, or a constant in quotation marks."""
    return Constant(text[1:-1]) if text[0] == '"' else text


def date(referent: str, digits: str, words: Words) -> Date:
    """From Boxer's signed YYYYMMDD, with X for unknown digits."""
    parts = (digits[:-4].removeprefix("+"), digits[-4:-2], digits[-2:])
    year, month, day = (part if part.strip("X") else "" for part in parts)
    return Date(referent, year, month, day, words)


def quantified(kind: str, restrictor: Box, referent: str, body: Box, words: Words) -> Operator:
    """Boxer's duplex condition: a question, or a quantifier such as *most*."""
    if kind == "whq":
        return Operator("question", (restrictor, body), referent, words)
    return Operator("imp", (merged([restrictor, holding(Predicate(referent, kind, "a", 0, words))]), body), None, words)


def holding(*conditions: Condition) -> Box:
    return Box((), conditions)


def merged(boxes: Sequence[Box]) -> Box:
    referents = tuple([referent for box in boxes for referent in box.referents])
    return Box(referents, tuple([condition for box in boxes for condition in box.conditions]))


def spaced_tokens(words: Iterable[tuple[str, str, str]]) -> tuple[tuple[Token, ...], str | None]:
    """Tokens and their text, from forms, lemmas and tags that come without offsets."""
    tokens, start = [], 0
    for form, lemma, tag in words:
        tokens.append(Token(form, start, start + len(form), lemma, tag))
        start += len(form) + 1
    return tuple(tokens), " ".join([token.form for token in tokens]) or None


class Alignments:
    """Collects words that come with character offsets, and rebuilds their text."""

    def __init__(self) -> None:
        self._indices: dict[tuple[int, int], int] = {}
        self.tokens: list[Token] = []

    def add(self, form: str, start: int, end: int) -> Words:
        if not form or not 0 <= start < end <= MOST_CHARACTERS:
            return ()
        index = self._indices.setdefault((start, end), len(self.tokens))
        if index == len(self.tokens):
            self.tokens.append(Token(form.replace("~", " "), start, end))
        return (index,)

    def text(self) -> str | None:
        parts, length, furthest = [], 0, 0
        for form, start, end, _, _ in sorted(self.tokens, key=_START):
            if start >= length:
                parts.append(part := " " * (start - length) + form[: end - start])
                length += len(part)
            if end > furthest:
                furthest = end
        return "".join(parts).ljust(furthest) or None
