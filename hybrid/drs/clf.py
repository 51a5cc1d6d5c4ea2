"""The clause format of the Parallel Meaning Bank."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import lark

from hybrid.drs.linked_boxes import DISCOURSE_RELATIONS, DOCUMENT_ID, SCOPES, LinkedBoxes
from hybrid.drs.notation import Alignments, Grammar, Item, Lines, joined, paragraphs, place_of
from hybrid.drs.structure import Constant, Drs, Name, OperatorName, Predicate, Referent, Relation, Words
from hybrid.errors import DrsError

_ALIGNMENT = re.compile(r"(\S+) \[(\d{1,9})\.\.\.(\d{1,9})\]")
_TWO_BOXES: dict[str, OperatorName] = {"IMP": "imp", "DUP": "imp", "DIS": "or"}
_GRAMMAR = Grammar(
    "clf",
    "clause",
    {
        "BOX": "a box such as b1",
        "SYMBOL": "a concept, role or operator",
        "SENSE": 'a sense such as "n.01"',
        "TERM": "a variable or a quoted constant",
        "COMMENT": "",
        "_NEWLINE": "the end of the line",
    },
)


def split(lines: Lines, *, single: bool = False) -> Iterator[Item]:
    """A blank line or a new header ends a DRS."""
    document = None
    for paragraph in paragraphs(lines):
        run: list[tuple[int, str]] = []
        for number, line in chain(paragraph, [(0, "%%%")]):
            if line.lstrip().startswith("%%%"):
                if any(not text.lstrip().startswith("%") for _, text in run):
                    yield joined(run, id=document)
                    document = None
                run = []
                document = match[0] if (match := DOCUMENT_ID.search(line)) else document
            elif not line.startswith("#"):
                run.append((number, line))


def read(item: Item) -> Drs:
    boxes, alignments = LinkedBoxes(), Alignments()
    for clause in _GRAMMAR.parse(item.source + "\n").children:
        tokens: list[Any] = clause.children if isinstance(clause, lark.Tree) else [clause]
        comment = tokens.pop()[1:] if tokens[-1].type == "COMMENT" else ""
        words = tuple(
            word
            for form, start, end in _ALIGNMENT.findall(comment)
            for word in alignments.add(form, int(start), int(end))
        )
        if tokens and clause.data == "concept":
            box, lemma, sense, referent = map(str, tokens)
            boxes.conditions[box].append(
                Predicate(referent, lemma.replace("~", "_"), sense[1].replace("s", "a"), int(sense[3:-1][:9]), words)
            )
        elif tokens:
            _add_condition(boxes, tokens, words)
    return Drs(boxes.nest(), "pmb", tuple(alignments.tokens), alignments.text(), item.id)


def _add_condition(boxes: LinkedBoxes, tokens: list[lark.Token], words: Words) -> None:
    box, symbol, *terms = map(str, tokens)
    match symbol, [Constant(term[1:-1]) if term[0] == '"' else term for term in terms]:
        case "REF", [str(referent)]:
            boxes.referents[box].append(Referent(referent, words))
        case "DRS", [str(segment)]:
            boxes.embed(box, "prop", (segment,), segment)
        case "PRP", [str(referent), str(inner)]:
            boxes.embed(box, "prop", (inner,), referent, words)
        case _, [str(first), str(second)] if symbol in _TWO_BOXES:
            boxes.embed(box, _TWO_BOXES[symbol], (first, second), None, words)
        case _, [str(other)] if symbol in SCOPES or symbol in DISCOURSE_RELATIONS or symbol == "PRESUPPOSITION":
            boxes.link(symbol, box, other, words)
        case "Name", [str(referent), Constant(name)] if name != "?":
            boxes.conditions[box].append(Name(referent, name.replace("~", " "), "", words))
        case "Proposition", [first, str(inner)] if inner[0] == box[0]:
            boxes.conditions[box].append(Relation(symbol, first, boxes.argument(box, inner), words))
        case _, [first, second] if symbol[0].isupper() and symbol not in SCOPES and symbol not in ("REF", "DRS", "PRP"):
            boxes.conditions[box].append(Relation(symbol, first, second, words))
        case _:
            needs = 'a sense such as "n.01" and a variable' if symbol[0].islower() else "other arguments"
            raise DrsError(f"malformed clause: {symbol} needs {needs}, not {' '.join(terms)}", place_of(tokens[1]))
