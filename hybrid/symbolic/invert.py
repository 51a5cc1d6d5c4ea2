"""Role inversion (Bjerva et al. 2016, section 3.3): one root from which every node is reached, with nothing dropped."""

from __future__ import annotations

from dataclasses import replace

from hybrid.graph import Edge, Graph, Node
from hybrid.inversion import orient, root_candidates
from hybrid.symbolic.translation.draft import SOURCE


def invert(graph: Graph) -> Graph:
    """Turn edges round towards the top. Parts that no edge joins to it become its conjuncts."""
    if not graph.nodes:
        return replace(graph, nodes=(Node(0, "amr-empty", extras=((SOURCE, "empty DRS"),)),), tops=(0,))
    if graph.tops and _reaches_all(graph):
        return graph
    (top, *apart), edges = orient(graph.edges, root_candidates(graph), amr=True)
    nodes = graph.nodes
    if apart:
        ids = [node.id for node in nodes]
        label = nodes[ids.index(top)].label
        if label not in ("and", "multi-sentence"):
            apart.insert(0, top)
            top, label = max(ids) + 1, "and"
            nodes = (*nodes, Node(top, label, extras=((SOURCE, "parts that nothing joins"),)))
        prefix = "op" if label == "and" else "snt"
        roles = [edge.label or "" for edge in edges if edge.source == top] + [
            role for node in nodes if node.id == top for role, _ in node.properties
        ]
        taken = max((int(role[len(prefix) :]) for role in roles if role.removeprefix(prefix).isdecimal()), default=0)
        edges += [Edge(top, part, f"{prefix}{number}") for number, part in enumerate(apart, taken + 1)]
    return replace(graph, nodes=nodes, edges=tuple(edges), tops=(top,))


def _reaches_all(graph: Graph) -> bool:
    """A quick test that most graphs pass: whether following the edges once, in their order, reaches every node."""
    reached = {graph.tops[0]}
    for edge in graph.edges:
        if edge.source in reached:
            reached.add(edge.target)
    return len(graph.tops) == 1 and len(reached) == len(graph.nodes)
