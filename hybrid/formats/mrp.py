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
            framework=_field(record, "framework", str, required=True),
            nodes=tuple(map(_node, _field(record, "nodes", list) or ())),
            edges=tuple(map(_edge, _field(record, "edges", list) or ())),
            tops=tuple(_field(record, "tops", list) or ()),
            id=name,
            input=_field(record, "input", str),
            time=_field(record, "time", str),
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
    ids = {node.id: node for node in graph.nodes}
    # Some parsers write one node twice, which is harmless.
    for node in graph.nodes if len(ids) < len(graph.nodes) else ():
        if ids[node.id] != node:
            raise GraphError(f"two different nodes have the id {node.id}")
    for top in graph.tops:
        if type(top) is not int or top not in ids:
            raise GraphError(f"the top {top!r} is not a node")
    for edge in graph.edges:
        if edge.source not in ids or edge.target not in ids:
            missing = edge.target if edge.source in ids else edge.source
            raise GraphError(f"the edge {edge.source} -> {edge.target} names node {missing}, which does not exist")


def _field(record: Any, key: str, kind: type, *, required: bool = False) -> Any:
    if not isinstance(record, dict):
        raise GraphError(f"expected a JSON object, found {json.dumps(record)[:40]}")
    value = record.get(key)
    if type(value) is kind or (value is None and not required):
        return value
    if value is None:
        raise GraphError(f'"{key}" is missing from {json.dumps(record)[:60]}')
    raise GraphError(f'"{key}" must be {_KINDS[kind]}, not {json.dumps(value)[:40]}')


def _extras(record: dict[str, Any], known: frozenset[str]) -> Extras:
    return () if known.issuperset(record) else tuple(item for item in record.items() if item[0] not in known)


def _pairs(record: dict[str, Any], key: str) -> Properties:
    if key not in record and "values" not in record:
        return ()
    names, values = _field(record, key, list) or (), _field(record, "values", list) or ()
    if len(names) != len(values):
        raise GraphError(f'"{key}" has {len(names)} names, but there are {len(values)} "values"')
    pairs = tuple(zip(names, values, strict=True))
    for name, value in pairs:
        if not isinstance(name, str) or isinstance(value, (list, dict)):
            raise GraphError(f'"{key}" must be strings, and their "values" strings, numbers or booleans')
    return pairs


def _anchor(record: Any) -> Anchor:
    return _field(record, "from", int, required=True), _field(record, "to", int, required=True)


def _node(record: Any) -> Node:
    return Node(
        _field(record, "id", int, required=True),
        _field(record, "label", str),
        _pairs(record, "properties"),
        tuple(map(_anchor, _field(record, "anchors", list) or ())),
        _extras(record, _NODE_FIELDS),
    )


def _edge(record: Any) -> Edge:
    if type(record) is dict and len(record) == 3:  # nearly every edge, in a third of the time
        source, target, label = record.get("source"), record.get("target"), record.get("label")
        if type(source) is type(target) is int and type(label) is str:
            return Edge(source, target, label)
    source, target = _field(record, "source", int, required=True), _field(record, "target", int, required=True)
    label, normal = _field(record, "label", str), _field(record, "normal", str)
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
