"""Keeping dev and test sentences out of whatever is learnt."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from hybrid import formats
from hybrid.files import read_lines
from hybrid.graph import Graph

_TEXT_COMMENT = re.compile(r"# ?(?:::snt |text = )(.*)")


def normalised(text: str) -> str:
    """Letters and digits alone, so that case, spacing and punctuation hide no overlap."""
    return re.sub(r"[\W_]+", "", text.casefold())


def held_out(paths: Iterable[Path]) -> set[str]:
    """The normalised sentences of MRP, PENMAN and CoNLL-U files."""
    return {normalised(text) for path in paths for text in texts_of(path)}


def tenth(path: Path) -> list[Graph]:
    """The test set of a corpus that has no split of its own."""
    return list(formats.load(path))[9::10]


def texts_of(path: Path) -> Iterator[str]:
    if ".mrp" in path.suffixes:
        return (graph.input or "" for graph in formats.load(path))
    return (match[1] for match in map(_TEXT_COMMENT.match, read_lines(path)) if match)
