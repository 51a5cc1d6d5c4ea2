"""Triples in a table between tabs, quoted as spreadsheets, pandas and the `csv` module expect. It is only written."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from hybrid.formats.comments import extras_of
from hybrid.graph import Graph
from hybrid.inversion import directed

HEADER = "id\tframework\tkind\tsource\trelation\ttarget\n"

_NEEDS_QUOTES = re.compile(r'[\t\n\r"]')


def encode(graph: Graph) -> str:
    """Write a row for each triple. A file starts with `HEADER`."""
    start = f"{_cell(graph.id or '')}\t{_cell(graph.framework)}\t"
    return "\n".join(start + "\t".join(map(_cell, triple)) for triple in _triples(graph))


def _triples(graph: Graph) -> Iterator[tuple[str, int | str, str, object]]:
    yield "graph", "", "input", graph.input or ""
    yield from (("graph", "", key, value) for key, value in extras_of(graph).items())
    yield from (("top", "", "top", top) for top in graph.tops)
    for node in graph.nodes:
        yield "node", node.id, "instance", node.label or ""
        yield from (("property", node.id, name, value) for name, value in node.properties)
        yield from (("anchor", node.id, "anchor", f"{start}:{end}") for start, end in node.anchors)
    for edge in graph.edges:
        source, role, target = (
            directed(edge) if graph.framework == "amr" else (edge.source, edge.label or "", edge.target)
        )
        yield "edge", source, role, target
        yield from (("attribute", f"{source} {target}", name, value) for name, value in edge.attributes)


def _cell(value: object) -> str:
    text = value if isinstance(value, str) else str(value) if type(value) is int else json.dumps(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
