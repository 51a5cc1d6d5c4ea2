"""The picture that suits a graph or a DRS, and pages of them."""

from __future__ import annotations

from collections.abc import Iterable

from hybrid.drawing import html, parts, svg
from hybrid.drawing.arcs import draw_arcs
from hybrid.drawing.boxes import draw_box
from hybrid.drawing.figure import figure
from hybrid.drawing.svg import Picture
from hybrid.drs.structure import Drs
from hybrid.errors import GraphError, LimitError, Place, UsageError
from hybrid.graph import FLAVORS, Graph
from hybrid.scoring.sides import over_one_text

WIDTH = 1100
_NARROWEST_SENTENCE = 600


def to_svg(item: Graph | Drs, *, gold: Graph | None = None, width: int = WIDTH) -> str:
    """Draw a graph or a DRS. With `gold`, mark what is wrong and what is missing.

    Words and conditions wrap at about `width` pixels, and a layered graph that is much wider is turned on its side.
    """
    return draw(item, gold=gold, width=width).document(description(item))


def svg_or_cause(item: Graph | Drs, *, gold: Graph | None = None, width: int = WIDTH) -> str:
    """For a page, where one graph that is too large should cost no other its picture."""
    try:
        return to_svg(item, gold=gold, width=width)
    except LimitError as error:
        return svg.caption(error.cause, 13).document(error.cause)


def to_html(items: Graph | Drs | Iterable[Graph | Drs], *, title: str = "Graphs", width: int = WIDTH) -> str:
    """A page of pictures that needs no other file. Pointing at a node lights its words."""
    items = [items] if isinstance(items, Graph | Drs) else items
    return html.page(title, "".join(html.figure(heading(item), svg_or_cause(item, width=width)) for item in items))


def draw(item: Graph | Drs, *, gold: Graph | None = None, width: int = WIDTH, sentence: bool = True) -> Picture:
    """`sentence` says whether to write the text above a layered graph or a box."""
    if not isinstance(item, Graph | Drs):
        raise UsageError(f"expected a hybrid Graph or Drs to draw, not {type(item).__name__}")
    if gold is not None and not (isinstance(item, Graph) and isinstance(gold, Graph)):
        raise UsageError("only a graph can be drawn against gold, and the gold must be a graph")
    if isinstance(item, Drs):
        body = draw_box(item, item.box, width)
        return svg.stacked([_sentence(item.text, body, width), body] if sentence else [body], 14)
    if gold is not None:
        if gold.framework != item.framework:
            cause = f"the graph is {item.framework}, but its gold graph is {gold.framework}"
            raise GraphError(cause, Place(item=item.id))
        gold, item = over_one_text(gold, item)

    merged = figure(item, gold)
    if FLAVORS.get(item.framework) == 0 and merged.vertices:
        pieces = [draw_arcs(merged, width)]
    else:
        from hybrid.drawing.layered import draw_layers  # SciPy is slow to import, and arcs and boxes do without it

        empty = svg.caption("The graph is empty", 12, svg.GREY)
        body = draw_layers(merged, width, ordered=item.framework == "ucca") if merged.vertices else empty
        pieces = [_sentence(merged.text, body, width), body] if sentence else [body]
    return svg.stacked([*pieces, parts.legend(merged.is_marked)] if gold else pieces, 14)


def heading(item: Graph | Drs) -> str:
    return f"{'DRS' if isinstance(item, Drs) else item.framework.upper()} {item.id or ''}".strip()


def description(item: Graph | Drs) -> str:
    return ": ".join(filter(None, (heading(item), item.text if isinstance(item, Drs) else item.input)))


def _sentence(text: str | None, below: Picture, width: int) -> Picture:
    return parts.sentence(text or "", min(max(below.width, _NARROWEST_SENTENCE), width))
