"""MRP JSON Lines: one graph a line."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import Any

from hybrid.errors import GraphError, HybridError, Place
from hybrid.graph import FLAVORS, Anchor, Edge, Extras, Graph, Node, Properties

# mtool skips a graph without a date; a fixed one keeps the output repeatable.
_UNDATED = "1970-01-01"
_GRAPH_FIELDS = frozenset({"id", "framework", "time", "input", "tops", "nodes", "edges"})
_NODE_FIELDS = frozenset({"id", "label", "properties", "values", "anchors"})
_EDGE_FIELDS = frozenset({"source", "target", "label", "normal", "attributes", "values"})
_KINDS = {str: "a string", int: "an integer", list: "a list"}


def decode(text: str) -> Graph:
    """Read one line."""
    try:
        return from_dict(json.loads(text))
    except json.JSONDecodeError as error:
        raise GraphError(f"not JSON: {error.msg}", Place(line=error.lineno, column=error.colno)) from None
    except RecursionError:
        raise GraphError("the JSON is nested too deeply") from None


def encode(graph: Graph) -> str:
    """Write one line, without its line break."""
    line = json.dumps(to_dict(graph), ensure_ascii=False)
    # Legal in JSON, but `str.splitlines` and some editors end a line at them.
    return line.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029").replace("\x85", r"\u0085")


def scan(lines: Iterable[str], file: str | None = None) -> Iterator[tuple[Place, Graph | HybridError]]:
    """Each graph with its place, or the error in its stead."""
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                graph = decode(line.rstrip())
                yield Place(file, number, item=graph.id), graph
            except GraphError as error:
                yield error.within(Place(file, number)).place, error


def from_dict(record: Any) -> Graph:
    """Make a graph of a decoded MRP object."""
    name = record.get("id") if isinstance(record, dict) else None
    name = None if name in (None, "") else str(name)
    try:
        graph = Graph(
            framework=_required(record, "framework", str),
            nodes=tuple(map(_node, _optional(record, "nodes", list) or ())),
            edges=tuple(map(_edge, _optional(record, "edges", list) or ())),
            tops=tuple(_optional(record, "tops", list) or ()),
            id=name,
            input=_optional(record, "input", str),
            time=_optional(record, "time", str),
            extras=dict(_extras(record, _GRAPH_FIELDS)),
        )
        _check_references(graph)
    except GraphError as error:
        raise error.within(Place(item=name)) from None
    return graph


def to_dict(graph: Graph) -> dict[str, Any]:
    record: dict[str, Any] = {"id": graph.id or ""}
    if graph.framework in FLAVORS:
        record["flavor"] = FLAVORS[graph.framework]
    record.update(framework=graph.framework, version=1.0, time=graph.time or _UNDATED)
    record.update((key, value) for key, value in graph.extras.items() if key not in _GRAPH_FIELDS)
    if graph.input is not None:
        record["input"] = graph.input
    record["tops"] = list(graph.tops)
    record["nodes"] = list(map(_node_record, graph.nodes))
    record["edges"] = list(map(_edge_record, graph.edges))
    return record


def _optional(record: Any, key: str, kind: type) -> Any:
    if not isinstance(record, dict):
        raise GraphError(f"expected a JSON object, found {json.dumps(record)[:40]}")
    value = record.get(key)
    if value is not None and type(value) is not kind:
        raise GraphError(f'"{key}" must be {_KINDS[kind]}, not {json.dumps(value)[:40]}')
    return value


def _required(record: Any, key: str, kind: type) -> Any:
    value = _optional(record, key, kind)
    if value is None:
        raise GraphError(f'"{key}" is missing from {json.dumps(record)[:60]}')
    return value


def _extras(record: dict[str, Any], known: frozenset[str]) -> Extras:
    return () if record.keys() <= known else tuple(item for item in record.items() if item[0] not in known)


def _pairs(record: dict[str, Any], key: str) -> Properties:
    if key not in record and "values" not in record:
        return ()
    names, values = _optional(record, key, list) or (), _optional(record, "values", list) or ()
    if len(names) != len(values):
        raise GraphError(f'"{key}" has {len(names)} names, but there are {len(values)} "values"')
    if any(not isinstance(name, str) for name in names) or any(isinstance(value, list | dict) for value in values):
        raise GraphError(f'"{key}" must be strings, and their "values" strings, numbers or booleans')
    return tuple(zip(names, values, strict=True))


def _anchor(record: Any) -> Anchor:
    return _required(record, "from", int), _required(record, "to", int)


def _node(record: Any) -> Node:
    return Node(
        _required(record, "id", int),
        _optional(record, "label", str),
        _pairs(record, "properties"),
        tuple(map(_anchor, _optional(record, "anchors", list) or ())),
        _extras(record, _NODE_FIELDS),
    )


def _edge(record: Any) -> Edge:
    source, target = _required(record, "source", int), _required(record, "target", int)
    label, normal = _optional(record, "label", str), _optional(record, "normal", str)
    # Files of early 2019 call an edge's attributes "properties". They are written back under that name.
    key = "properties" if "properties" in record and "attributes" not in record else "attributes"
    return Edge(source, target, label, _pairs(record, key), normal, _extras(record, _EDGE_FIELDS))


def _check_references(graph: Graph) -> None:
    ids: dict[int, Node] = {}
    for node in graph.nodes:
        # Some parsers write one node twice, which is harmless.
        if ids.setdefault(node.id, node) != node:
            raise GraphError(f"two different nodes have the id {node.id}")
    for top in graph.tops:
        if type(top) is not int or top not in ids:
            raise GraphError(f"the top {top!r} is not a node")
    for edge in graph.edges:
        if edge.source not in ids or edge.target not in ids:
            missing = edge.target if edge.source in ids else edge.source
            raise GraphError(f"the edge {edge.source} -> {edge.target} names node {missing}, which does not exist")


def _node_record(node: Node) -> dict[str, Any]:
    record: dict[str, Any] = {"id": node.id}
    if node.label is not None:
        record["label"] = node.label
    if node.properties:
        record["properties"], record["values"] = map(list, zip(*node.properties, strict=True))
    if node.anchors:
        record["anchors"] = [{"from": start, "to": end} for start, end in node.anchors]
    record.update(node.extras)
    return record


def _edge_record(edge: Edge) -> dict[str, Any]:
    record: dict[str, Any] = {"source": edge.source, "target": edge.target}
    if edge.label is not None:
        record["label"] = edge.label
    if edge.normal is not None:
        record["normal"] = edge.normal
    record.update(edge.extras)
    if edge.attributes:
        key = "properties" if "properties" in record else "attributes"
        record[key], record["values"] = map(list, zip(*edge.attributes, strict=True))
    return record
