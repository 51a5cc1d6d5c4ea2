"""Keeping dev and test sentences out of whatever is learnt."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from hybrid import formats
from hybrid.errors import GraphError, Place
from hybrid.files import read_lines
from hybrid.formats.bundles import is_bundle
from hybrid.graph import Graph

_TEXT_COMMENT = re.compile(r"# ?(?:::snt |text = )(.*)")


def normalised(text: str) -> str:
    """Letters and digits alone, so that case, spacing and punctuation hide no overlap."""
    return re.sub(r"[\W_]+", "", text.casefold())


def held_out(paths: Iterable[Path]) -> set[str]:
    """The normalised sentences of files of graphs or trees."""
    return {normalised(text) for path in paths for text in texts_of(path)}


def tenth(path: Path) -> list[Graph]:
    """The test set of a corpus that has no split of its own."""
    return list(formats.load(path))[9::10]


def texts_of(path: Path) -> list[str]:
    """Comments are the quickest way to a file's sentences, and give those of its broken graphs too."""
    lines = () if is_bundle(path) else read_lines(path)
    texts = [match[1] for match in map(_TEXT_COMMENT.match, lines) if match]
    if texts := texts or [graph.input for graph in formats.load(path) if graph.input]:
        return texts
    raise GraphError("the file gives no sentence to hold out", Place(str(path)))
