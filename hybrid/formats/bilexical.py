"""What SDP and CoNLL-U share: the two properties of a DM or PSD node, and telling which of the two a file holds."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache

from hybrid.errors import GraphError, HybridError, Place
from hybrid.formats.escapes import unescape
from hybrid.formats.items import Scan
from hybrid.formats.words import BLANK
from hybrid.graph import Graph, Node, Properties

FRAMEWORKS = ("dm", "psd")
UNTOLD = ""
"""The framework of a graph whose file does not name one."""

_SURE_LABELS = {
    "dm": re.compile(r"ARG[1-4]|BV|_.+_c"),
    "psd": re.compile(r"[A-Z]+[1-3]?(?:-arg|\.member)|RSTR|APP|NE|TWHEN|LOC|RHEM|EXT|MANN|PREC"),
}
_FRAMES = {"dm": re.compile(r"[^:]+:[a-z-]*"), "psd": re.compile(r"ev-w.+")}
# Enhanced UD, and SemEval's third framework, PAS.
_FOREIGN_LABEL = re.compile(r"(?:[nc]subj|i?obj|obl|det|punct|case|(?:a|adv|n|num)mod|aux|cop|mark)(?::.*)?|.+_ARG\d")
_LOOKAHEAD = 1000
_HINT = "name the framework with -f or framework="


def tag_and_frame(node: Node) -> tuple[str, str]:
    """Either is empty if the node lacks it."""
    properties = dict(node.properties)
    if len(node.properties) != ("pos" in properties) + ("frame" in properties):
        raise GraphError(f"node {node.id} has other properties than one pos and one frame")
    if not node.label:
        raise GraphError(f"node {node.id} has no label")
    return str(properties.get("pos", "")), str(properties.get("frame", ""))


@lru_cache(maxsize=4096)
def properties_of(tag: str, frame: str) -> Properties:
    """From two cells of a file."""
    return tuple((name, unescape(cell)) for name, cell in (("pos", tag), ("frame", frame)) if cell != BLANK)


def check_edges(graph: Graph) -> None:
    for edge in graph.edges:
        if not edge.label or edge.attributes:
            raise GraphError(
                f"the edge {edge.source} -> {edge.target} has {'attributes' if edge.label else 'no label'}"
            )


def tell_frameworks(results: Scan, hint: str | None) -> Scan:
    """Give each graph the framework hinted at, or else that of its labels, or else that of its neighbours."""
    known = hint if hint in FRAMEWORKS else None
    waiting: list[tuple[Place, Graph | HybridError]] = []
    for place, result in results:
        if isinstance(result, Graph):
            try:
                known = result.framework or _framework(result, hint) or known
            except GraphError as error:
                if known is None:
                    raise error.within(place) from None
                result = error.within(place)
        waiting.append((place, result))
        if known or (isinstance(result, HybridError) and len(waiting) == 1):
            for own_place, each in waiting:
                yield own_place, replace(each, framework=known) if known and isinstance(each, Graph) else each
            waiting.clear()
        elif len(waiting) > _LOOKAHEAD:
            break
    if waiting:
        raise GraphError(f"there are no edges to tell DM from PSD by; {_HINT}", waiting[0][0])


def _framework(graph: Graph, hint: str | None) -> str | None:
    labels = dict.fromkeys(edge.label or "" for edge in graph.edges)
    sure = [name for name, pattern in _SURE_LABELS.items() if any(map(pattern.fullmatch, labels))]
    if hint in FRAMEWORKS:
        if sure and hint not in sure:
            raise GraphError(f"expected {hint}, but the edges have the labels of {sure[0]}")
        return hint
    if sure:
        return sure[0]
    if foreign := next(filter(_FOREIGN_LABEL.fullmatch, labels), None):
        raise GraphError(f"the label {foreign!r} is neither DM nor PSD; to read it as one, {_HINT}")
    if labels:
        return "psd" if all(map(str.isupper, labels)) else "dm"
    frames = [str(value) for node in graph.nodes for name, value in node.properties if name == "frame"]
    return next((name for name, pattern in _FRAMES.items() if any(map(pattern.fullmatch, frames))), None)
