"""What the readers share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from hybrid.errors import GraphError, HybridError, Place
from hybrid.graph import Graph
from hybrid.limits import Block, check_size

T = TypeVar("T")

Scan = Iterator[tuple[Place, Graph | HybridError]]
"""Each graph with its place, or the error in its stead."""


class Row(NamedTuple):
    line: int
    """Counted from the start of its block."""
    cells: list[str]

    def error(self, cause: str) -> GraphError:
        return GraphError(cause, Place(line=self.line))


def attempt(place: Place, read: Callable[..., T], *arguments: object) -> tuple[Place, T | HybridError]:
    try:
        return place, read(*arguments)
    except HybridError as error:
        return place, error.within(place)


def only_graph(scan: Callable[[Iterable[str]], Scan], text: str) -> Graph:
    graphs = []
    for _, result in scan(text.removeprefix("\ufeff").replace("\r\n", "\n").split("\n")):
        if isinstance(result, HybridError):
            raise result
        graphs.append(result)
    if len(graphs) != 1:
        raise GraphError(f"expected one graph, found {len(graphs)}")
    return graphs[0]


def blocks(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each run of lines between blank ones, with the number of its first line."""
    block: Block[str] = Block()
    start = 1
    for number, line in enumerate(map(str.strip, lines), 1):
        if line:
            block.append(line)
            continue
        if block:
            yield start, block
            block = Block()
        start = number + 1
    if block:
        yield start, block


def rows_of(block: list[str]) -> list[Row]:
    """The lines of a block that are no comments, cut at tabs."""
    check_size("".join(block))
    return [Row(number, line.split("\t")) for number, line in enumerate(block, 1) if line[0] != "#"]
