"""A DRS as boxes: referents above the line, conditions below."""

from __future__ import annotations

from math import ceil

from hybrid.drawing import svg
from hybrid.drawing.svg import Picture
from hybrid.drs.structure import Box, Condition, Drs, Operator

_SIZE = 13
_PADDING = 8
_ROWS = 14
_COLUMN_GAP = 24
_LONGEST = 80
_PREFIXES = {"not": "¬", "pos": "◇", "nec": "□", "presupposition": "presupposed"}
_INFIXES = {"imp": "⇒", "or": "∨", "question": "?"}


def draw_box(drs: Drs, box: Box, width: float) -> Picture:
    """Long lists of conditions are set in columns, as far as `width` allows."""
    plain, nested = [], []
    for condition in box.conditions:
        if isinstance(condition, Operator):
            inner = []
            for each in condition.boxes:  # a comprehension would cost another frame for each level of nesting
                inner.append(draw_box(drs, each, width / len(condition.boxes) - 40))
            nested.append(_operator(condition, inner))
        else:
            plain.append(_condition(drs, condition))
    widest = max((picture.width for picture in plain), default=0) + _COLUMN_GAP
    rows = max(ceil(len(plain) / max(min(ceil(len(plain) / _ROWS), width // widest), 1)), 1)
    columns = [svg.stacked(plain[start : start + rows], 2) for start in range(0, len(plain), rows)]
    body = svg.stacked([svg.beside(columns, _COLUMN_GAP), *nested], 7)
    names = [svg.caption(svg.shortened(referent.name, _LONGEST), _SIZE, svg.GREEN) for referent in box.referents]
    head = svg.flowed(names, 8, max(body.width, 160))

    across, line = max(head.width, body.width, 20) + 2 * _PADDING, max(head.height, 6) + _PADDING
    down = line + body.height + 1.5 * _PADDING
    frame = svg.element("rect", width=across, height=line, fill=svg.TINT)
    frame += svg.path("M 0 0 H", across, "V", down, "H 0 Z M 0", line, "H", across, stroke=svg.GREY, class_="box")
    return Picture(frame + head.at(_PADDING, _PADDING / 2) + body.at(_PADDING, line + 0.75 * _PADDING), across, down)


def _condition(drs: Drs, condition: Condition) -> Picture:
    written = str(Drs(Box(conditions=(condition,)))).partition("\n")[2]
    body, width, height = svg.caption(svg.shortened(written, _LONGEST), _SIZE)
    light = svg.element("rect", x=-2, width=width + 4, height=height, rx=3, fill=svg.PAPER)
    anchors = " ".join(f"{drs.tokens[word].start}:{drs.tokens[word].end}" for word in condition.words if drs.tokens)
    return Picture(svg.element("g", light + body, class_="node", data_anchors=anchors), width, height)


def _operator(operator: Operator, boxes: list[Picture]) -> Picture:
    row = [svg.caption(svg.shortened(f"{operator.referent}:", _LONGEST), _SIZE, svg.GREEN)] if operator.referent else []
    if operator.name in _PREFIXES:
        row.append(svg.caption(_PREFIXES[operator.name], 11 if operator.name == "presupposition" else 18))
    for index, box in enumerate(boxes):
        if operator.name in _INFIXES and (index or len(boxes) == 1):
            row.append(svg.caption(_INFIXES[operator.name], 18))
        row.append(box)
    return svg.beside(row, 6, align=0.5)
