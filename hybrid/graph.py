"""One graph type for DM, PSD, EDS, UCCA and AMR, after the MRP interchange format (Oepen et al. 2019)."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import penman

Value = str | int | float | bool | None
Properties = tuple[tuple[str, Value], ...]
"""Pairs, not a mapping: an AMR node may have the same property twice."""
Anchor = tuple[int, int]
"""Character offsets into the graph's input, the end excluded."""
Extras = tuple[tuple[str, Any], ...]
"""MRP fields that the library keeps but does not interpret."""

FLAVORS = {"dm": 0, "psd": 0, "eds": 1, "ucca": 1, "amr": 2}
EDGE_PUNCTUATION = ".?!;,:\"'“”‘’()[]{}"
"""The marks at either end of an anchor that do not count as part of it."""


class Node(NamedTuple):
    id: int
    label: str | None = None
    properties: Properties = ()
    anchors: tuple[Anchor, ...] = ()
    extras: Extras = ()


class Edge(NamedTuple):
    """An edge as written. An inverted AMR edge has in `normal` the label that it takes once turned round."""

    source: int
    target: int
    label: str | None = None
    attributes: Properties = ()
    normal: str | None = None
    extras: Extras = ()

    @property
    def is_remote(self) -> bool:
        return any(name == "remote" and str(value).lower() == "true" for name, value in self.attributes)


@dataclass(frozen=True, repr=False)
class Graph:
    """An immutable meaning graph.

    >>> print(Graph("amr", (Node(0, "sleep-01"), Node(1, "cat")), (Edge(0, 1, "ARG0"),), tops=(0,)))
    (s / sleep-01
        :ARG0 (c / cat))
    """

    framework: str
    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()
    tops: tuple[int, ...] = ()
    id: str | None = None
    input: str | None = None
    time: str | None = None
    extras: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Further MRP fields or PENMAN metadata."""
    layout: penman.Tree | None = field(default=None, init=False, compare=False)
    """The PENMAN tree that the graph was read from: its variables, order, quoting and alignments."""

    # The formats import this module, so the methods that call on them import late.

    def to_mrp(self) -> dict[str, Any]:
        """The graph as a dictionary in the MRP interchange format."""
        from hybrid.formats import mrp

        return mrp.to_dict(self)

    def to_penman(self) -> penman.Graph:
        """The graph as a `penman.Graph`."""
        from hybrid.formats import penman

        return penman.to_penman(self)

    def __str__(self) -> str:
        from hybrid.formats import penman

        return penman.encode(self, metadata=False)

    def __repr__(self) -> str:
        name = "" if self.id is None else f" {self.id!r}"
        return f"<Graph {self.framework}{name}: {len(self.nodes)} nodes, {len(self.edges)} edges>"
