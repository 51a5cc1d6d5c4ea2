"""Files of many pictures, made in pieces so that no more than one picture is in memory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from tempfile import TemporaryFile

from hybrid.drawing import html, svg
from hybrid.drawing.pictures import description, heading
from hybrid.drawing.svg import Picture
from hybrid.drs.structure import Drs
from hybrid.graph import Graph

Drawn = tuple[Graph | Drs, Picture]

_GAP = 36
_HOLE = "\0"
"""Stands for markup that comes later. Escaping leaves none in a user's text."""


def page(drawn: Iterable[Drawn], title: str) -> Iterator[str]:
    """The pieces of an HTML page."""
    head, tail = html.page(title, _HOLE).split(_HOLE)
    yield head
    yield from (html.figure(heading(item), picture.document(description(item))) for item, picture in drawn)
    yield tail


def sheet(drawn: Iterable[Drawn], title: str) -> Iterator[str]:
    """The pieces of an SVG. Several pictures stand one below the other, each under its name."""
    rest = iter(drawn)
    first = list(islice(rest, 2))
    if len(first) == 1:
        ((item, picture),) = first
        yield picture.document(description(item))
        return
    # An SVG starts with its size, so the pictures wait on disk until all are measured.
    with TemporaryFile() as spool:
        lengths, outlines = [], []
        for item, picture in chain(first, rest):
            titled = svg.titled(heading(item), picture)
            lengths.append(spool.write(titled.body.encode()))
            outlines.append(titled._replace(body=_HOLE))
        spool.seek(0)
        for between, length in zip(
            svg.stacked(outlines, _GAP).document(title).split(_HOLE), [*lengths, 0], strict=True
        ):
            yield between + spool.read(length).decode()
