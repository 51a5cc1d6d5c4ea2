"""Boxes drawn in characters, as Boxer and NLTK print them. A drawing has no parts of speech and no alignment."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import lark

from hybrid.drs.grammar import Grammar
from hybrid.drs.nltk_text import one_place
from hybrid.drs.notation import Item, Lines, date, holding, joined, merged, paragraphs
from hybrid.drs.structure import Box, Cardinality, Drs, Name, Operator, OperatorName, Referent, Relation
from hybrid.errors import DrsError, Place
from hybrid.limits import Block, check_nesting

_LID = re.compile(r"(?:%%%)?[ _]*_[\s_]*$")
_EDGE = re.compile(r"(?<![\w|])_+(?![\w|])")
_INFIX = {
    "=": "EQU",
    "<": "temp_before",
    "[": "temp_included",
    "]": "temp_includes",
    "|": "temp_abut",
    "O": "temp_overlap",
    "e": "member_of",
    "C": "subset_of",
}
_OPERATORS: dict[str, OperatorName] = {"¬": "not", "~": "not", "<>": "pos", "[]": "nec"}
_COMPARISONS = {"=": "eq", ">": "ge", ">=": "ge", "<": "le", "=<": "le"}


def split(lines: Lines, *, single: bool = False) -> Iterator[Item]:
    """Each drawing, under the sentence above it."""
    sentence = None
    for paragraph in paragraphs((number, re.sub(r"^%%%", "   ", line)) for number, line in lines):
        run = Block(paragraph)
        start = next(
            (index for index, (_, line) in enumerate(run) if _LID.match(line) or line.lstrip(" (").startswith("|")),
            len(run),
        )
        sentence = re.sub(r"^#\s*\d*", "", run[start - 1][1]).strip() if start else sentence
        if run[start:]:
            yield joined(run[start:], sentence=sentence)
            sentence = None


def read(item: Item) -> Drs:
    tracer = _Tracer(item.source.split("\n"))
    end = tracer.row_of_boxes(0, 0, tracer.width, 1)
    if end < len(tracer.rows):
        raise DrsError("malformed drawing: this line is outside every box", Place(line=end + 1, column=1))
    try:
        box = _GRAMMAR.parse("".join(f"{text}\n" for text, _ in tracer.pieces))
    except DrsError as error:
        raise DrsError(error.cause, tracer.pieces[min(error.line or 1, len(tracer.pieces)) - 1][1]) from None
    return Drs(box, "boxer", (), item.sentence, item.id)


class _Tracer:
    """Follows the sides of the boxes, and lists what it meets in the grammar's linear form."""

    def __init__(self, rows: list[str]) -> None:
        self.rows = rows
        self.width = max(map(len, rows))
        self.pieces: list[tuple[str, Place]] = []

    def row_of_boxes(self, top: int, left: int, right: int, depth: int) -> int:
        """Trace the boxes that stand side by side from row `top`; return the first row below them all."""
        check_nesting(depth)
        lids = self._lids(top, left, right)
        if not lids:
            raise DrsError("malformed drawing: expected the top of a box", Place(line=top + 1, column=left + 1))
        bottom = top
        for start, end in lids:
            self._glue(top, left, start - 1)
            bottom = max(bottom, self._box(top, start, end, depth))
            left = end + 1
        self._glue(top, left, right)
        return bottom

    def _lids(self, row: int, left: int, right: int) -> list[tuple[int, int]]:
        edges = (edge.span() for edge in _EDGE.finditer(self.rows[row], left, right))
        return [(start, end) for start, end in edges if self._cut(row + 1, start - 1, start) == "|"]

    def _box(self, top: int, left: int, right: int, depth: int) -> int:
        self._add("{", top, left)
        row = top + 1
        # A box of segments has no line of referents.
        if set(self._cut(top + 2, left, right)) in ({"."}, {"-"}):
            self._add(self._cut(row, left, right), row, left)
            row += 2
        self._add(";", row, left)
        while True:
            if self._cut(row, left - 1, left) != "|" or self._cut(row, right, right + 1) != "|":
                raise DrsError(
                    "malformed drawing: the side of a box breaks off",
                    Place(line=min(row + 1, len(self.rows)), column=left),
                )
            line = self._cut(row, left, right)
            if not line.strip("_") and self._cut(row + 1, left - 1, left) != "|":
                self._add("}", row, left)
                return row + 1
            if self._lids(row, left, right):
                row = self.row_of_boxes(row, left, right, depth + 1)
                self._add(";", row - 1, left)
                continue
            if line.strip(" _"):
                self._add(line, row, left)
                self._add(";", row, left)
            row += 1

    def _glue(self, top: int, left: int, right: int) -> None:
        """The signs between boxes. NLTK's negation is a corner drawn over two rows."""
        signs = " ".join(self._cut(row, left, right) for row in (top + 1, top + 2, top + 3))
        self._add(re.sub(r"__\s+\|", "¬", signs), top + 2, left)

    def _cut(self, row: int, left: int, right: int) -> str:
        return self.rows[row][max(left, 0) : max(right, 0)] if row < len(self.rows) else ""

    def _add(self, text: str, row: int, column: int) -> None:
        if text.strip():
            self.pieces.append((text.strip(), Place(line=row + 1, column=column + 1 + len(text) - len(text.lstrip()))))


class _Build(lark.Transformer[lark.Token, Box]):
    def box(self, parts: list[Any]) -> Box:
        referents = tuple(Referent(str(part)) for part in parts if isinstance(part, lark.Token))
        return merged([Box(referents), *(part for part in parts if isinstance(part, Box))])

    def row(self, boxes: list[Box]) -> Box:
        return merged(boxes)

    def merge(self, boxes: list[Box]) -> Box:
        return boxes[1].presupposing(boxes[0])

    def implication(self, parts: list[Any]) -> Box:
        return holding(Operator("imp", (parts[0], parts[2])))

    def disjunction(self, parts: list[Any]) -> Box:
        return holding(Operator("or", (parts[0], parts[2])))

    def question(self, parts: list[Any]) -> Box:
        return holding(
            Operator("question", (parts[0], parts[2]), next((item.name for item in reversed(parts[0].referents)), None))
        )

    def operator(self, parts: list[Any]) -> Box:
        return holding(Operator(_OPERATORS[parts[0]], (parts[1],)))

    def proposition(self, parts: list[Any]) -> Box:
        return holding(Operator("prop", (parts[1],), parts[0][:-1]))

    def infix(self, parts: list[lark.Token]) -> Box:
        first, sign, second = parts[0].strip("()").split()
        return holding(Relation(_INFIX[sign], first, second))

    def cardinality(self, parts: list[lark.Token]) -> Box:
        referent, sign, number = re.findall(r"\|(\w+)\| *([=<>]+) *(.*)", parts[0])[0]
        return holding(Cardinality(referent, number, _COMPARISONS.get(sign, "eq")))

    def time(self, parts: list[lark.Token]) -> Box:
        referent, _, digits = parts[0].removeprefix("timex(").partition(")")
        return holding(date(referent, digits.lstrip(" ="), ()))

    def atom(self, parts: list[lark.Token]) -> Box:
        if named := re.fullmatch(r"named\((\w+),(.+),(\w+)\)", parts[0]):
            return holding(Name(named[1], named[2], named[3]))
        symbol, _, inside = parts[0][:-1].rpartition("(")
        first, *others = map(str.strip, inside.split(","))
        return holding(Relation(symbol, first, others[0]) if others else one_place(symbol, first))


_GRAMMAR = Grammar(
    "boxes",
    "drawing",
    dict.fromkeys(
        ("ATOM", "INFIX", "CARDINALITY", "TIME", "OPERATOR", "LABEL", "LBRACE", "LPAR", "RBRACE"), "a condition"
    )
    | dict.fromkeys(("IMPLIES", "OR", "QUESTION", "PLUS"), "a sign between two boxes")
    | {"NAME": "a referent", "SEMICOLON": "the end of the line"},
    _Build(),
)
