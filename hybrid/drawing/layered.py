"""A layered graph, for EDS, UCCA and AMR. It runs downwards or, where that is too wide, from left to right.

Either way the code speaks as if it ran downwards, and the last step swaps the axes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from hybrid.drawing import parts
from hybrid.drawing.figure import Figure
from hybrid.drawing.layout import Layering, Layout, lay_out, layered
from hybrid.drawing.svg import SPILL, Picture

_LEAST_DROP = 13
_MOST_DROP = 80
_UPRIGHT_SLOPE, _TURNED_SLOPE = 0.16, 0.5
_PORT = 14


class _Size(NamedTuple):
    width: float
    height: float


def draw_layers(figure: Figure, width: float, *, ordered: bool) -> Picture:
    draw = partial(_draw, figure, list(map(parts.node, figure.vertices)), layered(figure, ordered=ordered))
    upright = draw(turned=False)
    if upright.width <= SPILL * width:
        return upright
    return min(upright, draw(turned=True), key=lambda picture: picture.width)


def _draw(figure: Figure, boxes: Sequence[Picture], layering: Layering, *, turned: bool) -> Picture:
    def swap(x: float, y: float) -> tuple[float, float]:
        return (y, x) if turned else (x, y)

    nodes = [_Size(*swap(box.width, box.height)) for box in boxes]
    labels = [_Size(*swap(parts.label_width(arrow), parts.LABEL_HEIGHT)) for arrow in figure.arrows]
    layout = lay_out(layering, [size.width for size in nodes], [size.width for size in labels])
    sizes = dict(enumerate(nodes)) | {route[-2]: size for route, size in zip(layout.routes, labels, strict=True)}
    tops, bottoms = _bands(layout, sizes, _TURNED_SLOPE if turned else _UPRIGHT_SLOPE)
    exits, entries = _ports(layout, nodes, 0, 1), _ports(layout, nodes, -1, -2)

    edges, texts = [], []
    for index, (arrow, route) in enumerate(zip(figure.arrows, layout.routes, strict=True)):
        upper, *passed, lower = route
        start, is_down = tops[upper] + nodes[upper].height, arrow.source == upper
        xs = [exits[index], *(layout.centres[slot] for slot in passed), entries[index]]
        steps: list[str | float] = ["M", *swap(xs[0], start + 2 * (not is_down)), "L", *swap(xs[0], bottoms[upper])]
        for (above, x), (slot, to) in pairwise(zip(route, xs, strict=True)):
            level, end = (
                (tops[slot] - parts.HEAD, tops[slot] - 2 * is_down) if slot == lower else (tops[slot], bottoms[slot])
            )
            middle = (bottoms[above] + level) / 2
            steps += ["C", *swap(x, middle), *swap(to, middle), *swap(to, level), "L", *swap(to, end)]
        tip = (*swap(xs[-1], tops[lower]), *swap(0, 1)) if is_down else (*swap(xs[0], start), *swap(0, -1))
        edges.append(parts.edge(arrow, steps, tip))
        slot = route[-2]
        texts.append(parts.label(arrow, *swap(layout.centres[slot], (tops[slot] + bottoms[slot]) / 2)))
    placed = [box.at(*swap(layout.centres[slot] - nodes[slot].width / 2, tops[slot])) for slot, box in enumerate(boxes)]
    return Picture("".join([*edges, *texts, *placed]), *swap(layout.width, max(bottoms.values())))


def _bands(layout: Layout, sizes: dict[int, _Size], slope: float) -> tuple[dict[int, float], dict[int, float]]:
    """The top and the bottom of each slot's layer. Edges bend only between layers, and get more room to go further."""
    reach: dict[int, float] = defaultdict(float)
    for upper, lower in (pair for route in layout.routes for pair in pairwise(route)):
        reach[lower] = max(reach[lower], abs(layout.centres[upper] - layout.centres[lower]))
    tops: dict[int, float] = {}
    bottoms: dict[int, float] = {}
    y = 0.0
    for index, layer in enumerate(layout.layers):
        if index:
            y += min(max(slope * max(reach[slot] for slot in layer), _LEAST_DROP), _MOST_DROP)
            y += 0 if index % 2 else parts.HEAD
        tops |= dict.fromkeys(layer, y)
        y += max((sizes[slot].height for slot in layer if slot in sizes), default=0)
        bottoms |= dict.fromkeys(layer, y)
    return tops, bottoms


def _ports(layout: Layout, nodes: Sequence[_Size], end: int, neighbour: int) -> dict[int, float]:
    """Where one end of each route meets its node: side by side, in the order in which they arrive."""
    meeting = defaultdict(list)
    for index, route in enumerate(layout.routes):
        meeting[route[end]].append((layout.centres[route[neighbour]], index))
    ports = {}
    for slot, routes in meeting.items():
        step = min(_PORT, (nodes[slot].width - 4) / len(routes))
        for rank, (_, index) in enumerate(sorted(routes)):
            ports[index] = layout.centres[slot] + (rank - (len(routes) - 1) / 2) * step
    return ports
