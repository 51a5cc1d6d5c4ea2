"""Line charts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import cycle
from math import ceil, floor, isfinite, log10

from hybrid.drawing import svg
from hybrid.drawing.svg import Picture

_WIDTH, _HEIGHT = 520, 280
_LEFT, _TOP = 52, 30
_COLOURS = (svg.BLUE, svg.RED, svg.GREEN, "#8a4fb5", "#a87400", svg.INK)
_DASHES = (None, "7 3", "2 3", "9 3 2 3", "4 4")


def learning_curve_svg(series: Mapping[str, Sequence[tuple[float, float]]], x_label: str, y_label: str) -> str:
    """A line for each named series of (x, y) points. Points that are not finite are left out."""
    lines = {name: sorted(point for point in points if all(map(isfinite, point))) for name, points in series.items()}
    xs, ys = (_ticks([point[axis] for points in lines.values() for point in points]) for axis in (0, 1))

    def place(x: float, y: float) -> tuple[float, float]:
        return _LEFT + _WIDTH * (x - xs[0]) / (xs[-1] - xs[0]), _TOP + _HEIGHT * (ys[-1] - y) / (ys[-1] - ys[0])

    floor_line = _TOP + _HEIGHT
    body = [svg.text(y_label, 0, 8, 13, align=0), svg.text(x_label, _LEFT + _WIDTH / 2, floor_line + 36, 13)]
    for tick in ys:
        _, y = place(xs[0], tick)
        body += [svg.path("M", _LEFT, y, "h", _WIDTH, stroke=svg.RULE), _tick_label(tick, _LEFT - 8, y, 1)]
    for tick in xs:
        x, _ = place(tick, ys[0])
        body += [svg.path("M", x, floor_line, "v 4", stroke=svg.GREY), _tick_label(tick, x, floor_line + 14, 0.5)]

    keys = []
    for (name, points), colour, dashes in zip(lines.items(), cycle(_COLOURS), cycle(_DASHES), strict=False):
        stroke = {"stroke": colour, "stroke_width": 2, "stroke_dasharray": dashes}
        placed = [place(*point) for point in points]
        if placed:
            body.append(svg.path("M", *(value for point in placed for value in point), **stroke, class_="series"))
            body += [svg.element("circle", cx=x, cy=y, r=3, fill=colour) for x, y in placed]
        keys.append(svg.beside([Picture(svg.path("M 0 8 h 28", **stroke), 28, 16), svg.caption(name, 13)], 6))
    chart = Picture("".join(body), _LEFT + _WIDTH + 20, floor_line + 44)
    return svg.beside([chart, svg.stacked(keys, 6)], 10, align=0.5).document(f"{y_label} against {x_label}")


def _tick_label(value: float, x: float, y: float, align: float) -> str:
    return svg.text(f"{value:zg}", x, y, 11, svg.GREY, align=align)


def _ticks(values: Sequence[float]) -> list[float]:
    """A few round numbers that enclose the values."""
    low, high = min(values, default=0), max(values, default=1)
    if high - low <= 1e-6 * abs(high):
        low, high = low - max(abs(low) / 10, 1), high + max(abs(high) / 10, 1)
    unit = 10.0 ** floor(log10((high - low) / 6))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor * 6 >= high - low)
    return [count * step for count in range(floor(low / step), ceil(high / step) + 1)]
