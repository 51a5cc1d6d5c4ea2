"""What is to be drawn of a graph: its nodes as lines of text, and its edges, merged with those of its gold graph."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from typing import Literal, NamedTuple

from hybrid.drawing.svg import shortened
from hybrid.graph import FLAVORS, Anchor, Edge, Graph, Node
from hybrid.scoring.facts import SmatchOptions, normal_edge
from hybrid.scoring.metrics import score_item
from hybrid.scoring.yields import anchors_below, text_yield

Mark = Literal["", "wrong", "missing"]
Kind = Literal["top", "label", "property", "words"]

_KINDS = ("top", "label", "property", "words")
_LONGEST_LABEL = 40
_LONGEST_WORDS = 20


class Line(NamedTuple):
    kind: Kind
    text: str
    mark: Mark = ""


class Vertex(NamedTuple):
    id: int | None
    """Its node in the graph; None if only the gold has it."""
    lines: tuple[Line, ...]
    anchors: tuple[Anchor, ...]
    mark: Mark = ""


class Arrow(NamedTuple):
    """Its ends are positions among the vertices."""

    source: int
    target: int
    label: str
    is_remote: bool
    mark: Mark
    edge: int | None
    """Its position among the graph's edges; None if only the gold has it."""


class Figure(NamedTuple):
    text: str
    vertices: list[Vertex]
    arrows: list[Arrow]

    @property
    def is_marked(self) -> bool:
        lines = [line for vertex in self.vertices for line in vertex.lines]
        return any(part.mark for parts in (self.vertices, self.arrows, lines) for part in parts)


def figure(graph: Graph, gold: Graph | None = None) -> Figure:
    """Without gold, the graph is its own gold, and nothing is marked."""
    partner = {node.id: node.id for node in graph.nodes} if gold is None else _pairing(gold, graph)
    gold = gold or graph
    gold_nodes = {node.id: node for node in gold.nodes}
    expected = {ours: _lines(gold, gold_nodes[theirs]) for theirs, ours in partner.items()}

    vertices: list[Vertex] = []
    position = {}
    for node, anchors in _with_anchors(graph):
        position[node.id] = len(vertices)
        lines = _merged(_lines(graph, node), expected.get(node.id, {}))
        vertices.append(Vertex(node.id, lines, anchors, "" if node.id in expected else "wrong"))
    gold_position = {theirs: position[ours] for theirs, ours in partner.items()}
    for node, anchors in _with_anchors(gold):
        if node.id not in partner:
            gold_position[node.id] = len(vertices)
            vertices.append(Vertex(None, _merged({}, _lines(gold, node)), anchors, "missing"))

    wanted = {_edge_key(edge, gold_position): edge for edge in gold.edges}
    keys = [_edge_key(edge, position) for edge in graph.edges]
    arrows = [
        _arrow(edge, position, "" if key in wanted else "wrong", index)
        for index, (key, edge) in enumerate(zip(keys, graph.edges, strict=True))
    ]
    found = set(keys)
    arrows += [_arrow(edge, gold_position, "missing", None) for key, edge in wanted.items() if key not in found]
    for loop in (arrow for arrow in arrows if arrow.source == arrow.target):
        vertex = vertices[loop.source]
        line = Line("property", f"{loop.label} itself", loop.mark)
        vertices[loop.source] = vertex._replace(lines=(*vertex.lines, line))
    return Figure(graph.input or gold.input or "", vertices, [edge for edge in arrows if edge.source != edge.target])


def _pairing(gold: Graph, graph: Graph) -> dict[int, int]:
    """From gold nodes to the graph's, as the scorer pairs them."""
    if FLAVORS.get(gold.framework) == 0 and all(node.anchors for node in (*gold.nodes, *graph.nodes)):
        free = {text_yield(graph, node.anchors) or node.anchors: node.id for node in graph.nodes}
        keys = {node.id: text_yield(gold, node.anchors) or node.anchors for node in gold.nodes}
        return {node: free.pop(key) for node, key in keys.items() if key in free}
    pairs = score_item(gold, graph, "smatch" if gold.framework == "amr" else "mrp", SmatchOptions()).pairing
    # The matcher also pairs leftovers that have nothing in common.
    nodes = {node.id: node for node in graph.nodes}
    found = {_edge_key(edge, {node: node for node in nodes}) for edge in graph.edges}
    paired = (edge for edge in gold.edges if edge.source in pairs and edge.target in pairs)
    alike = {end for edge in paired if _edge_key(edge, pairs) in found for end in edge[:2]}
    for node in gold.nodes:
        if node.id in pairs and _lines(gold, node).keys() & _lines(graph, nodes[pairs[node.id]]).keys() - {None}:
            alike.add(node.id)
    return {theirs: ours for theirs, ours in pairs.items() if theirs in alike}


def _with_anchors(graph: Graph) -> Iterator[tuple[Node, tuple[Anchor, ...]]]:
    nodes = {node.id: node for node in graph.nodes}
    below = anchors_below(graph) if graph.framework == "ucca" else {}
    return ((node, tuple(sorted(set(below.get(node.id, node.anchors))))) for node in nodes.values())


def _lines(graph: Graph, node: Node) -> dict[Hashable, Line]:
    """By the fact that each states. AMR's anchors are not scored, so their key is None."""
    lines: dict[Hashable, Line] = {"top": Line("top", "top")} if node.id in graph.tops else {}
    if node.label is not None:
        lines["label", node.label.lower()] = Line("label", shortened(node.label, _LONGEST_LABEL))
    is_bilexical = FLAVORS.get(graph.framework) == 0
    for name, value in node.properties:
        shown = str(value) if is_bilexical else f"{name} {value}"
        lines["property", name.lower(), str(value).lower()] = Line("property", shortened(shown, _LONGEST_LABEL))
    if node.anchors and not is_bilexical:
        words = " ".join((graph.input or "")[start:end] or f"{start}:{end}" for start, end in sorted(node.anchors))
        key = None if graph.framework == "amr" else text_yield(graph, node.anchors)
        is_leaf = node.label is None
        lines[key] = Line("label", shortened(words, _LONGEST_LABEL)) if is_leaf else Line("words", _ends(words))
    return lines


def _ends(words: str) -> str:
    parts = words.split()
    is_long = len(words) > _LONGEST_WORDS and len(parts) > 2
    return shortened(f"{parts[0]} … {parts[-1]}" if is_long else words, _LONGEST_WORDS + 6)


def _merged(ours: Mapping[Hashable, Line], gold: Mapping[Hashable, Line]) -> tuple[Line, ...]:
    lines = [line if key in gold or key is None else line._replace(mark="wrong") for key, line in ours.items()]
    lines += [line._replace(mark="missing") for key, line in gold.items() if key not in ours and key is not None]
    return tuple(sorted(lines, key=lambda line: _KINDS.index(line.kind)))


def _edge_key(edge: Edge, position: Mapping[int, int]) -> Hashable:
    source, target, label = normal_edge(edge)
    return position[source], position[target], label, edge.is_remote


def _arrow(edge: Edge, position: Mapping[int, int], mark: Mark, index: int | None) -> Arrow:
    label = shortened(edge.label or "", _LONGEST_LABEL) + "*" * edge.is_remote
    return Arrow(position[edge.source], position[edge.target], label, edge.is_remote, mark, index)
