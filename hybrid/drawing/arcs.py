"""Arcs over the words, for DM and PSD. A long sentence wraps, and an arc that leaves its row names its other end."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from hybrid.drawing import parts, svg
from hybrid.drawing.figure import Arrow, Figure
from hybrid.drawing.svg import Picture
from hybrid.graph import Anchor

_GAP = 9
_PORT = 8
_LEVEL = 20
_CORNER = 7
_LONGEST_NAME = 16


class _Column(NamedTuple):
    word: Picture
    node: Picture
    name: str = ""

    @property
    def width(self) -> float:
        return max(self.word.width, self.node.width)


class _Arc(NamedTuple):
    """Its ends are columns of one row."""

    left: int
    right: int
    arrow: Arrow
    level: int = 0


class _Row(NamedTuple):
    columns: list[_Column]
    centres: list[float]
    arcs: list[_Arc]
    feet: dict[tuple[int, int], float]
    """By arc and column, where the two meet."""

    @property
    def width(self) -> float:
        return self.centres[-1]


_NOTHING = Picture("", 0, 0)
_EDGE_OF_ROW = _Column(_NOTHING, _NOTHING)


def draw_arcs(figure: Figure, width: float) -> Picture:
    columns, seat = _columns(figure)
    arrows = [arrow._replace(source=seat[arrow.source], target=seat[arrow.target]) for arrow in figure.arrows]
    rows = [_row(columns, 0, len(columns) - 1, arrows)]
    if rows[0].width <= svg.SPILL * width:
        return _draw_row(rows[0])
    # Labels push the words apart, so rows are cut shorter until they fit, or until that stops helping.
    for share in (1, 0.85, 0.7, 0.55):
        lines = svg.wrapped((column.width for column in columns), _GAP, share * width)
        rows = [_row(columns, line[0], line[-1], arrows) for line in lines]
        if all(row.width <= width for row in rows):
            break
    return svg.stacked(map(_draw_row, rows), 22)


def _columns(figure: Figure) -> tuple[list[_Column], dict[int, int]]:
    """One for each node and for each word without a node; and the column of each node."""
    bare = list(figure.text)
    for start, end in (span for vertex in figure.vertices for span in vertex.anchors):
        bare[start:end] = " " * len(bare[start:end])
    entries: list[tuple[tuple[Anchor, ...], int]] = [
        ((word.span(),), -1) for word in re.finditer(r"\S+", "".join(bare))
    ]
    entries += [(vertex.anchors, index) for index, vertex in enumerate(figure.vertices)]
    columns: list[_Column] = []
    seat = {}
    for anchors, index in sorted(entries):
        seat[index] = len(columns)
        word = parts.word(figure.text, anchors)
        if index < 0:
            columns.append(_Column(word, _NOTHING))
        else:
            vertex = figure.vertices[index]
            label = next((line.text for line in vertex.lines if line.kind == "label"), "")
            name = " ".join(figure.text[start:end] for start, end in anchors) or label
            columns.append(_Column(word, parts.node(vertex), svg.shortened(name, _LONGEST_NAME)))
    return columns, seat


def _row(sentence: Sequence[_Column], first: int, last: int, arrows: Sequence[Arrow]) -> _Row:
    columns = [_EDGE_OF_ROW, *sentence[first : last + 1], _EDGE_OF_ROW]
    arcs = _levelled(_arcs_of_row(sentence, first, last, arrows), len(columns))
    ports, fans = _ports(arcs, len(columns))
    centres = _centres(columns, arcs, ports, fans)
    feet = {(index, column): centres[column] + offset for (index, column), offset in ports.items()}
    return _Row(columns, centres, arcs, feet)


def _draw_row(row: _Row) -> Picture:
    columns, centres, arcs, feet = row
    floor = max((arc.level * _LEVEL + parts.LABEL_HEIGHT for arc in arcs), default=0)
    edges, labels = [], []
    for index, (left, right, arrow, level) in enumerate(arcs):
        start, end, y = feet[index, left], feet[index, right], floor - level * _LEVEL - parts.LABEL_HEIGHT / 2
        is_open = left == 0, right == len(columns) - 1
        rise = ("M", start, y) if is_open[0] else ("M", start, floor - 2, "V", y + _CORNER, "q 0 -7 7 -7")
        fall = ("H", end) if is_open[1] else ("H", end - _CORNER, "q 7 0 7 7 V", floor - 2)
        has_tip = 0 < arrow.target < len(columns) - 1
        edges.append(parts.edge(arrow, (*rise, *fall), (feet[index, arrow.target], floor, 0, 1) if has_tip else None))
        posts = [x for (other, _), x in feet.items() if arcs[other].level > level and start < x < end]
        labels.append(parts.label(arrow, _label_place(arrow, start, end, is_open, posts), y))

    word_height = max(column.word.height for column in columns)
    words = [column.word.at(x - column.word.width / 2, floor + 2) for column, x in zip(columns, centres, strict=True)]
    top = floor + word_height + 5
    nodes = [column.node.at(x - column.node.width / 2, top) for column, x in zip(columns, centres, strict=True)]
    height = top + max(column.node.height for column in columns)
    return Picture("".join([*edges, *labels, *words, *nodes]), row.width, height)


def _arcs_of_row(sentence: Sequence[_Column], first: int, last: int, arrows: Sequence[Arrow]) -> list[_Arc]:
    arcs = []
    for arrow in arrows:
        if first <= arrow.source <= last or first <= arrow.target <= last:
            source, target = (min(max(end, first - 1), last + 1) - first + 1 for end in (arrow.source, arrow.target))
            label = arrow.label
            for end in (end for end in arrow[:2] if not first <= end <= last):
                label += f" {'to' if end == arrow.target else 'from'} “{sentence[end].name}”"
            local = arrow._replace(source=source, target=target, label=label)
            arcs.append(_Arc(min(source, target), max(source, target), local))
    return arcs


def _levelled(arcs: Sequence[_Arc], columns: int) -> list[_Arc]:
    """Shortest first, each above all that it overlaps."""
    skyline = [0] * columns
    levelled = []
    for arc in sorted(arcs, key=lambda arc: arc.right - arc.left):
        level = 1 + max(skyline[arc.left : arc.right])
        skyline[arc.left : arc.right] = [level] * (arc.right - arc.left)
        levelled.append(arc._replace(level=level))
    return levelled


def _ports(arcs: Sequence[_Arc], columns: int) -> tuple[dict[tuple[int, int], float], list[float]]:
    """How far from the middle of a column each arc meets it, so that nested arcs do not cross; and each fan's width."""
    ends = [(arc.right, 0, arc.level, index) for index, arc in enumerate(arcs)]
    ends += [(arc.left, 1, -arc.level, index) for index, arc in enumerate(arcs)]
    ports: dict[tuple[int, int], float] = {}
    fans = [0.0] * columns
    for column, group in groupby(sorted(ends), lambda end: end[0]):
        members = [index for *_, index in group]
        step = _PORT if 0 < column < columns - 1 else 0
        fans[column] = step * (len(members) - 1)
        ports |= {(index, column): rank * step - fans[column] / 2 for rank, index in enumerate(members)}
    return ports, fans


def _centres(
    columns: Sequence[_Column], arcs: Sequence[_Arc], ports: dict[tuple[int, int], float], fans: Sequence[float]
) -> list[float]:
    """As far left as the words allow, and the labels, each of which must fit on its arc."""
    widths = [max(column.width, fan) for column, fan in zip(columns, fans, strict=True)]
    needs = defaultdict(list)
    for index, (left, right, arrow, _) in enumerate(arcs):
        needs[right].append((left, ports[index, left] + parts.label_width(arrow) + 2 * _CORNER - ports[index, right]))
    centres = [0.0]
    for right in range(1, len(columns)):
        needs[right].append((right - 1, (widths[right - 1] + widths[right]) / 2 + _GAP))
        centres.append(max(centres[left] + distance for left, distance in needs[right]))
    return centres


def _label_place(arrow: Arrow, start: float, end: float, is_open: tuple[bool, bool], posts: Sequence[float]) -> float:
    """The middle of the arc, or near its word if it leaves the row; if need be, aside from the arcs that cross it."""
    half = parts.label_width(arrow) / 2 + 2
    low, high = start + half + _CORNER - 2, end - half - _CORNER + 2
    best = high if is_open[0] else low if is_open[1] else (low + high) / 2
    places = [best, *(x for post in posts for x in (post - half, post + half) if low <= x <= high)]
    return min(places, key=lambda x: (sum(abs(x - post) < half - 0.5 for post in posts), abs(x - best)))
