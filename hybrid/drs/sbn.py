"""SBN, the sequence notation of the Parallel Meaning Bank, releases 4 and 5 (Bos 2023).

A DRS is a flat sequence of concepts, each with its roles, and of separators, each of which opens a box. Line breaks
carry no meaning. A comment holds the words that the concept or separator before it came from.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from hybrid.drs.linked_boxes import DISCOURSE_RELATIONS, DOCUMENT_ID, SCOPES, LinkedBoxes
from hybrid.drs.notation import Alignments, Item, Lines, joined, malformed, paragraphs
from hybrid.drs.structure import Constant, Drs, Name, Predicate, Referent, Relation, Words
from hybrid.errors import DrsError, Place
from hybrid.limits import Block

_SYNSET = r'[^\s"%]\S*\.[nvasrx]\.\d+(?!\S)'
_INDEX = r"[<>+-]\d{1,9}(?!\S)"
_CONSTANT = r'"[^\n]*?"(?!\S)|(?!\S*\.[nvasrx]\.\d+(?!\S))(?![A-Z][a-z][\w-]*[ \t]+[<>+-]\d)[^\s"%]\S*'
_PART = re.compile(
    rf"""(?:
      (?P<separator>[A-Z]{{4,}}+) (?!\S) \s* (?P<box>{_INDEX})?
    | (?P<role>[A-Z][A-Za-z0-9-]*+) (?!\S) \s* (?P<argument>(?P<index>{_INDEX})|{_CONSTANT})?
    | % (?: (?P<form>.*) \[ (?P<start>\d{{1,9}}) - (?P<end>\d{{1,9}}) \] [^\S\n]* $ | .* )
    | (?P<synset>{_SYNSET})
    | (?P<stray>\S)
    ) \s*""",
    re.VERBOSE | re.MULTILINE,
)
"""The last group that matches says what a part is, or how far an incomplete one got."""
_CONCEPT = re.compile(rf"(?<!\S){_SYNSET}")
_START = re.compile(rf"\s*(?:{_CONCEPT.pattern}|[A-Z]{{4,}}\s+[<>+-]\d)")
_CONCEPT_OR_OFFSET = re.compile(rf"({_CONCEPT.pattern})|(?<!\S)[A-Z][\w-]+ ([+-]\d{{1,9}})(?!\S)")
_BARE_CONSTANT = re.compile(r"[^A-Z].*|[A-Z][+-]?|[A-Z\d]*\d.*")
# After these, a signed number that points at no concept is just a number.
_TAKE_NUMBERS = frozenset("EQU NEQ APX LES LEQ MOR TOP BOT Quantity Value YearOfCentury Name".split())
_LINES_SAMPLED = 50
_DOTS_IN_TWO_CONCEPTS = 4

_Step = tuple[re.Match[str], list[re.Match[str]], list[int]]
"""A concept or a separator, with its roles and its words."""


def split(lines: Lines, *, single: bool = False) -> Iterator[Item]:
    """The DRSs of a file in any of the PMB's styles. With `single`, line breaks inside a paragraph divide nothing."""
    document = None
    for paragraph in paragraphs(lines):
        run: Block[tuple[int, str]] = Block()
        for number, line in paragraph:
            if not _is_comment(line, ("%%%", "#") if run else ("%", "#")):
                run.append((number, line))
                if len(run) == _LINES_SAMPLED and not single and _is_one_a_line(run):
                    yield from _each_line(chain(run, paragraph))
                    run = Block()
            elif line.lstrip().startswith("%%%"):
                if run:
                    yield from _items(run, document, single=single)
                    run, document = Block(), None
                document = match[0] if (match := DOCUMENT_ID.search(line)) else document
        if run:
            yield from _items(run, document, single=single)
            document = None


def _is_comment(line: str, marks: tuple[str, ...]) -> bool:
    """The text of a `text<TAB>SBN` line may itself begin with a mark."""
    return line.lstrip().startswith(marks) and not _START.match(line.partition("\t")[2])


def _items(run: list[tuple[int, str]], document: str | None, *, single: bool) -> Iterator[Item]:
    headers = [line.strip() for _, line in islice(run[:-1], 2) if not _CONCEPT.search(line) and not _START.match(line)]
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
    sample = run[:_LINES_SAMPLED]
    if all(line.count(".") < _DOTS_IN_TWO_CONCEPTS for _, line in sample):
        return False
    whole = leaning = 0
    for _, line in sample:
        concepts, reach = 0, [1]
        for concept, index in _CONCEPT_OR_OFFSET.findall(line.partition(" % ")[0]):
            concepts += bool(concept)
            reach += [concepts + int(index)] if index else []
        whole += concepts > 1
        leaning += concepts > 0 and (min(reach) < 1 or max(reach) > concepts)
    return whole > 0 and (2 * leaning < len(sample) or not _reads(joined(sample)))


def _reads(item: Item) -> bool:
    try:
        read(item)
    except DrsError:
        return False
    return True


def read(item: Item) -> Drs:
    alignments = Alignments()
    steps, separators = _steps(item.source, alignments)
    reader = _Reader(len(steps) - separators, separators)
    for head, roles, words in steps:
        if synset := head["synset"]:
            reader.concept(synset, roles, tuple(words))
        else:
            reader.separator(head, tuple(words))
    return Drs(reader.boxes.nest("b0"), "pmb", tuple(alignments.tokens), item.sentence or alignments.text(), item.id)


def _steps(source: str, alignments: Alignments) -> tuple[list[_Step], int]:
    """The steps, and how many of them are separators."""
    steps: list[_Step] = []
    separators, takes_roles = 0, False
    for part in _PART.finditer(source):
        kind = part.lastgroup
        if kind == "argument" and takes_roles:
            steps[-1][1].append(part)
        elif kind in ("synset", "box"):
            steps.append((part, [], []))
            takes_roles = kind == "synset"
            separators += not takes_roles
        elif kind == "end" and steps:
            steps[-1][2].extend(alignments.add(part["form"].strip(), int(part["start"]), int(part["end"])))
        elif kind not in (None, "end"):
            raise _syntax_error(source, part, takes_roles)
    if not steps:
        raise _syntax_error(source, None, takes_roles)
    return steps, separators


def _syntax_error(source: str, part: re.Match[str] | None, takes_roles: bool) -> DrsError:
    if part and (part["separator"] or (part["role"] and takes_roles)):
        wanted = (
            "the role's argument (an index such as -1, or a constant)" if part["role"] else "a box index such as <1"
        )
        return malformed("SBN", wanted, source, part.end() if part.end() < len(source) else None)
    wanted = f"a concept such as dog.n.01 or {'a role or ' * takes_roles}a separator such as NEGATION"
    return malformed("SBN", wanted, source, part.start() if part else None)


def _error(cause: str, part: re.Match[str], group: str) -> DrsError:
    return DrsError(f"malformed SBN: {cause}", Place.at(part.string, part.start(group)))


class _Reader:
    """Referents are named x1, x2 and so on, and boxes b0, b1."""

    def __init__(self, concepts: int, separators: int) -> None:
        self.boxes = LinkedBoxes()
        self._last_concept, self._last_box = concepts, separators
        self._concept = 0
        self._outer: dict[int, int] = {}
        self._open(0)

    def _open(self, box: int) -> None:
        self._box = box
        self._referents, self._conditions = self.boxes.referents[f"b{box}"], self.boxes.conditions[f"b{box}"]

    def separator(self, part: re.Match[str], words: Words) -> None:
        relation, index = part.group("separator", "box")
        if relation not in SCOPES and relation not in DISCOURSE_RELATIONS:
            raise _error(f"{relation} is not a discourse relation", part, "separator")
        self._open(self._box + 1)
        # Gold files hold indices that point before the first box.
        other = max(self._box + _distance(index), 0)
        if other > self._last_box:
            raise _error(f"{relation} {index} points past the last box", part, "box")
        if relation in SCOPES:
            self._outer[self._box] = min(other, self._box - 1)
        # Release 4 always says -1. A new segment then most often follows the whole clause, not its innermost scope.
        while index[0] == "-" and relation not in SCOPES and relation != "ATTRIBUTION" and other in self._outer:
            other = self._outer[other]
        if other != self._box or relation in SCOPES:
            self.boxes.link(relation, f"b{other - (other == self._box)}", f"b{self._box}", words)

    def concept(self, synset: str, roles: list[re.Match[str]], words: Words) -> None:
        self._concept += 1
        referent = f"x{self._concept}"
        lemma, pos, sense = synset.rsplit(".", 2)
        self._referents.append(Referent(referent, words))
        self._conditions.append(Predicate(referent, lemma, "a" if pos == "s" else pos, int(sense[:9]), words))
        for part in roles:
            role, argument, index = part.group("role", "argument", "index")
            target = self._pointed_at(role, index, part) if index else _constant(role, argument)
            if target is None:
                raise _error(f"the role {role} has no argument; found {argument!r}", part, "argument")
            if role == "Name" and isinstance(target, Constant) and argument != "?":
                self._conditions.append(Name(referent, target.value, "", words))
            else:
                self._conditions.append(Relation(role, referent, target, words))

    def _pointed_at(self, role: str, index: str, part: re.Match[str]) -> str | Constant:
        distance = _distance(index)
        if index[0] in "<>" or (role == "Proposition" and 0 < distance <= self._last_box - self._box):
            if self._box + distance > self._last_box:
                raise _error(f"{role} {index} points past the last box", part, "index")
            return self.boxes.argument(f"b{self._box}", f"b{max(self._box + distance, 0)}")
        if 1 <= self._concept + distance <= self._last_concept:
            return f"x{self._concept + distance}"
        if role in _TAKE_NUMBERS:
            return Constant(index)
        side = "past the last" if distance > 0 else "before the first"
        raise _error(f"{role} {index} points {side} concept", part, "index")


@lru_cache(256)
def _distance(index: str) -> int:
    return int(index[1:]) * (1 if index[0] in ">+" else -1)


def _constant(role: str, argument: str) -> Constant | None:
    """None if the argument is rather another role."""
    if role not in _TAKE_NUMBERS and not _BARE_CONSTANT.fullmatch(argument):
        return None
    is_quoted = len(argument) > 1 and argument[0] == argument[-1] and argument[0] in "\"'"
    return Constant(argument[1:-1] if is_quoted else argument)
