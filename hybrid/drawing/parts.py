"""How nodes, edges and words look, in either layout. A mark shows in a sign and a stroke as well as in a colour."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from hybrid.drawing import svg
from hybrid.drawing.figure import Arrow, Line, Mark, Vertex
from hybrid.drawing.svg import Picture
from hybrid.graph import EDGE_PUNCTUATION, Anchor

HEAD = 7
"""The length of an arrowhead."""
LABEL_HEIGHT = 14
WORD_SIZE = 15

_LABEL_SIZE = 11
_LINES = {"top": (10, svg.GREEN), "label": (13, svg.INK), "property": (11, svg.GREEN), "words": (11, svg.GREY)}
_SIGNS = {"": "", "wrong": "× ", "missing": "+ "}
_COLOURS = {"wrong": svg.RED, "missing": svg.BLUE}
_FILLS = {"": svg.TINT, "wrong": "#fdeee8", "missing": svg.PAPER}
_UNIT = 14
_LONGEST_WORD = 40
_PIECE = re.compile(f"[^-{re.escape(EDGE_PUNCTUATION)}]+|.")


def node(vertex: Vertex) -> Picture:
    """A box of lines, or a dot for a node that has none."""
    lines = vertex.lines or ((Line("words", "", vertex.mark),) if vertex.mark else ())
    texts = [(_SIGNS[line.mark] + line.text).strip() for line in lines]
    sizes = [_LINES[line.kind][0] for line in lines]
    width = max(map(svg.text_width, texts, sizes), default=0) + _UNIT
    height = sum(sizes) * svg.LEADING + 6 if lines else _UNIT
    is_top = any(line.kind == "top" for line in lines)
    stroke = _stroke(vertex.mark, svg.GREEN if is_top else "#97a3b4", is_heavy=is_top)
    fill = _FILLS[vertex.mark] if lines else "#97a3b4"
    body, y = svg.element("rect", width=width, height=height, rx=7, fill=fill, **stroke), 3.0
    for line, content, size in zip(lines, texts, sizes, strict=True):
        colour = _COLOURS.get(line.mark, _LINES[line.kind][1])
        slant = "italic" if line.kind == "words" else None
        body += svg.text(content, width / 2, y + size * svg.LEADING / 2, size, colour, font_style=slant)
        y += size * svg.LEADING
    attributes = {"class_": f"node {vertex.mark}".strip(), "data_node": vertex.id}
    return Picture(svg.element("g", body, **attributes, data_anchors=_spans(vertex.anchors)), width, height)


def word(text: str, anchors: Sequence[Anchor]) -> Picture:
    """The rectangle behind it is there for a page to light."""
    content = svg.shortened(" ".join(text[start:end] for start, end in anchors), _LONGEST_WORD)
    body, width, height = svg.caption(content, WORD_SIZE)
    light = svg.element("rect", x=-2, width=width + 4, height=height, rx=3, fill="none")
    group = svg.element("g", light + body, class_="word", data_anchors=_spans(anchors))
    return Picture(group, width, height) if content else Picture("", 0, 0)


def sentence(text: str, width: float) -> Picture:
    """Words and their punctuation are kept apart, so that each can be lit alone."""
    words = [
        svg.beside([word(text, [piece.span()]) for piece in _PIECE.finditer(text, *match.span())], 0)
        for match in re.finditer(r"\S+", text)
    ]
    return svg.flowed(words, 4.5, width)


def label_width(arrow: Arrow) -> float:
    return svg.text_width(_SIGNS[arrow.mark] + arrow.label, _LABEL_SIZE) + 6


def label(arrow: Arrow, x: float, y: float) -> str:
    width = label_width(arrow)
    paper = svg.element(
        "rect", x=x - width / 2, y=y - LABEL_HEIGHT / 2, width=width, height=LABEL_HEIGHT, rx=4, fill=svg.PAPER
    )
    content = svg.text(_SIGNS[arrow.mark] + arrow.label, x, y, _LABEL_SIZE, _COLOURS.get(arrow.mark, svg.INK))
    return svg.element("g", paper + content, class_=f"label {arrow.mark}".strip(), data_edge=arrow.edge)


def edge(arrow: Arrow, steps: Iterable[str | float], tip: tuple[float, float, float, float] | None) -> str:
    """`tip` is the point of the arrowhead, and its direction as a unit vector."""
    stroke = _stroke(arrow.mark, "#76839a")
    if arrow.is_remote and arrow.mark != "missing":
        stroke |= {"stroke_dasharray": "1 4", "stroke_linecap": "round", "stroke_width": 1.8}
    body = svg.path(*steps, **stroke)
    if tip:
        x, y, dx, dy = tip
        barbs = (value for side in (3, -3) for value in (x - HEAD * dx + side * dy, y - HEAD * dy + side * dx))
        body += svg.path("M", x, y, *barbs, "z", fill=stroke["stroke"])
    return svg.element("g", body, class_=f"edge {arrow.mark}".strip(), data_edge=arrow.edge)


def legend(is_marked: bool) -> Picture:
    if not is_marked:
        return svg.caption("The same as the gold graph", 12, svg.GREY)
    meanings: dict[Mark, str] = {"wrong": "wrong: not in the gold", "missing": "missing: only in the gold"}
    samples = []
    for mark, meaning in meanings.items():
        line = Picture(svg.path("M 0 8 h 28", **_stroke(mark, "")), 28, 15)
        samples.append(svg.beside([line, svg.caption(_SIGNS[mark] + meaning, 12, _COLOURS[mark])], 6))
    return svg.beside(samples, 20)


def _stroke(mark: Mark, colour: str, *, is_heavy: bool = False) -> dict[str, object]:
    return {
        "stroke": _COLOURS.get(mark, colour),
        "stroke_width": 2 if mark == "wrong" or is_heavy else 1.2,
        "stroke_dasharray": "6 3" if mark == "missing" else None,
    }


def _spans(anchors: Iterable[Anchor]) -> str:
    return " ".join(f"{start}:{end}" for start, end in anchors)
