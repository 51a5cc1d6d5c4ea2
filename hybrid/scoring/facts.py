"""What each metric counts in a graph."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hybrid.errors import LimitError
from hybrid.graph import EDGE_PUNCTUATION, Anchor, Edge, Graph, Value
from hybrid.inversion import is_inverted
from hybrid.partition import reachable

Key = tuple[str, str | None, object]
"""The part of the score, a relation and a value."""
Yield = tuple[Anchor, ...]
"""Runs of characters without white space."""
End = int | Yield | None
"""A node: its position in the graph where the matcher pairs nodes, else the text that it covers."""
Fact = tuple[Key, End, End]
Facts = dict[Fact, None]
"""An ordered set, so that ties in the search fall the same way on every run."""

_MOST_DESCENDANTS = 3_000_000
_SENSE = re.compile(r"-\d\d+$")
_CORE_ROLE = re.compile(r"arg\d+")
_FALSE_BY_DEFAULT = ("remote", "effective", "member")
_WORD = re.compile(r"\S+")
_TRIMMED = EDGE_PUNCTUATION + " \t\n\r\f\v"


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


def unlabelled(facts: Facts) -> Facts:
    blank = {"attributes": "attribute", "relations": "relation"}
    return {((part, blank.get(part, role), value), a, b): None for (part, role, value), a, b in facts}


def without_senses(facts: Facts) -> Facts:
    return {
        ((part, role, _SENSE.sub("", str(value)) if part == "instances" else value), a, b): None
        for (part, role, value), a, b in facts
    }


def reentrancies(facts: Facts) -> Facts:
    """The edges into nodes with several parents, and the concepts at their ends."""
    parents = Counter(b for key, _, b in facts if key[0] == "relations")
    return _with_concepts(facts, [fact for fact in facts if fact[0][0] == "relations" and parents[fact[2]] > 1])


def core_roles(facts: Facts) -> Facts:
    """The ARGn edges, and the concepts at their ends."""
    return _with_concepts(
        facts, [fact for fact in facts if fact[0][0] == "relations" and _CORE_ROLE.fullmatch(fact[0][1] or "")]
    )


def concepts(facts: Facts, having: str = "instance") -> Facts:
    """The bag of concepts, of the nodes that have a given role."""
    nodes = {a for key, a, _ in facts if key[1] == having}
    return _bag(key[2] for key, a, _ in facts if key[0] == "instances" and a in nodes)


def wiki_links(facts: Facts) -> Facts:
    return _bag(key[2] for key, _, _ in facts if key[1] == "wiki")


def mrp(graph: Graph) -> Facts:
    """The six kinds of tuple of the MRP metric. There AMR has neither anchors nor `:wiki`."""
    position = _positions(graph)
    is_amr = graph.framework == "amr"
    facts: Facts = {(("tops", "top", None), position[top], position[top]): None for top in graph.tops}
    for node in graph.nodes:
        index = position[node.id]
        if node.label is not None:
            facts[("labels", "label", node.label.lower()), index, index] = None
        for name, value in node.properties:
            if not (is_amr and name == "wiki"):
                facts[("properties", name.lower(), str(value).lower()), index, index] = None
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
        own = identity[node.id]
        if node.label is not None:
            facts[("names", "label", node.label.lower()), own, own] = None
        for name, value in node.properties:
            facts[("properties", name.lower(), str(value).lower()), own, own] = None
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


def dominated(graph: Graph) -> dict[int, Collection[int]]:
    """Each node's descendants by primary edges."""
    children = defaultdict(list)
    for edge in graph.edges:
        if not edge.is_remote:
            children[edge.source].append(edge.target)
    below: dict[int, Collection[int]] = {}
    room = _MOST_DESCENDANTS
    for node in graph.nodes:
        below[node.id] = reachable(children[node.id], children) if node.id in children else ()
        if (room := room - len(below[node.id])) < 0:
            raise LimitError(
                f"the units are nested too deeply: they have over {_MOST_DESCENDANTS:,} descendants in all"
            )
    return below


def anchors_below(graph: Graph) -> dict[int, list[Anchor]]:
    """A UCCA unit stands for all the words that it dominates."""
    anchors = {node.id: node.anchors for node in graph.nodes}
    return {node: [span for own in (node, *below) for span in anchors[own]] for node, below in dominated(graph).items()}


def text_yield(graph: Graph, anchors: Sequence[Anchor]) -> Yield:
    """Anchors as MRP compares them: touching spans merged, punctuation trimmed from their ends, spaces left out."""
    text = graph.input
    if len(anchors) > 1:
        anchors = _merged(anchors)
    if text is None:
        return tuple(anchors)
    runs: list[Anchor] = []
    for start, end in anchors:
        kept = text[start:end].rstrip(_TRIMMED)
        if kept.isalnum() and start >= 0:
            runs.append((start, start + len(kept)))
        else:
            first = start + len(kept) - len(kept.lstrip(_TRIMMED))
            runs += map(re.Match.span, _WORD.finditer(text, first, start + len(kept)))
    return tuple(runs)


def _merged(anchors: Iterable[Anchor]) -> list[Anchor]:
    merged: list[Anchor] = []
    for start, end in sorted(anchors):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _identities(graph: Graph) -> dict[int, Yield]:
    return {node.id: text_yield(graph, node.anchors) for node in graph.nodes}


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
    label = (edge.label or "").lower()
    if edge.normal is not None:
        return edge.target, edge.source, edge.normal.lower()
    if label == "mod":
        return edge.target, edge.source, "domain"
    if label.endswith("-of") and not label.startswith("prep-"):
        return edge.target, edge.source, label.removesuffix("-of")
    return edge.source, edge.target, label


def _attributes(edge: Edge) -> Iterator[tuple[str, str]]:
    pairs = ((name.lower(), str(value).lower()) for name, value in edge.attributes)
    return (pair for pair in pairs if pair[1] != "false" or pair[0] not in _FALSE_BY_DEFAULT)


def _with_concepts(facts: Facts, edges: list[Fact]) -> Facts:
    nodes = {end for _, *ends in edges for end in ends}
    return dict.fromkeys([*edges, *(fact for fact in facts if fact[0][0] == "instances" and fact[1] in nodes)])


def _bag(values: Iterable[object]) -> Facts:
    return {
        (("bag", str(copy), value), None, None): None
        for value, count in Counter(values).items()
        for copy in range(count)
    }
