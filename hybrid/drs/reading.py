"""Recognise a DRS's notation from its text, and read it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from itertools import chain, islice
from typing import NamedTuple, Protocol, cast

from hybrid.drs.notation import Item, Lines
from hybrid.drs.structure import Drs
from hybrid.errors import DrsError, HybridError, LimitError, Place, UsageError
from hybrid.limits import check_nesting, check_size

NOTATIONS = {
    "sbn": "sbn",
    "clf": "clf",
    "prolog": "prolog",
    "xml": "xdrs",
    "boxes": "drawn_boxes",
    "nltk": "nltk_text",
    "outline": "outline",
}
"""Each notation's name, and its module."""

_LINES_READ_AHEAD = 200
_CHARACTERS_READ_AHEAD = 2000
_NO_SIGN = re.compile(r"\s*(?:[%#].*|:- .*|id\([^()]*\)\.)?\s*")
_SIGNS = (
    ("outline", r"\[[\w ]*\](?:\s+%.*)?\s*$"),
    ("xml", r"\s*<[?!a-z]"),
    ("prolog", r"\s*(?:sem\(|id\(|(?:\w+\s*:\s*)?s?drs\(|s?merge\(|alfa\()"),
    ("boxes", r"[ _]*___[\s_]*$"),
    ("clf", r'\s*[a-z]+\d+\s+(?:[A-Z][\w-]*\s+(?:[a-z]+\d+|")|\S+\s+"[nvasr]\.\d)'),
    ("nltk", r"(?:[^\t]*\t){0,2}[\s(-]*(?:(?:DRS)?\(\s*\[|\\\w[\w\s]*\.|\w+\([\w, ]*\)\s*\+)"),
    ("sbn", r"(?!\s*\().*\S\.[nvasr]\.\d+(?!\S)|\s*[A-Z]{4,} [<-]\d"),
)
_LOOKALIKES = (
    (r"\s*\(\s*\S+\s+/\s", "an AMR or another graph in PENMAN; `hybrid score` and `hybrid validate` read those"),
    (r"\s*\{", "JSON, perhaps an MRP graph; `hybrid score` and `hybrid validate` read those"),
    (r"\s*fol\(", "Boxer's first-order logic; run Boxer with --semantics drs"),
    (r"\s*\d{4,} \S+ [A-Z]", "Boxer's TACITUS output; run Boxer with --semantics drs"),
    (r"\s*(?:ccg|der)\(", "a CCG derivation; run Boxer on it with --semantics drs"),
    (r"\s*k\d+\S* (?:referent|concept|event|binary|unary|relation) ", "Boxer's DRG; run Boxer with --semantics drs"),
    (r"[^()\[\]]*[^\W\d]{2}[^\[\]]*$", "plain prose; `hybrid parse` reads sentences"),
)


class Notation(Protocol):
    def split(self, lines: Lines, *, single: bool = False) -> Iterator[Item]:
        """Cut a file into items. `single` says that the caller expects one."""

    def read(self, item: Item) -> Drs: ...


class Source(NamedTuple):
    """One DRS, cut from its file but not yet read, so that a worker can read it."""

    notation: str
    item: Item
    file: str | None

    @property
    def place(self) -> Place:
        return Place(self.file, self.item.line, None, self.item.id)

    def read(self) -> tuple[Place, Drs | HybridError]:
        notation, item, file = self
        try:
            drs = _read(_reader(notation), item)
        except HybridError as error:
            return self.place, error.within(Place(file, item.line, item.column, item.id))
        return Place(file, item.line, None, drs.id), drs


def read_drs(source: object, notation: str | None = None) -> Drs:
    """Read one DRS: text in any notation, or an NLTK DRS. A `Drs` is returned as it is.

    >>> print(read_drs("dog.n.01 bark.v.04 Agent -1"))
    [x1 x2]
    dog.n.01(x1)
    bark.v.04(x2)
    Agent(x2, x1)
    """
    if isinstance(source, Drs):
        return source
    if any(kind.__module__ == "nltk.sem.drt" for kind in type(source).__mro__):
        source, notation = str(source), "nltk"
    if not isinstance(source, str):
        raise UsageError(f"expected a DRS as text, a hybrid Drs or an NLTK DRS, not {type(source).__name__}")
    check_size(source)
    results = [
        result
        for _, result in islice(scan(re.split(r"\r\n?|\n", source.removeprefix("\ufeff")), notation, single=True), 2)
    ]
    if not results:
        raise DrsError("there is no DRS in the text", Place(line=1, column=1))
    for result in results:
        if isinstance(result, HybridError):
            raise result
    if len(results) > 1:
        raise UsageError("the text holds several DRSs; convert_file reads a file of them")
    return cast(Drs, results[0])


def scan(
    lines: Iterable[str], notation: str | None = None, *, file: str | None = None, single: bool = False
) -> Iterator[tuple[Place, Drs | HybridError]]:
    """Each DRS with its place, or the error in its stead."""
    return map(Source.read, split(lines, notation, file=file, single=single))


def split(
    lines: Iterable[str], notation: str | None = None, *, file: str | None = None, single: bool = False
) -> Iterator[Source]:
    if notation is not None and notation not in NOTATIONS:
        raise UsageError.unknown("notation", notation, NOTATIONS)
    numbered = ((number, line.rstrip("\r\n")) for number, line in enumerate(lines, 1))
    try:
        head: list[tuple[int, str]] = []
        if (notation := notation or _recognise(numbered, head)) is None:
            return
        for item in _reader(notation).split(chain(head, numbered), single=single):
            yield Source(notation, item, file)
    except DrsError as error:
        raise error.within(Place(file)) from None


@cache
def _reader(notation: str) -> Notation:
    return cast(Notation, import_module(f"hybrid.drs.{NOTATIONS[notation]}"))


def _read(reader: Notation, item: Item) -> Drs:
    check_size(item.source)
    try:
        drs = reader.read(item)
    except RecursionError:
        raise LimitError("the DRS is nested too deeply") from None
    check_nesting(len(drs.box.levels()))
    return drs


def _recognise(lines: Lines, head: list[tuple[int, str]]) -> str | None:
    """Read on until a line gives the notation away, keeping the lines in `head`. None if all are comments."""
    content: list[tuple[int, str]] = []
    is_drawn = False
    for number, line in lines:
        head.append((number, line))
        text, tab, rest = line.rpartition("\t")  # a DRS may stand after a text of any length
        start = text[:_CHARACTERS_READ_AHEAD] + tab + rest[:_CHARACTERS_READ_AHEAD]
        is_drawn = is_drawn or bool(re.match(r"%%% [ _]*___[\s_]*$", start))
        if not _NO_SIGN.fullmatch(start):
            for notation, sign in _SIGNS:
                if re.match(sign, start):
                    return notation
            content.append((number, start))
            if len(content) == _LINES_READ_AHEAD:
                break
    if is_drawn or not content:
        return "boxes" if is_drawn else None
    number, first = content[0]
    kind = next((kind for sign, kind in _LOOKALIKES if re.match(sign, first)), None)
    cause = f"it looks like {kind}" if kind else f"it is in none of the notations {', '.join(NOTATIONS)}"
    raise DrsError(f"this is not a DRS: {cause}", Place(line=number, column=1))
