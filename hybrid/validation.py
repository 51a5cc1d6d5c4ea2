"""What makes a graph valid in its framework."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from hybrid.errors import UsageError
from hybrid.graph import FLAVORS, Edge, Graph
from hybrid.partition import Partition
from hybrid.roles import DM_UNIQUE_ROLES, EDS_UNIQUE_ROLES, UCCA_CATEGORIES, is_amr_role

_DATE = re.compile(r"\d{4}-\d\d-\d\d( \(\d\d:\d\d\))?")


class Fault(NamedTuple):
    where: str
    """`graph`, a node or an edge. A graph read from PENMAN names its nodes by their variables."""
    cause: str

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


_Finding = tuple[int | Edge | None, str]


def validate(graph: Graph) -> list[Fault]:
    """The graph's faults; none if it is valid.

    >>> from hybrid import Graph, Node
    >>> print(*validate(Graph("amr", (Node(0, "cat"), Node(1, "dog")), tops=(0,))))
    node 1: is not connected to the top
    """
    if not isinstance(graph, Graph):
        raise UsageError(f"expected a hybrid Graph, not {type(graph).__name__}")
    if graph.framework not in FLAVORS:
        return [Fault("graph", UsageError.unknown("framework", graph.framework, FLAVORS).cause)]
    # The other rules take for granted that every node named exists.
    findings = list(_references(graph)) or [
        finding for rule in (_header, _anchors, _no_repeats, *_RULES[graph.framework]) for finding in rule(graph)
    ]
    nodes = graph.layout.nodes() if graph.layout and findings else ()
    variables = dict(enumerate(dict.fromkeys(variable for variable, _ in nodes)))
    return [Fault(_name(subject, variables), cause) for subject, cause in findings]


def _name(subject: int | Edge | None, variables: Mapping[int, str]) -> str:
    if isinstance(subject, Edge):
        source, target = (variables.get(end, end) for end in subject[:2])
        return f"edge {source} -{subject.label or ''}-> {target}"
    return "graph" if subject is None else f"node {variables.get(subject, subject)}"


def _references(graph: Graph) -> Iterator[_Finding]:
    ids = Counter(node.id for node in graph.nodes)
    yield from ((node, "its id is repeated") for node, count in ids.items() if count > 1)
    yield from ((None, f"the top {top} is not a node") for top in graph.tops if top not in ids)
    for edge in graph.edges:
        if edge.source not in ids or edge.target not in ids:
            yield edge, "one of its ends is not a node"


def _header(graph: Graph) -> Iterator[_Finding]:
    flavor = FLAVORS[graph.framework]
    if graph.extras.get("flavor", flavor) != flavor:
        yield None, f"the flavor of {graph.framework} is {flavor}, not {graph.extras['flavor']}"
    if graph.time is not None and not _DATE.fullmatch(graph.time):
        yield None, f"the time {graph.time!r} is not YYYY-MM-DD"
    if graph.input is None and not graph.textless and flavor < FLAVORS["amr"] and graph.nodes:
        yield None, "has no input for its anchors to point into"


def _anchors(graph: Graph) -> Iterator[_Finding]:
    for node in graph.nodes:
        for start, end in node.anchors:
            if not 0 <= start < end:
                yield node.id, f"the anchor {start}:{end} covers no text"
            elif graph.input is not None and end > len(graph.input):
                yield node.id, f"the anchor {start}:{end} runs past the input's {len(graph.input)} characters"


def _no_repeats(graph: Graph) -> Iterator[_Finding]:
    for edge, count in Counter([edge._replace(extras=()) if edge.extras else edge for edge in graph.edges]).items():
        if not edge.label:
            yield edge, "has no label"
        if count > 1:
            yield edge, "is repeated"


def _labelled(graph: Graph) -> Iterator[_Finding]:
    return ((node.id, "has no label") for node in graph.nodes if not node.label)


def _anchored(graph: Graph) -> Iterator[_Finding]:
    return ((node.id, "has no anchor") for node in graph.nodes if not node.anchors)


def _no_loops(graph: Graph) -> Iterator[_Finding]:
    return ((edge, "joins a node to itself") for edge in graph.edges if edge.source == edge.target)


def _separate_words(graph: Graph) -> Iterator[_Finding]:
    anchors = sorted((anchor, node.id) for node in graph.nodes for anchor in node.anchors)
    for ((_, end), earlier), ((start, _), node) in pairwise(anchors):
        if start < end and node != earlier:
            yield node, f"its anchor overlaps that of node {earlier}"


def _at_most_one_top(graph: Graph) -> Iterator[_Finding]:
    if len(graph.tops) > 1:
        yield None, f"has {len(graph.tops)} tops, but {graph.framework} allows one"


def _one_top(graph: Graph) -> Iterator[_Finding]:
    yield from _at_most_one_top(graph)
    if graph.nodes and not graph.tops:
        yield None, "has no top"


def _unique(roles: frozenset[str]) -> Callable[[Graph], Iterator[_Finding]]:
    def rule(graph: Graph) -> Iterator[_Finding]:
        counts = Counter((edge.source, edge.label) for edge in graph.edges if edge.label in roles)
        return ((node, f"has {count} {role} edges") for (node, role), count in counts.items() if count > 1)

    return rule


def _connected(graph: Graph) -> Iterator[_Finding]:
    parts = Partition((edge.source, edge.target) for edge in graph.edges)
    for node in graph.nodes if graph.tops else ():
        if parts.join(graph.tops[0], node.id):
            yield node.id, "is not connected to the top"


def _amr_roles(graph: Graph) -> Iterator[_Finding]:
    yield from (
        (edge, "its label is not an AMR role") for edge in graph.edges if edge.label and not is_amr_role(edge.label)
    )
    yield from (
        (node.id, f":{role} is not an AMR role")
        for node in graph.nodes
        for role, _ in node.properties
        if not is_amr_role(role)
    )


def _ucca_units(graph: Graph) -> Iterator[_Finding]:
    parents = defaultdict(set)
    for edge in graph.edges:
        if edge.label and edge.label not in UCCA_CATEGORIES:
            yield edge, "its label is not a UCCA category"
        if not edge.is_remote:
            parents[edge.target].add(edge.source)
    governors = {edge.source for edge in graph.edges}
    for node in graph.nodes:
        if node.label is not None:
            yield node.id, "has a label, which UCCA units do not"
        if len(parents[node.id]) != (node.id not in graph.tops):
            yield node.id, f"has {len(parents[node.id])} primary parents; the top has none, and any other unit one"
        if not node.anchors and node.id not in governors and ("implicit", True) not in node.properties:
            yield node.id, "has neither words nor children"
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        yield error.args[1][0], "lies on a cycle of primary edges"


_BILEXICAL = (_labelled, _anchored, _separate_words, _no_loops)
_RULES: dict[str, tuple[Callable[[Graph], Iterator[_Finding]], ...]] = {
    "dm": (*_BILEXICAL, _at_most_one_top, _unique(DM_UNIQUE_ROLES)),
    "psd": _BILEXICAL,
    "eds": (_labelled, _anchored, _one_top, _unique(EDS_UNIQUE_ROLES)),
    "ucca": (_one_top, _no_loops, _ucca_units),
    "amr": (_labelled, _one_top, _connected, _amr_roles),
}
