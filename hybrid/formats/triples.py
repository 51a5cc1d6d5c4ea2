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
    return start + f"\n{start}".join(_rows(graph))


def _rows(graph: Graph) -> Iterator[str]:
    """The columns from `kind` on."""
    for key, value in (("input", graph.input or ""), *extras_of(graph).items()):
        yield f"graph\t\t{_text(key)}\t{_cell(value)}"
    for top in graph.tops:
        yield f"top\t\ttop\t{top}"
    for id, label, properties, anchors, _ in graph.nodes:
        yield f"node\t{id}\tinstance\t{_text(label or '')}"
        for name, value in properties:
            yield f"property\t{id}\t{_text(name)}\t{_cell(value)}"
        for start, end in anchors:
            yield f"anchor\t{id}\tanchor\t{start}:{end}"
    for edge in graph.edges:
        source, role, target = (
            directed(edge) if graph.framework == "amr" else (edge.source, edge.label or "", edge.target)
        )
        yield f"edge\t{source}\t{_text(role)}\t{target}"
        for name, value in edge.attributes:
            yield f"attribute\t{source} {target}\t{_text(name)}\t{_cell(value)}"


def _cell(value: object) -> str:
    return _text(value if isinstance(value, str) else json.dumps(value))


def _text(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
