"""One Discourse Representation Structure for every notation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from nltk.sem.drt import DRS

Words = tuple[int, ...]
"""Indices into the DRS's tokens: the words that an item came from."""


class Token(NamedTuple):
    """A word of the DRS's text. In SBN it may be several words, and has no lemma or tag."""

    form: str
    start: int
    end: int
    lemma: str = ""
    tag: str = ""


class Constant(NamedTuple):
    """An argument that is no referent: `now`, `speaker`, a number, `?`."""

    value: str

    def __str__(self) -> str:
        return f'"{self.value}"'


class Referent(NamedTuple):
    name: str
    words: Words = ()


class Predicate(NamedTuple):
    """`pos` is n, v, a or r, or empty where the notation has none. `sense` is WordNet's in the PMB."""

    referent: str
    symbol: str
    pos: str = ""
    sense: int = 0
    words: Words = ()


class Name(NamedTuple):
    """`kind` is Boxer's class of name: per, org, geo and so on."""

    referent: str
    name: str
    kind: str = ""
    words: Words = ()


class Relation(NamedTuple):
    """A role, preposition or comparison; `EQU` is identity. Between two propositions, a discourse relation."""

    name: str
    first: str | Constant
    second: str | Constant
    words: Words = ()


class Cardinality(NamedTuple):
    referent: str
    number: str
    comparison: str = "eq"
    words: Words = ()


class Date(NamedTuple):
    """Unknown digits are X; a part that is wholly unknown is empty."""

    referent: str
    year: str = ""
    month: str = ""
    day: str = ""
    words: Words = ()


OperatorName = Literal["not", "pos", "nec", "imp", "or", "question", "prop", "presupposition"]


class Operator(NamedTuple):
    """A condition that holds boxes. `referent` names a proposition or segment, or is what a question asks for."""

    name: OperatorName
    boxes: tuple[Box, ...]
    referent: str | None = None
    words: Words = ()


Condition = Predicate | Name | Relation | Cardinality | Date | Operator


class Box(NamedTuple):
    referents: tuple[Referent, ...] = ()
    conditions: tuple[Condition, ...] = ()

    def presupposing(self, *others: Box) -> Box:
        return Box(self.referents, (*self.conditions, *(Operator("presupposition", (box,)) for box in others)))

    def levels(self) -> list[list[Box]]:
        """This box, the boxes directly within it, those within them, and so on."""
        levels = [[self]]
        for level in levels:
            if inner := [
                each for box in level for item in box.conditions if type(item) is Operator for each in item.boxes
            ]:
                levels.append(inner)
        return levels

    def walk(self) -> Iterator[tuple[Box, int]]:
        """This box and all within it, each with its depth."""
        return ((box, depth) for depth, level in enumerate(self.levels(), 1) for box in level)


@dataclass(frozen=True, repr=False)
class Drs:
    """`dialect` says whose symbols the conditions use: the Parallel Meaning Bank's, Boxer's, or our builder's."""

    box: Box
    dialect: Literal["pmb", "boxer", "built"] = "boxer"
    tokens: tuple[Token, ...] = ()
    text: str | None = None
    id: str | None = None

    def to_nltk(self) -> DRS:
        """The DRS as an NLTK object, to draw or to reason with."""
        from hybrid.drs.to_nltk import to_nltk  # NLTK takes seconds to import

        return to_nltk(self)

    def _repr_svg_(self) -> str:
        from hybrid.drawing import to_svg

        return to_svg(self)

    def __str__(self) -> str:
        return "\n".join([line for line, _ in outline(self.box)])

    def __repr__(self) -> str:
        name = "" if self.id is None else f" {self.id!r}"
        return f"<Drs{name}: {sum(len(box.conditions) for box, _ in self.box.walk())} conditions>"


def outline(box: Box, indent: str = "") -> list[tuple[str, Box | Condition]]:
    """A line for each box and each condition, with that box or condition."""
    lines: list[tuple[str, Box | Condition]] = [(f"{indent}[{' '.join(name for name, _ in box.referents)}]", box)]
    for condition in box.conditions:
        lines.append((indent + _line(condition), condition))
        for inner in condition.boxes if type(condition) is Operator else ():
            lines += outline(inner, f"{indent}    ")
    return lines


def _line(condition: Condition) -> str:
    match condition:
        case Operator(name, _, referent):
            return f"{name} {referent or ''}".rstrip() + ":"
        case Predicate(referent, symbol, pos, sense):
            return f"{'.'.join(filter(None, (symbol, pos, f'{sense:02}' * bool(sense))))}({referent})"
        case Name(referent, name):
            return f'named({referent}, "{name}")'
        case Relation(name, first, second):
            return f"{name}({first}, {second})"
        case Cardinality(referent, number, comparison):
            return f"|{referent}| {comparison} {number}"
        case Date(referent, year, month, day):
            return f"date({referent}, {year or 'XXXX'}-{month or 'XX'}-{day or 'XX'})"
