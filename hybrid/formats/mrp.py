"""MRP JSON Lines: one graph a line."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from hybrid.errors import GraphError, LimitError, Place
from hybrid.formats.escapes import one_json_line
from hybrid.formats.items import Scan
from hybrid.graph import FLAVORS, Anchor, Edge, Extras, Graph, Node, Properties
from hybrid.inversion import normal_role
from hybrid.limits import check_size

# mtool skips a graph without a date; a fixed one keeps the output repeatable.
_UNDATED = "1970-01-01"
_GRAPH_FIELDS = frozenset({"id", "framework", "time", "input", "tops", "nodes", "edges"})
_NODE_FIELDS = frozenset({"id", "label", "properties", "values", "anchors"})
_EDGE_FIELDS = frozenset({"source", "target", "label", "normal", "attributes", "values"})
_KINDS = {str: "a string", int: "an integer", list: "a list"}
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def decode(text: str) -> Graph:
    """Read one line."""
    check_size(text)
    try:
        return from_dict(json.loads(text))
    except json.JSONDecodeError as error:
        raise GraphError(f"not JSON: {error.msg}", Place(line=error.lineno, column=error.colno)) from None
    except ValueError:
        raise GraphError("a number in the JSON is too long") from None
    except RecursionError:
        raise GraphError("the JSON is nested too deeply") from None


def encode(graph: Graph, *, alignments: bool = False) -> str:
    """Write one line, without its line break."""
    return one_json_line(_to_json(to_dict(graph, alignments=alignments)))


def scan(lines: Iterable[str], file: str | None = None) -> Scan:
    """Each graph with its place, or the error in its stead."""
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                graph = decode(line.rstrip())
                yield Place(file, number, item=graph.id), graph
            except (GraphError, LimitError) as error:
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
        check_references(graph)
    except GraphError as error:
        raise error.within(Place(item=name)) from None
    return graph


def to_dict(graph: Graph, *, alignments: bool = False) -> dict[str, Any]:
    """AMR is unanchored in MRP, and mtool counts its anchors as wrong, so they are written only with `alignments`."""
    record: dict[str, Any] = {"id": graph.id or ""}
    if graph.framework in FLAVORS:
        record["flavor"] = FLAVORS[graph.framework]
    record.update(framework=graph.framework, version=1.0, time=graph.time or _UNDATED)
    record.update((key, value) for key, value in graph.extras.items() if key not in _GRAPH_FIELDS)
    if graph.input is not None:
        record["input"] = graph.input
    record["tops"] = list(graph.tops)
    # A graph that was read from MRP has its flavor among its extras, and is written back as it was.
    is_new_amr = graph.framework == "amr" and "flavor" not in graph.extras
    record["nodes"] = [_node_record(node, alignments or not is_new_amr) for node in graph.nodes]
    record["edges"] = [_edge_record(edge, is_new_amr) for edge in graph.edges]
    return record


def check_references(graph: Graph) -> None:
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


def _node_record(node: Node, with_anchors: bool) -> dict[str, Any]:
    id, label, properties, anchors, extras = node
    record: dict[str, Any] = {"id": id} if label is None else {"id": id, "label": label}
    if properties:
        record["properties"], record["values"] = [name for name, _ in properties], [value for _, value in properties]
    if anchors and with_anchors:
        record["anchors"] = [{"from": start, "to": end} for start, end in anchors]
    if extras:
        record.update(extras)
    return record


def _edge_record(edge: Edge, needs_normal: bool) -> dict[str, Any]:
    source, target, label, attributes, normal, extras = edge
    record: dict[str, Any] = {"source": source, "target": target}
    if label is not None:
        record["label"] = label
        if needs_normal and normal is None:
            normal = normal_role(label)
    if normal is not None:
        record["normal"] = normal
    if extras:
        record.update(extras)
    if attributes:
        key = "properties" if "properties" in record else "attributes"
        record[key], record["values"] = map(list, zip(*attributes, strict=True))
    return record
