"""Making each UCCA unit of one kind: a scene, a phrase around a centre, or a linkage of scenes.

The tables choose each word's category alone, so a unit may come out with a participant beside a centre, or with two
processes. The guidelines allow neither, and the `ucca` package's validator reports them.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from hybrid.graph import Edge, Graph

Children = dict[int, list[str]]
"""A unit's children, each with its categories."""

_MAIN = frozenset("PS")
_HOLD_NO_SCENE = frozenset("PSDTQLNF")
# What a category becomes in each kind of unit that does not allow it.
_IN_SCENE = {"P": "A", "S": "D", "C": "A", "E": "D", "Q": "D", "N": "F", "L": "F"}
_IN_PHRASE = {"P": "C", "S": "E", "A": "E", "T": "E", "D": "E", "G": "E", "L": "N", "H": "C"}
_BESIDE_CONNECTOR = {"E": "C", "Q": "C"}
_IN_LINKAGE = {"N": "L", "R": "L", **dict.fromkeys("PSADTCEQG", "H")}


def with_sound_units(graph: Graph) -> Graph:
    """The graph with other categories where a unit mixes kinds, and without the units that repeat their parent's."""
    tree: dict[int, Children] = defaultdict(lambda: defaultdict(list))
    for edge in graph.edges:
        if not edge.is_remote:
            tree[edge.source][edge.target].append(edge.label or "")
    edges = []
    scenes: dict[int, int] = {}  # each scene, and each unit that a scene absorbed, with that scene
    units: list[tuple[int, list[str]]] = [(top, []) for top in graph.tops]
    for unit, own in units:
        if children := tree.get(unit):
            merged = _absorb(children, tree)
            if _mend(children, own):
                scenes |= dict.fromkeys([unit, *merged], unit)
            units += children.items()
            edges += [Edge(unit, child, label) for child, labels in children.items() for label in labels]
    kept = dict(units)
    for edge in graph.edges:
        source = scenes.get(edge.source, edge.source)
        # Only a scene has participants and times.
        is_allowed = source in scenes or (source in kept and edge.label not in ("A", "T"))
        if edge.is_remote and is_allowed and edge.target in kept and edge.target not in tree[source]:
            edges.append(edge._replace(source=source))
    return replace(
        graph, nodes=tuple([node for node in graph.nodes if node.id in kept]), edges=tuple(sorted(set(edges)))
    )


def _categories(children: Children) -> set[str]:
    return set().union(*children.values())


def _absorb(children: Children, tree: dict[int, Children]) -> list[int]:
    """Put a child's own children in its place, if it is a scene of scenes or a main relation with one of its own."""
    absorbed, pending = [], list(children)
    for child in pending:
        is_main = _MAIN.issuperset(children[child])
        repeated = {"H"} if children[child] == ["H"] else _MAIN if is_main else frozenset()
        if child in tree and repeated & _categories(tree[child]):
            del children[child]
            children |= tree[child]
            pending += tree[child]
            absorbed.append(child)
    return absorbed


def _mend(children: Children, own: list[str]) -> bool:
    """Change the categories of a unit's children, given its own, and say whether it is a scene."""
    present, may_be_scene = _categories(children), _HOLD_NO_SCENE.isdisjoint(own)
    if not own or ("H" in present and may_be_scene):
        _change(children, _IN_LINKAGE)
        return False
    needs_scene = present & {*_MAIN, "A", "T"} and ("H" in own or present.isdisjoint("CE"))
    if may_be_scene and (needs_scene or (present & _MAIN and "C" not in present)):
        # Without any of these, the main relation is implicit, as in *thanks to you*.
        _change(children, _IN_SCENE, _head(children, "PSCE"), "P")
        return True
    if present - {"C", "D", "F", "R", "U"} or not may_be_scene:
        _change(children, _IN_PHRASE, _head(children, "CPSHEDQATG"), "C")
    if "N" in _categories(children):
        _change(children, _BESIDE_CONNECTOR)
    return False


def _head(children: Children, likeliest: str) -> int | None:
    return next((child for category in likeliest for child, own in children.items() if category in own), None)


def _change(children: Children, changes: dict[str, str], head: int | None = None, category: str = "") -> None:
    """The `head` gets the `category`, unless it is a main relation and may stay one."""
    for child, own in children.items():
        if child != head:
            children[child] = [changes.get(each, each) for each in own]
        elif category not in _MAIN or _MAIN.isdisjoint(own):
            children[child] = [category]
