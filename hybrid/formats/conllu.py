"""CoNLL-U, the format of Universal Dependencies."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hybrid.errors import GraphError, HybridError, Place
from hybrid.limits import check_size
from hybrid.syntax import Lexeme, Syntax
from hybrid.tokens import normalise

_COLUMNS = 10

_Line = tuple[int, str]


def scan_syntax(lines: Iterable[str], name: str) -> Iterator[tuple[Place, Syntax | HybridError]]:
    """Each sentence's words and basic tree, or the error in their stead."""
    for is_blank, group in groupby(enumerate(lines, 1), key=lambda line: not line[1].strip()):
        block = [] if is_blank else [(number, line.rstrip()) for number, line in group]
        if all(line.startswith("#") for _, line in block):
            continue
        pairs = (line[1:].partition("=") for _, line in block if line.startswith("#"))
        comments = {key.strip(): value.strip() for key, _, value in pairs}
        place = Place(name, block[0][0], item=comments.get("sent_id"))
        try:
            check_size("".join(line for _, line in block))
            rows = [line for line in block if not line[1].startswith("#")]
            yield place, _sentence(rows, comments.get("text"))._replace(id=comments.get("sent_id"))
        except HybridError as error:
            error.place = place._replace(line=error.line or place.line)
            yield place, error


def _sentence(lines: Sequence[_Line], text: str | None) -> Syntax:
    rows = []
    for number, line in lines:
        cells = line.split("\t")
        if len(cells) != _COLUMNS:
            raise GraphError(f"expected {_COLUMNS} columns between tabs, found {len(cells)}", Place(line=number))
        if "." not in cells[0]:  # empty nodes belong to the enhanced graph alone
            rows.append((number, cells))
    text, anchors = _locate([cells for _, cells in rows], text)
    rows = [row for row in rows if "-" not in row[1][0]]
    words = []
    for index, (number, (id, form, lemma, upos, xpos, _, head, relation, *_)) in enumerate(rows):
        if id != str(index + 1):
            raise GraphError(f"expected word {index + 1}, found {id!r}", Place(line=number))
        if head not in map(str, range(len(rows) + 1)):
            raise GraphError(f"the head {head!r} is not a word of the sentence", Place(line=number))
        lemma = form if lemma == "_" else lemma
        words.append(Lexeme(normalise(form), *anchors[index], lemma, upos, xpos, int(head) - 1, relation))
    syntax = Syntax(text, tuple(words))
    if len(list(syntax.top_down())) < len(words):
        raise GraphError("the heads form a cycle")
    return syntax


def _locate(rows: Sequence[list[str]], text: str | None) -> tuple[str, list[tuple[int, int]]]:
    """The text, and each word's place in it. Without a text, the tokens spell one."""
    tokens: list[tuple[str, str, list[str]]] = []  # its form, the space after it, and its words
    covered = 0
    for id, form, *_, notes in rows:
        if not form.strip():
            raise GraphError(f"word {id} has no form")
        first, _, last = id.partition("-")
        if last.isdecimal() or not (first.isdecimal() and int(first) <= covered):
            tokens.append((form, "" if "SpaceAfter=No" in notes else " ", []))
        if last.isdecimal():
            covered = int(last)
        else:
            tokens[-1][2].append(form)
    if text is None:
        text = "".join(form + space for form, space, _ in tokens).rstrip()

    anchors, end = [], 0
    for form, _, words in tokens:
        start = text.find(form, end)
        if start < 0:
            raise GraphError(f"the token {form!r} is not in the sentence's text")
        end = start + len(form)
        is_spelt = "".join(words) == form
        for word in words:
            anchors.append((start, start + len(word)) if is_spelt else (start, end))
            start += len(word) * is_spelt
    return text, anchors
