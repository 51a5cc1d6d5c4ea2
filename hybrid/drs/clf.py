"""The clause format of the Parallel Meaning Bank, releases 2 to 4 (van Noord et al. 2018): one clause a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import cast

from hybrid.drs.linked_boxes import DISCOURSE_RELATIONS, DOCUMENT_ID, SCOPES, LinkedBoxes
from hybrid.drs.notation import Alignments, Item, Lines, joined, malformed, paragraphs, term
from hybrid.drs.structure import Constant, Drs, Name, OperatorName, Predicate, Referent, Relation, Words
from hybrid.errors import DrsError, Place
from hybrid.limits import Block

_TERM = r'"[^\n]*?"(?!\S)|[A-Za-z]+\d+(?!\S)'
# Gold files have a few boxes that are a bare number.
_CLAUSE = re.compile(
    rf"""\s*+
    (?: (?P<box>[a-z]*\d+) (?!\S) \s*
        (?: (?P<symbol>\S+) \s*
            (?: (?: (?P<sense>"[nvasr]\.\d+") (?!\S) | (?P<first>{_TERM}) ) \s*
                (?: (?P<second>{_TERM}) \s* )?
    )?)?)?""",
    re.VERBOSE,
)
"""As much of a line as is right."""
_WANTED_AFTER = {
    None: "a box such as b1 or the end of the line",
    "box": "a concept, role or operator",
    "symbol": 'a sense such as "n.01" or a variable or a quoted constant',
    "sense": "a variable or a quoted constant",
    "first": "a variable or a quoted constant or the end of the line",
    "second": "the end of the line",
}
_ALIGNMENT = re.compile(r"(\S++) \[(\d{1,9})\.\.\.(\d{1,9})\]|\S+")
_TWO_BOXES: dict[str, OperatorName] = {"IMP": "imp", "DUP": "imp", "DIS": "or"}
_NO_ROLES = frozenset({"REF", "DRS", "PRP", *SCOPES})


def split(lines: Lines, *, single: bool = False) -> Iterator[Item]:
    """A blank line or a new header ends a DRS."""
    document = None
    for paragraph in paragraphs(lines):
        run: Block[tuple[int, str]] = Block()
        for number, line in chain(paragraph, [(0, "%%%")]):
            if "%%%" in line and line.lstrip().startswith("%%%"):
                if any(not text.lstrip().startswith("%") for _, text in run):
                    yield joined(run, id=document)
                    document = None
                run = Block()
                document = match[0] if (match := DOCUMENT_ID.search(line)) else document
            elif not line.startswith("#"):
                run.append((number, line))


def read(item: Item) -> Drs:
    boxes, alignments = LinkedBoxes(), Alignments()
    words_of: dict[str, Words] = {"": ()}  # the clauses of one word have the same comment
    for number, (clause, comment) in enumerate(_clauses(item.source), 1):
        if (words := words_of.get(comment)) is None:
            words = words_of[comment] = _words(comment, alignments)
        box, symbol, sense, first, second = clause.groups()
        if sense:
            pos = "a" if sense[1] == "s" else sense[1]
            boxes.conditions[box].append(Predicate(second, symbol.replace("~", "_"), pos, int(sense[3:-1][:9]), words))
        elif box and not (
            _add_binary(boxes, box, symbol, term(first), term(second), words)
            if second
            else _add_unary(boxes, box, symbol, term(first), words)
        ):
            needs = 'a sense such as "n.01" and a variable' if symbol[0].islower() else "other arguments"
            cause = f"malformed clause: {symbol} needs {needs}, not {' '.join(filter(None, (first, second)))}"
            raise DrsError(cause, Place(line=number, column=clause.start("symbol") + 1))
    return Drs(boxes.nest(), "pmb", tuple(alignments.tokens), alignments.text(), item.id)


def _clauses(source: str) -> list[tuple[re.Match[str], str]]:
    """Each line's clause, which may be empty, and its comment."""
    clauses, offset = [], 0
    for line in source.split("\n"):
        clause = cast("re.Match[str]", _CLAUSE.match(line))
        last, rest = clause.lastgroup, line[clause.end() :]
        if last not in (None, "first", "second") or (rest and rest[0] != "%"):
            raise malformed("clause", _WANTED_AFTER[last], source, offset + clause.end())
        clauses.append((clause, rest[1:]))
        offset += len(line) + 1
    return clauses


def _words(comment: str, alignments: Alignments) -> Words:
    words: list[int] = []
    for form, start, end in _ALIGNMENT.findall(comment):
        if form:
            words += alignments.add(form, int(start), int(end))
    return tuple(words)


def _add_unary(boxes: LinkedBoxes, box: str, symbol: str, argument: str | Constant, words: Words) -> bool:
    """Returns whether the symbol takes such an argument."""
    if not isinstance(argument, str):
        return False
    if symbol == "REF":
        boxes.referents[box].append(Referent(argument, words))
    elif symbol == "DRS":
        boxes.embed(box, "prop", (argument,), argument)
    elif symbol in SCOPES or symbol in DISCOURSE_RELATIONS or symbol == "PRESUPPOSITION":
        boxes.link(symbol, box, argument, words)
    else:
        return False
    return True


def _add_binary(
    boxes: LinkedBoxes, box: str, symbol: str, first: str | Constant, second: str | Constant, words: Words
) -> bool:
    """Returns whether the symbol takes such arguments."""
    if symbol == "PRP" and isinstance(first, str) and isinstance(second, str):
        boxes.embed(box, "prop", (second,), first, words)
    elif symbol in _TWO_BOXES and isinstance(first, str) and isinstance(second, str):
        boxes.embed(box, _TWO_BOXES[symbol], (first, second), None, words)
    elif symbol == "Name" and isinstance(first, str) and isinstance(second, Constant) and second.value != "?":
        boxes.conditions[box].append(Name(first, second.value.replace("~", " "), "", words))
    elif symbol == "Proposition" and isinstance(second, str) and second[0] == box[0]:
        boxes.conditions[box].append(Relation(symbol, first, boxes.argument(box, second), words))
    elif symbol[0].isupper() and symbol not in _NO_ROLES:
        boxes.conditions[box].append(Relation(symbol, first, second, words))
    else:
        return False
    return True
