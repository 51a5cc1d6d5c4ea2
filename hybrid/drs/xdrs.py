"""The XML of Boxer and of the Parallel Meaning Bank.

Each `<xdrs>` element is parsed alone. The parser so never sees a document type, and can neither expand an entity
nor fetch anything; nor does it see Boxer's comments, which may be ill-formed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal
from xml.parsers import expat

from hybrid.drs.linked_boxes import DOCUMENT_ID
from hybrid.drs.notation import Alignments, Item, Lines, date, joined, quantified, spaced_tokens
from hybrid.drs.structure import (
    Box,
    Cardinality,
    Condition,
    Constant,
    Drs,
    Name,
    Operator,
    Predicate,
    Referent,
    Relation,
    Words,
)
from hybrid.errors import DrsError, Place
from hybrid.limits import MOST_NESTING, Block, check_nesting

_BOUNDARY = re.compile(r"<!--|-->|<xdrs[\s>]|<xdrs$|</xdrs\s*>")
_BOXES = ("drs", "merge", "smerge", "alfa", "sdrs")
_ELEMENTS_A_BOX = 4
_NO_DRS = "this XML has no <xdrs> element, so it is neither Boxer's nor the PMB's DRS XML"


class _Element:
    """Like ElementTree's, but it remembers its place."""

    __slots__ = ("attributes", "children", "place", "tag", "text")

    def __init__(self, tag: str, attributes: dict[str, str], place: tuple[int, int]) -> None:
        self.tag, self.attributes, self.place = tag, attributes, place
        self.children: list[_Element] = []
        self.text = ""

    def __getitem__(self, name: str) -> str:
        if name not in self.attributes:
            raise self.error(f"lacks the attribute {name}")
        return self.attributes[name]

    def all(self, *path: str) -> list[_Element]:
        found = [self]
        for tag in path:
            found = [child for element in found for child in element.children if child.tag == tag]
        return found

    def error(self, cause: str) -> DrsError:
        return DrsError(f"malformed DRS XML: <{self.tag}> {cause}", Place(None, *self.place))


def split(lines: Lines, *, single: bool = False) -> Iterator[Item]:
    parts: Block[tuple[int, str]] | None = None
    comment: Place | None = None
    column = 0
    for number, line in lines:
        kept, start = "", 0
        for mark in _BOUNDARY.finditer(line):
            if comment or mark[0] == "<!--":
                kept += " " * (mark.end() - start) if comment else line[start : mark.start()] + " " * len(mark[0])
                comment = None if mark[0] == "-->" else comment or Place(None, number, mark.start() + 1)
                start = mark.end()
            elif mark[0].startswith("<xdrs"):
                if parts is not None:
                    yield joined([*parts, (number, kept + line[start : mark.start()])])._replace(column=column)
                parts, kept, start, column = Block(), "", mark.start(), mark.start() + 1
            elif mark[0] != "-->" and parts is not None:
                yield joined([*parts, (number, kept + line[start : mark.end()])])._replace(column=column)
                parts = None
        if parts is not None:
            parts.append((number, kept + ("" if comment else line[start:])))
    if parts is not None:
        yield joined(parts)._replace(column=column)
    if comment or not column:
        cause = "malformed XML: this comment is never closed" if comment else _NO_DRS
        raise DrsError(cause, comment or Place(line=1))


def read(item: Item) -> Drs:
    root = _parse(item.source)
    reader = _Reader(root, "pmb" if "synset=" in item.source else "boxer")
    (box,) = reader.boxes(root, 1)
    name = root.attributes.get("xml:id", "").removeprefix("xdrs").removeprefix("d")
    if reader.dialect == "pmb":
        # Each PMB document is a file of its own, and all have the same id.
        document = DOCUMENT_ID.search(name)
        return Drs(
            box, "pmb", tuple(reader.alignments.tokens), reader.alignments.text(), document[0] if document else None
        )
    return Drs(box, "boxer", *spaced_tokens(reader.words), name or None)


def _parse(source: str) -> _Element:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    stack = [_Element("", {}, (1, 1))]

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = _Element(tag, attributes, (parser.CurrentLineNumber, parser.CurrentColumnNumber + 1))
        stack[-1].children.append(element)
        stack.append(element)
        if len(stack) > MOST_NESTING:
            check_nesting(len(stack) // _ELEMENTS_A_BOX)

    def text(data: str) -> None:
        stack[-1].text += data

    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parser.EndElementHandler = lambda tag: stack.pop()
    try:
        parser.Parse(source.encode("utf-8", "replace"), True)
    except expat.ExpatError as error:
        raise DrsError(
            f"malformed XML: {expat.ErrorString(error.code)}", Place(None, error.lineno, error.offset + 1)
        ) from None
    return stack[0].children[0]


def _constituents(group: _Element) -> Iterator[_Element]:
    """In order, however they are subordinated."""
    for child in group.children:
        yield from [child] if child.tag == "constituent" else _constituents(child)


class _Reader:
    def __init__(self, root: _Element, dialect: Literal["pmb", "boxer"]) -> None:
        self.dialect = dialect
        self.alignments = Alignments()
        self.words: list[tuple[str, str, str]] = []
        self._positions: dict[str, int] = {}
        self._spans: dict[tuple[str, str], Words] = {}
        for token in root.all("taggedtokens", "tagtoken"):
            tags = {tag["type"]: tag.text for tag in token.all("tags", "tag")}
            form, span = tags.get("tok", ""), (tags.get("from", ""), tags.get("to", ""))
            self._positions[token["xml:id"]] = len(self.words)
            self.words.append((form, tags.get("lemma", ""), tags.get("pos", "")))
            if all(offset.isdecimal() and len(offset) < 10 for offset in span):
                self._spans[span] = self.alignments.add(form, int(span[0]), int(span[1]))
        self._declared = set()
        pending = [root] if dialect == "pmb" else []
        for element in pending:
            pending += element.children
            if element.tag in ("dr", "constituent"):
                self._declared.add(element["name" if element.tag == "dr" else "label"])

    def boxes(self, parent: _Element, count: int) -> tuple[Box, ...]:
        # Unlike a comprehension, `map` adds no frame to the stack for each level of nesting.
        boxes = tuple(map(self._box, [child for child in parent.children if child.tag in _BOXES]))
        if len(boxes) != count:
            raise parent.error(f"must hold {count} DRS(s), not {len(boxes)}")
        return boxes

    def _box(self, element: _Element) -> Box:
        if element.tag == "drs":
            referents = [Referent(referent["name"], self._words(referent)) for referent in element.all("domain", "dr")]
            inside = [
                child for cond in element.all("conds", "cond") for child in cond.children if child.tag != "indexlist"
            ]
            return Box(tuple(referents), tuple(map(self._condition, inside)))
        if element.tag != "sdrs":
            presupposed, asserted = self.boxes(element, 2)
            return asserted.presupposing(presupposed)
        parts = [part for group in element.all("constituents") for part in _constituents(group)]
        segments = [Operator("prop", self.boxes(part, 1), part["label"]) for part in parts]
        return Box((), (*segments, *map(self._condition, element.all("relations", "drel"))))

    def _condition(self, element: _Element) -> Condition:
        words, optional = self._words(element), element.attributes
        match element.tag:
            case "pred":
                synset = optional.get("synset", f".{optional.get('type', '')}.{optional.get('sense')}")
                *_, pos, sense = f".{synset}".split(".")
                number = int(sense[:9]) if sense.isdecimal() else 0
                return Predicate(element["arg"], element["symbol"].replace("~", "_"), pos, number, words)
            case "named" if element["symbol"] == "?" and self.dialect == "pmb":
                return Relation("Name", element["arg"], Constant("?"), words)
            case "named":
                name = element["symbol"].replace("~", " ") if self.dialect == "pmb" else element["symbol"]
                return Name(element["arg"], name, optional.get("class", optional.get("type", "")), words)
            case "rel" | "comp" | "eq" | "drel":
                name = "EQU" if element.tag == "eq" else element["sym" if element.tag == "drel" else "symbol"]
                name = name.upper() if element.tag == "drel" and self.dialect == "pmb" else name
                return Relation(name, self._term(element["arg1"]), self._term(element["arg2"]), words)
            case "card":
                return Cardinality(element["arg"], element["value"], element["type"], words)
            case "timex" if dates := element.all("date"):
                return date(element["arg"], dates[0].text.strip(), words)
            case "timex" if times := element.all("time"):
                digits = re.sub(r"\W", "", times[0].text).replace("X", "0")
                return Relation("ClockTime", element["arg"], Constant(f"{digits[:2]}:{digits[2:4]}"), words)
            case "not" | "pos" | "nec" as name:
                return Operator(name, self.boxes(element, 1), None, words)
            case "imp" | "or" as name:
                return Operator(name, self.boxes(element, 2), None, words)
            case "prop":
                return Operator("prop", self.boxes(element, 1), element["argument"], words)
            case "whq" | "duplex":
                restrictor, body = self.boxes(element, 2)
                asked = optional.get("var") or next((referent.name for referent in restrictor.referents), "")
                return quantified(optional.get("type", "whq"), restrictor, asked, body, words)
        raise element.error("is not a DRS condition")

    def _term(self, text: str) -> str | Constant:
        return text if self.dialect == "boxer" or text in self._declared else Constant(text.strip("'"))

    def _words(self, element: _Element) -> Words:
        if self.dialect == "pmb":
            return self._spans.get((element.attributes.get("from", ""), element.attributes.get("to", "")), ())
        indices = (index.text.strip() for index in element.all("indexlist", "index"))
        return tuple([self._positions[index] for index in indices if index in self._positions])
