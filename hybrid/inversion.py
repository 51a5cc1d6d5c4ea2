"""Role inversion: turn edges round until every node can be reached from a root."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import lru_cache

from hybrid.graph import Edge, Graph

# AMR roles that end in -of without being the inverse of anything.
_NOT_INVERTED = frozenset({"consist-of", "prep-on-behalf-of", "prep-out-of", "prep-in-front-of", "prep-in-place-of"})


def is_inverted(role: str) -> bool:
    return role.endswith("-of") and role not in _NOT_INVERTED


def inverse(role: str) -> str:
    """The role read from its other end."""
    return role.removesuffix("-of") if is_inverted(role) else f"{role}-of"


def amr_inverse(role: str) -> str:
    """In AMR, `mod` and `domain` are each other's inverse."""
    return "domain" if role == "mod" else "mod" if role == "domain" else inverse(role)


@lru_cache(1024)
def normal_role(role: str) -> str | None:
    """What an AMR role becomes when its edge is turned to the normal direction; None if it is in it already."""
    if role == "mod":
        return "domain"
    return role.removesuffix("-of") if is_inverted(role) else None


def directed(edge: Edge) -> tuple[int, str, int]:
    """Head, role and dependent, with an inverted role turned back."""
    role = edge.label or ""
    return (edge.target, inverse(role), edge.source) if is_inverted(role) else (edge.source, role, edge.target)


def turn(edge: Edge, *, amr: bool) -> Edge:
    role = edge.label or ""
    label = amr_inverse(role) if amr else inverse(role)
    return Edge(edge.target, edge.source, label, edge.attributes, normal_role(label), edge.extras)


def root_candidates(graph: Graph) -> list[int]:
    """Best first: the tops, then the nodes that no edge points at, then any node."""
    targets = {edge.target for edge in graph.edges}
    ids = [node.id for node in graph.nodes]
    return [*graph.tops, *(node for node in ids if node not in targets), *ids]


def orient(edges: Sequence[Edge], candidates: Iterable[int], *, amr: bool) -> tuple[list[int], list[Edge]]:
    """One root for each connected part, the first of `candidates` in it, and the edges, turned where need be.

    An edge is turned only when no node is left that the edges reach as they stand, and none is dropped.
    """
    outgoing, incoming = defaultdict(list), defaultdict(list)
    for index, edge in enumerate(edges):
        outgoing[edge.source].append(edge.target)
        incoming[edge.target].append(index)
    oriented = list(edges)
    roots = []
    reached: set[int] = set()
    turnable: deque[int] = deque()

    def spread(start: int) -> None:
        reached.add(start)
        queue = [start]
        for node in queue:
            turnable.extend(incoming[node])
            for target in outgoing[node]:
                if target not in reached:
                    reached.add(target)
                    queue.append(target)

    for root in candidates:
        if root not in reached:
            roots.append(root)
            spread(root)
            while turnable:
                index = turnable.popleft()
                if edges[index].source not in reached:
                    oriented[index] = turn(edges[index], amr=amr)
                    spread(edges[index].source)
    return roots, oriented
