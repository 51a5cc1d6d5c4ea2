"""Graph formats. Each module has `decode` and `encode` for one graph, and `scan` for a stream of lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, starmap
from typing import IO

from hybrid.errors import GraphError, HybridError, OnError, Place, UsageError
from hybrid.files import FilePath, display_name, read_lines
from hybrid.formats import mrp, penman
from hybrid.graph import Graph
from hybrid.streams import successes

FORMATS = ("mrp", "penman")


def scan(path: FilePath, *, encoding: str = "utf-8") -> Iterator[tuple[Place, Graph | HybridError]]:
    """Each graph of an MRP or PENMAN file with its place, or the error in its stead."""
    lines, name = read_lines(path, encoding), display_name(path)
    head = []
    for line in lines:
        head.append(line)
        if line.strip() and not line.lstrip().startswith("#"):
            if line.lstrip()[0] in "{(":
                yield from (mrp if line.lstrip()[0] == "{" else penman).scan(chain(head, lines), name)
                return
            cause = f"expected MRP (a line starting with '{{') or PENMAN ('('), found {line.strip()[:30]!r}"
            raise GraphError(cause, Place(name, len(head)))


def load(path: FilePath, *, encoding: str = "utf-8", on_error: OnError | None = None) -> Iterator[Graph]:
    """The graphs of an MRP or PENMAN file.

    The error of a bad graph goes to `on_error` or, without one, is raised after the last graph.
    """
    return successes((result for _, result in scan(path, encoding=encoding)), on_error)


def dump(graphs: Iterable[Graph], file: IO[str], format: str = "mrp", *, on_error: OnError | None = None) -> None:
    """Write graphs to an open file. MRP needs ids, so there a graph without one gets its position, from 1."""
    if format not in FORMATS:
        raise UsageError.unknown("format", format, FORMATS)

    def encode(number: int, graph: Graph) -> str | HybridError:
        if format == "mrp":
            return mrp.encode(replace(graph, id=str(number)) if graph.id is None else graph)
        try:
            return "\n" * (number > 1) + penman.encode(graph)
        except HybridError as error:
            return error

    for text in successes(starmap(encode, enumerate(graphs, 1)), on_error):
        file.write(text + "\n")
