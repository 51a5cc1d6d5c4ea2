"""PropBank's annotation of the English Web Treebank, joined to the sentences of UD English-EWT for silver PSD."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from hybrid.errors import FileError, Place
from hybrid.files import FilePath, read_lines
from hybrid.formats.items import blocks
from hybrid.syntax import Syntax

_SUFFIX = ".gold_skel"
_ARGUMENTS = 8
"""The first column of arguments, after file, sentence, token, word, tag, tree, lemma and roleset."""
_OPENING = re.compile(r"\(([^*()]+)")


def records(folder: FilePath, treebank: Iterable[Syntax]) -> Iterator[dict[str, Any]]:
    """Each sentence's predicates and their arguments, with words counted from 1.

    The folder's `.gold_skel` files have no words, so a sentence is found by its document and its number there, and
    left out unless it has as many tokens in both.
    """
    files = {path.name.removesuffix(_SUFFIX).removesuffix(".xml"): path for path in Path(folder).rglob(f"*{_SUFFIX}")}
    if not files:
        raise FileError(f"expected a folder of {_SUFFIX} files", Place(str(folder)))
    current, tables = None, []
    for sentence in treebank:
        document, _, number = (sentence.id or "").partition("-")[2].rpartition("-")
        if document not in files or not number.isdecimal():
            continue
        if document != current:
            current = document
            tables = [[line.split() for line in block] for _, block in blocks(read_lines(files[document]))]
        for rows in tables[int(number) - 1 : int(number)]:
            if len(rows) == len(sentence.words):
                yield {
                    "sent_id": sentence.id,
                    "predicates": _predicates(rows, Place(str(files[document]), item=number)),
                }


def _predicates(rows: Sequence[list[str]], place: Place) -> list[dict[str, Any]]:
    if len(set(map(len, rows))) > 1 or len(rows[0]) < _ARGUMENTS:
        raise FileError(f"expected the same number of columns on each line, and at least {_ARGUMENTS}", place)
    rolesets = [(token, row[_ARGUMENTS - 1]) for token, row in enumerate(rows, 1) if row[_ARGUMENTS - 1] != "-"]
    columns = list(zip(*rows, strict=True))[_ARGUMENTS:]
    return [
        {"token": token, "roleset": roleset, "args": list(_arguments(column))}
        for (token, roleset), column in zip(rolesets, columns, strict=False)
    ]


def _arguments(column: Sequence[str]) -> Iterator[dict[str, Any]]:
    role, first = None, 0
    for token, cell in enumerate(column, 1):
        if opening := _OPENING.match(cell):
            role, first = opening[1], token
        if cell.endswith(")") and role not in (None, "V"):
            yield {"role": role, "first": first, "last": token}
