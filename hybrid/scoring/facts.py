"""What each metric counts in a graph."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hybrid.graph import Edge, Graph, Node, Value
from hybrid.inversion import is_inverted
from hybrid.scoring.yields import Yield, anchors_below, text_yield

Key = tuple[str, str | None, object]
"""The part of the score, a relation and a value."""
End = int | Yield | None
"""A node: its position in the graph where the matcher pairs nodes, else the text that it covers."""
Fact = tuple[Key, End, End]
Facts = dict[Fact, None]
"""An ordered set, so that ties in the search fall the same way on every run."""

_FALSE_BY_DEFAULT = ("remote", "effective", "member")


class SmatchOptions(NamedTuple):
    wiki: bool = True
    top_concept: bool = False


def smatch(graph: Graph, options: SmatchOptions) -> Facts:
    position = _positions(graph)
    facts: Facts = {}
    for node, label, properties, anchors, _ in graph.nodes:
        index = position[node]
        facts[("instances", "instance", _constant(label)), index, index] = None
        for name, value in properties:
            role, inverted = _smatch_role(name)
            if options.wiki or role != "wiki":
                facts[("attributes", f"{role}-of" if inverted else role, _constant(value)), index, index] = None
        if anchors and graph.framework != "amr":
            facts[("attributes", "anchor", text_yield(graph, anchors)), index, index] = None
    for top in graph.tops:
        concept = _constant(graph.nodes[position[top]].label) if options.top_concept else None
        facts[("tops", "top", concept), position[top], position[top]] = None
    for edge in graph.edges:
        role, inverted = _smatch_role(edge.label or "")
        source, target = (edge.target, edge.source) if inverted else (edge.source, edge.target)
        facts[("relations", role, None), position[source], position[target]] = None
    return facts


def mrp(graph: Graph) -> Facts:
    """The six kinds of tuple of the MRP metric. There AMR has neither anchors nor `:wiki`."""
    position = _positions(graph)
    is_amr = graph.framework == "amr"
    facts: Facts = {(("tops", "top", None), position[top], position[top]): None for top in graph.tops}
    for node in graph.nodes:
        index = position[node.id]
        _add_node(facts, "labels", node, index, wiki=not is_amr)
        if node.anchors and not is_amr:
            facts[("anchors", "anchor", text_yield(graph, node.anchors)), index, index] = None
    for edge in graph.edges:
        source, target, label = normal_edge(edge)
        facts[("edges", label, None), position[source], position[target]] = None
        for name, value in _attributes(edge) if edge.attributes else ():
            facts[("attributes", f"{label} {name}", value), position[source], position[target]] = None
    return facts


def edm(graph: Graph) -> Facts:
    """Elementary Dependency Match (Dridan and Oepen 2011): a node is known by its anchor."""
    identity = _identities(graph)
    facts: Facts = {(("tops", "top", None), identity[top], identity[top]): None for top in graph.tops}
    for node in graph.nodes:
        _add_node(facts, "names", node, identity[node.id])
    for source, target, label in map(normal_edge, graph.edges):
        facts[("arguments", label, None), identity[source], identity[target]] = None
    return facts


def sdp(graph: Graph) -> Facts:
    """Semantic dependencies, a top counting as one (Oepen et al. 2014)."""
    identity = _identities(graph)
    edges = [(identity[source], identity[target], label) for source, target, label in map(normal_edge, graph.edges)]
    facts: Facts = {}
    for source, target, label in [*edges, *((None, identity[top], "top") for top in graph.tops)]:
        facts[("labelled", label, None), source, target] = facts[("unlabelled", None, None), source, target] = None
    return facts


def ucca(graph: Graph) -> Facts:
    """Edges, each known by the text under its two ends."""
    covered = {node: text_yield(graph, anchors) for node, anchors in anchors_below(graph).items()}
    facts: Facts = {}
    for edge in graph.edges:
        kind, ends = "remote" if edge.is_remote else "primary", (covered[edge.source], covered[edge.target])
        facts[(kind, (edge.label or "").lower(), None), *ends] = facts[(f"unlabelled {kind}", None, None), *ends] = None
    return facts


def _add_node(facts: Facts, part: str, node: Node, end: End, *, wiki: bool = True) -> None:
    """Its label, under the `part`, and its properties."""
    if node.label is not None:
        facts[(part, "label", node.label.lower()), end, end] = None
    for name, value in node.properties:
        if wiki or name != "wiki":
            facts[("properties", name.lower(), str(value).lower()), end, end] = None


def _identities(graph: Graph) -> dict[int, Yield]:
    yields = {anchors: text_yield(graph, anchors) for anchors in {node.anchors for node in graph.nodes}}
    return {node.id: yields[node.anchors] for node in graph.nodes}


def _positions(graph: Graph) -> dict[int, int]:
    return {node.id: index for index, node in enumerate(graph.nodes)}


def _constant(value: Value) -> str:
    return "" if value is None else str(value).lower().rstrip("_")


@lru_cache(maxsize=1024)
def _smatch_role(role: str) -> tuple[str, bool]:
    """The role in its normal direction, and whether that is against the written one."""
    role, inverted = role.lower(), False
    while is_inverted(role):
        role, inverted = role.removesuffix("-of"), not inverted
    return ("domain", not inverted) if role == "mod" else (role, inverted)


def normal_edge(edge: Edge) -> tuple[int, int, str]:
    """mtool's inversion, which holds in every framework and, unlike Smatch's, turns `consist-of` too."""
    source, target, label, _, normal, _ = edge
    if normal is not None:
        return target, source, normal.lower()
    label = (label or "").lower()
    if label == "mod":
        return target, source, "domain"
    if label.endswith("-of") and not label.startswith("prep-"):
        return target, source, label.removesuffix("-of")
    return source, target, label


def _attributes(edge: Edge) -> Iterator[tuple[str, str]]:
    pairs = ((name.lower(), str(value).lower()) for name, value in edge.attributes)
    return (pair for pair in pairs if pair[1] != "false" or pair[0] not in _FALSE_BY_DEFAULT)
