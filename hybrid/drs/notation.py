"""What the readers of all notations share: the items of a file, the grammars, and the words of a text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import lark

from hybrid.drs.structure import Box, Condition, Date, Operator, Predicate, Token, Words
from hybrid.errors import DrsError, Place
from hybrid.files import shipped
from hybrid.limits import MOST_CHARACTERS

Lines = Iterable[tuple[int, str]]
"""Numbered lines, without their line breaks."""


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


def joined(lines: Lines, **details: str | None) -> Item:
    """One item of these lines. Any left out between them stay as empty lines, so that errors keep their place."""
    parts, first, last = [], 0, 0
    for number, line in lines:
        parts.append("\n" * (number - last) * bool(first) + line)
        first, last = first or number, number
    return Item(first, "".join(parts), details.get("id"), details.get("sentence"))


class Grammar:
    """A Lark grammar, loaded on first use, whose syntax errors are told in the user's terms."""

    def __init__(self, name: str, title: str, terms: Mapping[str, str], transformer: object = None) -> None:
        self._title, self._terms = title, terms
        path = shipped("grammars") / f"{name}.lark"
        self._parser = cache(lambda: lark.Lark(path.read_text("utf-8"), parser="lalr", transformer=transformer))

    def parse(self, source: str) -> Any:
        try:
            return self._parser().parse(source)
        except lark.UnexpectedInput as error:
            at_end = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
            offset = len(source.rstrip()) if at_end else error.pos_in_stream or 0
            expected = (
                getattr(error, "accepts", None) or getattr(error, "expected", None) or getattr(error, "allowed", ())
            )
            wanted = " or ".join(sorted({self._term(name) for name in expected} - {""})) or "nothing more"
            rest = source[offset:].split("\n", 1)[0].split(None, 1)
            found = repr(rest[0][:40]) if rest else "the end of the DRS" if at_end else "the end of the line"
            raise DrsError(
                f"malformed {self._title}: expected {wanted}, found {found}", Place.at(source, offset)
            ) from None

    def _term(self, name: str) -> str:
        if name in self._terms or name == "$END" or name.startswith("__IGNORE"):
            return self._terms.get(name, "")
        return repr(self._parser().get_terminal(name).pattern.value)


def place_of(token: lark.Token) -> Place:
    return Place(line=token.line, column=token.column)


def date(referent: str, digits: str, words: Words) -> Date:
    """From Boxer's signed YYYYMMDD, with X for unknown digits."""
    parts = (digits[:-4].removeprefix("+"), digits[-4:-2], digits[-2:])
    year, month, day = (part if part.strip("X") else "" for part in parts)
    return Date(referent, year, month, day, words)


def quantified(kind: str, restrictor: Box, referent: str, body: Box, words: Words) -> Operator:
    """Boxer's duplex condition: a question, or a quantifier such as *most*."""
    if kind == "whq":
        return Operator("question", (restrictor, body), referent, words)
    return Operator("imp", (restrictor.merged(Box((), (Predicate(referent, kind, "a", 0, words),))), body), None, words)


def holding(*conditions: Condition) -> Box:
    return Box((), conditions)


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
        if (start, end) not in self._indices:
            self._indices[start, end] = len(self.tokens)
            self.tokens.append(Token(form.replace("~", " "), start, end))
        return (self._indices[start, end],)

    def text(self) -> str | None:
        text = ""
        for form, start, end, _, _ in sorted(self.tokens, key=lambda token: token.start):
            if start >= len(text):
                text = text.ljust(start) + form[: end - start]
        return text.ljust(max(token.end for token in self.tokens)) if self.tokens else None
