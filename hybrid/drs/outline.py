"""The indented outline in which a `Drs` prints itself.

`write` adds what the printed form leaves out, so that the DRS is read back as it was: after a `%`, each line's tokens
and a name's class; and in a last line of JSON, the dialect, the text and the tokens themselves.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from hybrid.drs.notation import Item, Lines, joined, term
from hybrid.drs.structure import (
    Box,
    Cardinality,
    Condition,
    Date,
    Drs,
    Name,
    Operator,
    OperatorName,
    Predicate,
    Referent,
    Relation,
    Token,
    Words,
    outline,
)
from hybrid.errors import DrsError, Place
from hybrid.limits import Block, check_nesting

_DETAILS = "% {"
_NOTES = re.compile(r"[\w =,-]+")
_TERM = r'\w+|"[^"]*"'
_BOX = re.compile(r"\[([\w ]*)\]")
_OPERATOR = re.compile(r"([a-z]+)(?: (\w+))?:")
_NAME = re.compile(r'named\((\w+), "(.*)"\)')
_DATE = re.compile(r"date\((\w+), (-?\w+)-(\w+)-(\w+)\)")
_CARDINALITY = re.compile(r"\|(\w+)\| (\w+) (\S+)")
_RELATION = re.compile(rf"(.+)\(({_TERM}), ({_TERM})\)")
_PREDICATE = re.compile(r"(.+?)(?:\.([nvarx])(?:\.(\d{1,9}))?)?\((\w+)\)")
_BOX_COUNTS = {
    **dict.fromkeys(("not", "pos", "nec", "prop", "presupposition"), (1, 1)),
    "imp": (2, 2),
    "question": (1, 2),
    "or": (2, float("inf")),
}
"""The fewest and the most."""

_Line = tuple[Place, str, list[str]]
"""A line's place, its box or condition, and its notes."""


def write(drs: Drs) -> str:
    lines = [f"{line}  % {notes}" if (notes := _notes(item)) else line for line, item in outline(drs.box)]
    details = {"dialect": drs.dialect, "id": drs.id, "text": drs.text, "tokens": drs.tokens}
    return "\n".join([*lines, f"% {json.dumps(details)}"])


def _notes(item: Box | Condition) -> str:
    if isinstance(item, Box):
        return " ".join(f"{name}={','.join(map(str, words))}" for name, words in item.referents if words)
    return " ".join([*map(str, item.words), item.kind if isinstance(item, Name) else ""]).strip()


def split(lines: Lines, *, single: bool = False) -> Iterator[Item]:
    """Each box that is not indented starts a DRS."""
    run: Block[tuple[int, str]] = Block()
    for number, typed in lines:
        line = typed.replace("\N{NO-BREAK SPACE}", " ")  # as in an outline copied from a web page
        if run and line[:1] == "[" and _BOX.fullmatch(_without_notes(line)[0]):
            yield _item(run)
            run = Block()
        # The symbol of a predicate may start with either mark.
        is_comment = line.lstrip().startswith(("#", "%")) and not (run and _PREDICATE.fullmatch(line.split()[0]))
        if line.startswith(_DETAILS) or (line.strip() and not is_comment):
            run.append((number, line))
    if run:
        yield _item(run)


def _item(run: list[tuple[int, str]]) -> Item:
    with suppress(DrsError):  # reading will report it
        return joined(run, _details(run[-1][1], Place()).id)
    return joined(run)


def read(item: Item) -> Drs:
    texts = item.source.split("\n")
    has_details = texts[-1].startswith(_DETAILS)
    drs = _details(texts.pop(), Place(line=len(texts) + 1, column=1)) if has_details else Drs(Box())
    lines = [
        (Place(None, number, len(text) - len(text.lstrip()) + 1), *_without_notes(text))
        for number, text in enumerate(texts, 1)
        if text.strip()
    ]
    reader = _Reader(lines[::-1], len(drs.tokens))
    box = reader.box(1)
    if reader.lines:
        raise _error("this line is in no box", reader.lines[-1][0])
    senses = [item.sense for inner, _ in box.walk() for item in inner.conditions if type(item) is Predicate]
    return replace(drs, box=box, dialect="pmb" if not has_details and senses and all(senses) else drs.dialect)


def _without_notes(line: str) -> tuple[str, list[str]]:
    text, mark, notes = line.strip().rpartition(" % ")
    return (text.rstrip(), notes.split()) if mark and _NOTES.fullmatch(notes) else (line.strip(), [])


def _details(line: str, place: Place) -> Drs:
    """An empty DRS with the last line's fields."""
    fields: Any = None
    with suppress(ValueError, RecursionError):
        fields = json.loads(line[1:])
    match fields:
        case {"dialect": "pmb" | "boxer" | "built", "id": str() | None, "text": str() | None, "tokens": list(tokens)}:
            if all(_is_token(token, fields["text"] or "") for token in tokens):
                return Drs(
                    Box(), fields["dialect"], tuple([Token(*token) for token in tokens]), fields["text"], fields["id"]
                )
    raise _error("the line with the dialect, id, text and tokens is damaged", place)


def _is_token(fields: object, text: str) -> bool:
    match fields:
        case [str(), int(start), int(end), str(), str()]:
            return 0 <= start <= end <= len(text)
    return False


def _error(cause: str, place: Place) -> DrsError:
    return DrsError(f"malformed DRS outline: {cause}", place)


class _Reader:
    def __init__(self, lines: list[_Line], tokens: int) -> None:
        self.lines = lines
        """Those still to be read, the next one last."""
        self._positions = {str(position): position for position in range(tokens)}

    def box(self, depth: int) -> Box:
        check_nesting(depth)
        start, text, notes = self.lines.pop() if self.lines else (Place(None, 1, 1), "", [])
        if not (names := _BOX.fullmatch(text)):
            raise _error(f"expected a box's referents, such as [x1 e2], found {text[:40]!r}", start)
        tokens = {name: positions.split(",") for name, _, positions in (note.partition("=") for note in notes)}
        referents = [Referent(name, self._words(tokens.get(name, []), start)) for name in names[1].split()]
        conditions: list[Condition] = []
        while self._column() == start.column and not _BOX.fullmatch(self.lines[-1][1]):
            place, text, notes = self.lines.pop()
            kind = notes.pop() if notes and not notes[-1].isdecimal() else ""
            words = self._words(notes, place)
            if operator := _OPERATOR.fullmatch(text):
                conditions.append(self._operator(operator, words, place, depth))
            else:
                conditions.append(_condition(text, kind, words, place))
        return Box(tuple(referents), tuple(conditions))

    def _operator(self, operator: re.Match[str], words: Words, place: Place, depth: int) -> Operator:
        name, referent = operator.groups()
        if name not in _BOX_COUNTS:
            raise _error(f"{name} is none of the operators {', '.join(_BOX_COUNTS)}", place)
        boxes = []
        while self._column() > (place.column or 0):
            boxes.append(self.box(depth + 1))
        fewest, most = _BOX_COUNTS[name]
        if not fewest <= len(boxes) <= most:
            raise _error(f"{name} cannot have {len(boxes)} boxes indented under it", place)
        return Operator(cast(OperatorName, name), tuple(boxes), referent, words)

    def _column(self) -> int:
        return (self.lines and self.lines[-1][0].column) or 0

    def _words(self, notes: list[str], place: Place) -> Words:
        """Without the last line, there are no tokens to point at."""
        if self._positions and (unknown := [note for note in notes if note not in self._positions]):
            raise _error(f"there is no token {unknown[0][:40]}", place)
        return tuple([self._positions[note] for note in notes if self._positions])


def _condition(text: str, kind: str, words: Words, place: Place) -> Condition:
    if match := _NAME.fullmatch(text):
        return Name(match[1], match[2], kind, words)
    if match := _DATE.fullmatch(text):
        year, month, day = (part if part.strip("X") else "" for part in match.groups()[1:])
        return Date(match[1], year, month, day, words)
    if match := _CARDINALITY.fullmatch(text):
        return Cardinality(match[1], match[3], match[2], words)
    if match := _RELATION.fullmatch(text):
        return Relation(match[1], term(match[2]), term(match[3]), words)
    if match := _PREDICATE.fullmatch(text):
        return Predicate(match[4], match[1], match[2] or "", int(match[3] or 0), words)
    raise _error(f"expected a condition such as dog.n(x1), found {text[:40]!r}", place)
