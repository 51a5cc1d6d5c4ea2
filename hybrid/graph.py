"""One graph type for DM, PSD, EDS, UCCA and AMR, after the MRP interchange format (Oepen et al. 2019)."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import networkx
    import penman

    from hybrid.syntax import Syntax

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
REMOTE: Properties = (("remote", True),)
"""The attributes of a remote edge in UCCA."""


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
        return bool(self.attributes) and any(
            name == "remote" and str(value).lower() == "true" for name, value in self.attributes
        )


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
    syntax: Syntax | None = field(default=None, compare=False)
    """The words of `input`, with their tags and tree, where the graph came with them."""
    textless: bool = field(default=False, compare=False)
    """Whether its file held no running text, so that `input` is missing or was spelt from tokens."""
    layout: penman.Tree | None = field(default=None, init=False, compare=False)
    """The PENMAN tree that the graph was read from: its variables, order, quoting and alignments."""

    @property
    def offset(self) -> int | None:
        """Where `input` starts in its document."""
        offset = self.extras.get("offset")
        return offset if type(offset) is int else None

    # The formats import this module, so the methods that call on them import late.

    def to_mrp(self, *, alignments: bool = False) -> dict[str, Any]:
        """The graph as a dictionary in the MRP interchange format, where AMR has anchors only with `alignments`."""
        from hybrid.formats import mrp

        return mrp.to_dict(self, alignments=alignments)

    def to_penman(self) -> penman.Graph:
        """The graph as a `penman.Graph`."""
        from hybrid.formats import penman

        return penman.to_penman(self)

    def to_networkx(self) -> networkx.MultiDiGraph[int]:
        """The graph as a `networkx.MultiDiGraph` over the nodes' ids.

        >>> graph = Graph("amr", (Node(0, "sleep-01"), Node(1, "cat")), (Edge(0, 1, "ARG0"),), (0,)).to_networkx()
        >>> graph.nodes[0], list(graph.edges(data="label"))
        ({'label': 'sleep-01', 'properties': (), 'anchors': (), 'top': True}, [(0, 1, 'ARG0')])
        """
        import networkx

        graph: networkx.MultiDiGraph[int] = networkx.MultiDiGraph()
        graph.graph.update(self.extras, framework=self.framework, id=self.id, input=self.input)
        for id, label, properties, anchors, _ in self.nodes:
            graph.add_node(id, label=label, properties=properties, anchors=anchors, top=id in self.tops)
        graph.add_edges_from((edge.source, edge.target, dict(edge.attributes, label=edge.label)) for edge in self.edges)
        return graph

    def _repr_svg_(self) -> str:
        from hybrid.drawing import to_svg

        return to_svg(self)

    def __str__(self) -> str:
        from hybrid.formats import penman

        return penman.show(self)

    def __repr__(self) -> str:
        name = "" if self.id is None else f" {self.id!r}"
        return f"<Graph {self.framework}{name}: {len(self.nodes)} nodes, {len(self.edges)} edges>"


def without_wiki(graph: Graph) -> Graph:
    """A graph that has no `:wiki` comes back as it is, with its PENMAN layout."""
    nodes = tuple(
        node._replace(properties=tuple(pair for pair in node.properties if pair[0] != "wiki")) for node in graph.nodes
    )
    return graph if nodes == graph.nodes else replace(graph, nodes=nodes)
