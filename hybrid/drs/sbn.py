"""SBN, the sequence notation of the Parallel Meaning Bank."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import lark

from hybrid.drs.linked_boxes import DISCOURSE_RELATIONS, DOCUMENT_ID, SCOPES, LinkedBoxes
from hybrid.drs.notation import Alignments, Grammar, Item, Lines, joined, paragraphs, place_of
from hybrid.drs.structure import Constant, Drs, Name, Predicate, Referent, Relation, Words
from hybrid.errors import DrsError, Place

CONCEPT = re.compile(r"(?<!\S)[^\s\"%]\S*\.[nvasrx]\.\d+(?!\S)")
_START = re.compile(rf"\s*(?:{CONCEPT.pattern}|[A-Z]{{4,}}\s+[<>+-]\d)")
_INDEX = re.compile(r"[<>+-]\d{1,9}")
_STEP = re.compile(rf"({CONCEPT.pattern})|(?<!\S)[A-Z][\w-]+ ([+-]\d{{1,9}})(?!\S)")
_ROLE_OR_COMMENT = re.compile(r'\s+(?:(%[^\n]*)|(\S+)\s+("[^\n]*?"(?!\S)|\S+))')
_ALIGNMENT = re.compile(r"%\s*(.*?)\s*\[(\d{1,9})-(\d{1,9})\]\s*$")
_BARE_CONSTANT = re.compile(r"[^A-Z].*|[A-Z][+-]?|[A-Z\d]*\d.*")
# After these, a signed number that points at no concept is just a number.
_TAKE_NUMBERS = frozenset("EQU NEQ APX LES LEQ MOR TOP BOT Quantity Value YearOfCentury Name".split())
_LINES_SAMPLED = 50
_GRAMMAR = Grammar(
    "sbn",
    "SBN",
    {
        "ENTRY": "a concept such as dog.n.01",
        "ROLE": "a role",
        "SEPARATOR": "a separator such as NEGATION",
        "ARGUMENT": "the role's argument (an index such as -1, or a constant)",
        "BOX_INDEX": "a box index such as <1",
        "COMMENT": "",
    },
)


def split(lines: Lines, *, single: bool = False) -> Iterator[Item]:
    """The DRSs of a file in any of the PMB's styles. With `single`, line breaks inside a paragraph divide nothing."""
    document = None
    for paragraph in paragraphs(lines):
        run: list[tuple[int, str]] = []
        for number, line in paragraph:
            if not _is_comment(line, ("%%%", "#") if run else ("%", "#")):
                run.append((number, line))
                if len(run) == _LINES_SAMPLED and not single and _is_one_a_line(run):
                    yield from _each_line(chain(run, paragraph))
                    run = []
            elif line.lstrip().startswith("%%%"):
                if run:
                    yield from _items(run, document, single=single)
                    run, document = [], None
                document = match[0] if (match := DOCUMENT_ID.search(line)) else document
        if run:
            yield from _items(run, document, single=single)
            document = None


def _is_comment(line: str, marks: tuple[str, ...]) -> bool:
    """The text of a `text<TAB>SBN` line may itself begin with a mark."""
    return line.lstrip().startswith(marks) and not _START.match(line.partition("\t")[2])


def _items(run: list[tuple[int, str]], document: str | None, *, single: bool) -> Iterator[Item]:
    headers = [line.strip() for _, line in islice(run[:-1], 2) if not CONCEPT.search(line) and not _START.match(line)]
    if headers and len(headers) == len(run) - 1:
        is_id = len(headers) == 2 or DOCUMENT_ID.fullmatch(headers[0])
        yield Item(*run[-1], headers[0] if is_id else document, None if is_id and len(headers) == 1 else headers[-1])
    elif _sentence_before(run[0][1]) or (not single and document is None and _is_one_a_line(run)):
        yield from _each_line(run)
    else:
        yield joined(run, id=document)


def _sentence_before(line: str) -> str:
    """The text of a `text<TAB>SBN` line, with its tab."""
    text, tab, rest = line.partition("\t")
    return text + tab if tab and text.strip() and rest.strip() and not _START.match(text) else ""


def _each_line(lines: Lines) -> Iterator[Item]:
    for number, line in lines:
        if not _is_comment(line, ("%", "#")):
            text = _sentence_before(line)
            yield Item(number, line[len(text) :], None, text.strip() or None, len(text) + 1)


def _is_one_a_line(run: list[tuple[int, str]]) -> bool:
    """Whether each line is a DRS of its own, rather than a piece of one that is spread over the lines."""
    if _sentence_before(run[0][1]):
        return True
    whole = leaning = 0
    for _, line in run[:_LINES_SAMPLED]:
        concepts, reach = 0, [1]
        for concept, index in _STEP.findall(line.partition(" % ")[0]):
            concepts += bool(concept)
            reach += [concepts + int(index)] if index else []
        whole += concepts > 1
        leaning += concepts > 0 and (min(reach) < 1 or max(reach) > concepts)
    return whole > 0 and (2 * leaning < min(len(run), _LINES_SAMPLED) or not _reads(joined(run[:_LINES_SAMPLED])))


def _reads(item: Item) -> bool:
    try:
        read(item)
    except DrsError:
        return False
    return True


def read(item: Item) -> Drs:
    parts: list[Any] = [part for part in _GRAMMAR.parse(item.source).children if getattr(part, "type", "") != "COMMENT"]
    separators = sum([isinstance(part, lark.Tree) for part in parts])
    reader = _Reader(item.source, len(parts) - separators, separators)
    for part in parts:
        if isinstance(part, lark.Token):
            reader.concept(part)
        else:
            reader.separator(part.children)
    box = reader.boxes.nest("b0")
    return Drs(box, "pmb", tuple(reader.alignments.tokens), item.sentence or reader.alignments.text(), item.id)


class _Reader:
    """Referents are named x1, x2 and so on, and boxes b0, b1."""

    def __init__(self, source: str, concepts: int, separators: int) -> None:
        self._source = source
        self.boxes, self.alignments = LinkedBoxes(), Alignments()
        self._last_concept, self._last_box = concepts, separators
        self._concept = self._box = 0
        self._outer: dict[int, int] = {}
        self.boxes.conditions["b0"] = []

    def separator(self, tokens: list[lark.Token]) -> None:
        relation, index, *comments = tokens
        if relation not in SCOPES and relation not in DISCOURSE_RELATIONS:
            raise DrsError(f"malformed SBN: {relation} is not a discourse relation", place_of(relation))
        self._box += 1
        self.boxes.conditions[f"b{self._box}"] = []
        # Gold files hold indices that point before the first box.
        other = self._box + int(index[1:]) if index[0] in ">+" else max(self._box - int(index[1:]), 0)
        if other > self._last_box:
            raise DrsError(f"malformed SBN: {relation} {index} points past the last box", place_of(index))
        if relation in SCOPES:
            self._outer[self._box] = min(other, self._box - 1)
        # Release 4 always says -1. A new segment then most often follows the whole clause, not its innermost scope.
        while index[0] == "-" and relation not in SCOPES and relation != "ATTRIBUTION" and other in self._outer:
            other = self._outer[other]
        words = self._words(comments)
        if other != self._box or relation in SCOPES:
            self.boxes.link(str(relation), f"b{other - (other == self._box)}", f"b{self._box}", words)

    def concept(self, entry: lark.Token) -> None:
        self._concept += 1
        referent, box = f"x{self._concept}", f"b{self._box}"
        lemma, pos, sense = entry.split(None, 1)[0].rsplit(".", 2)
        parts = _ROLE_OR_COMMENT.findall(entry)
        words = self._words([comment for comment, _, _ in parts if comment]) if "%" in entry else ()
        conditions = self.boxes.conditions[box]
        self.boxes.referents[box].append(Referent(referent, words))
        conditions.append(Predicate(referent, lemma, pos.replace("s", "a"), int(sense[:9]), words))
        for index, (comment, role, argument) in enumerate(parts):
            if comment:
                continue
            try:
                target = self._argument(role, argument)
            except DrsError as error:
                offset = (entry.start_pos or 0) + list(_ROLE_OR_COMMENT.finditer(entry))[index].start(3)
                error.place = Place.at(self._source, offset)
                raise
            if role == "Name" and isinstance(target, Constant) and argument != "?":
                conditions.append(Name(referent, target.value, "", words))
            else:
                conditions.append(Relation(role, referent, target, words))

    def _argument(self, role: str, argument: str) -> str | Constant:
        if not _INDEX.fullmatch(argument):
            if not _BARE_CONSTANT.fullmatch(argument) and role not in _TAKE_NUMBERS:
                raise DrsError(f"malformed SBN: the role {role} has no argument; found {argument!r}")
            is_quoted = len(argument) > 1 and argument[0] == argument[-1] and argument[0] in "\"'"
            return Constant(argument[1:-1] if is_quoted else argument)
        step = int(argument[1:]) * (1 if argument[0] in ">+" else -1)
        if argument[0] in "<>" or (role == "Proposition" and 0 < step <= self._last_box - self._box):
            if self._box + step > self._last_box:
                raise DrsError(f"malformed SBN: {role} {argument} points past the last box")
            return self.boxes.argument(f"b{self._box}", f"b{max(self._box + step, 0)}")
        if 1 <= self._concept + step <= self._last_concept:
            return f"x{self._concept + step}"
        if role in _TAKE_NUMBERS:
            return Constant(argument)
        side = "past the last" if step > 0 else "before the first"
        raise DrsError(f"malformed SBN: {role} {argument} points {side} concept")

    def _words(self, comments: Iterable[str]) -> Words:
        words: Words = ()
        for match in filter(None, map(_ALIGNMENT.match, comments)):
            words += self.alignments.add(match[1], int(match[2]), int(match[3]))
        return words
