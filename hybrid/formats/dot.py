"""The DOT language of Graphviz. It is only written."""

from __future__ import annotations

import re
from functools import lru_cache
from textwrap import wrap

from hybrid.formats.comments import extras_of
from hybrid.formats.escapes import UNWRITABLE
from hybrid.graph import Graph, Node

_UNPRINTABLE = re.compile(f"[{UNWRITABLE}]")
# Graphviz reads escapes such as \N, and HTML's entities, even in a plain label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_LINE_WIDTH = 100
_KEPT_FIELDS = ("mode", "offset", "document")


def encode(graph: Graph) -> str:
    """Write one digraph under its sentence. Tops are bold, and remote edges dashed."""
    lines = [
        f"digraph {_string(graph.id or '')} {{",
        f'  graph [label={_string(*wrap(graph.input or "", _LINE_WIDTH))}, labelloc="t"];',
        *(f"  {key}={_string(str(value))};" for key, value in extras_of(graph).items() if key in _KEPT_FIELDS),
        '  node [shape="box", style="rounded"];',
    ]
    tops = set(graph.tops)
    for node in graph.nodes:
        label = _node_lines(graph, node)
        style = ("" if label else ', shape="point", width=0.1') + (", penwidth=3" if node.id in tops else "")
        lines.append(f"  {node.id} [label={_string(*label)}{style}];")
    for edge in graph.edges:
        style = ', style="dashed"' if edge.is_remote else ""
        lines.append(f"  {edge.source} -> {edge.target} [label={_string(edge.label or '')}{style}];")
    return "\n".join(lines) + "\n}"


def _node_lines(graph: Graph, node: Node) -> list[str]:
    lines = [] if node.label is None else [node.label]
    for name, value in node.properties:
        lines.append(f"{name}: {value}")
    if node.anchors and graph.framework != "amr":
        text = graph.input if node.label is None else None
        lines.append(" ".join([text[start:end] if text else f"<{start}:{end}>" for start, end in node.anchors]))
    return lines


@lru_cache(maxsize=4096)
def _line(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text).translate(_ESCAPES)


def _string(*lines: str) -> str:
    return '"' + "\\n".join(map(_line, lines)) + '"'
