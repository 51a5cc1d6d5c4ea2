"""Pieces of SVG, each with its size. They carry their own styles, so they look the same inside any page."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

INK = "#1c2430"
GREY = "#5a6575"
RULE = "#c9d0da"
BLUE = "#0b62b8"
RED = "#c2330c"
GREEN = "#0f6b5c"
PAPER = "#ffffff"
TINT = "#f1f4f9"

LEADING = 1.25
SPILL = 1.25
"""How far past the wanted width a graph may reach before it is wrapped or turned."""
_MARGIN = 14
# Helvetica's widths in hundredths of the size, which Arial and Liberation Sans share.
_WIDTHS = {
    character: width
    for width, characters in {
        22: "'ijl|‘’",
        28: " !,./:;I[\\]ft",
        33: '"()-`r{}“”‹›',
        39: "*",
        50: "^Jcksvxyz",
        56: "#$0123456789?L_abdeghnopqu",
        58: "+<=>~×¬",
        61: "FTZ",
        67: "&ABEKPSVXY",
        72: "CDHNRUw",
        78: "GOQ",
        85: "%Mm",
        100: "@W…—⇒",
    }.items()
    for character in characters
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Picture(NamedTuple):
    body: str
    width: float
    height: float

    def at(self, x: float, y: float) -> str:
        return element("g", self.body, transform=f"translate({number(x)} {number(y)})")

    def document(self, title: str) -> str:
        """A whole SVG. It brings its own paper, so that it can be read on a dark page."""
        width, height = round(self.width) + 2 * _MARGIN, round(self.height) + 2 * _MARGIN
        paper = element("rect", width=width, height=height, rx=8, fill=PAPER)
        return element(
            "svg",
            "\n" + paper + self.at(_MARGIN, _MARGIN),
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            viewBox=f"0 0 {width} {height}",
            font_family="Helvetica, Arial, 'Liberation Sans', sans-serif",
            role="img",
            aria_label=title,
        )


def escaped(content: object) -> str:
    """Safe as text and as an attribute's value, in XML and in HTML."""
    return escape(_NOT_XML.sub("\ufffd", str(content)))


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    return f"{value:z.1f}".removesuffix(".0")


def element(name: str, body: str = "", /, **attributes: object) -> str:
    """`body` is markup. In an attribute's name `_` stands for `-`, and one whose value is None is left out."""
    written = "".join(map(_attribute, attributes, attributes.values()))
    return f"<{name}{written}>{body}</{name}>\n" if body else f"<{name}{written}/>\n"


@lru_cache(maxsize=4096, typed=True)
def _attribute(key: str, value: object) -> str:
    if value is None:
        return ""
    return f' {key.strip("_").replace("_", "-")}="{number(value) if isinstance(value, float) else escaped(value)}"'


def path(*steps: str | float, **attributes: object) -> str:
    data = " ".join([step if isinstance(step, str) else number(step) for step in steps])
    return element("path", d=data, **{"fill": "none", **attributes})


@lru_cache(maxsize=4096)
def text_width(content: str, size: float) -> float:
    return size * sum(_WIDTHS.get(character) or _guessed_width(character) for character in content) / 100


def _guessed_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 100
    return _WIDTHS.get(unicodedata.normalize("NFD", character)[0], 62)


def text(content: str, x: float, y: float, size: float, fill: str = INK, *, align: float = 0.5, **more: object) -> str:
    """`y` is the middle of the line, and `align` the share of the text that lies left of `x`.

    Its length is stated, so that labels keep clear of each other whatever font the reader has.
    """
    width = text_width(content, size)
    place = {"x": x - align * width, "y": y + 0.35 * size, "textLength": width, "lengthAdjust": "spacingAndGlyphs"}
    return element("text", escaped(content), **place, font_size=size, fill=fill, **more) if width else ""


def caption(content: str, size: float, fill: str = INK) -> Picture:
    return Picture(text(content, 0, size * LEADING / 2, size, fill, align=0), text_width(content, size), size * LEADING)


def titled(title: str, picture: Picture) -> Picture:
    return stacked([caption(shortened(title, 80), 15, BLUE), picture], 6)


def shortened(content: str, most: int) -> str:
    """On one line, and without its middle if it is too long."""
    content = " ".join(content.split())
    return content if len(content) <= most else f"{content[: most // 2]}…{content[-(most // 2 - 1) :]}"


def stacked(pictures: Iterable[Picture], gap: float) -> Picture:
    parts, width, y = [], 0.0, 0.0
    for picture in pictures:
        if picture.height:
            parts.append(picture.at(0, y))
            width, y = max(width, picture.width), y + picture.height + gap
    return Picture("".join(parts), width, max(y - gap, 0))


def beside(pictures: Sequence[Picture], gap: float, *, align: float = 0) -> Picture:
    """`align` is 0 for level tops, and 0.5 for level middles."""
    height = max((picture.height for picture in pictures), default=0)
    parts, x = [], 0.0
    for picture in pictures:
        parts.append(picture.at(x, align * (height - picture.height)))
        x += picture.width + gap
    return Picture("".join(parts), max(x - gap, 0), height)


def wrapped(widths: Iterable[float], gap: float, most: float) -> list[list[int]]:
    """The indices of the items on each line."""
    lines: list[list[int]] = []
    used = 0.0
    for index, width in enumerate(widths):
        if not lines or used + width > most:
            lines.append([])
            used = 0
        lines[-1].append(index)
        used += width + gap
    return lines


def flowed(pictures: Sequence[Picture], gap: float, most: float) -> Picture:
    lines = wrapped((picture.width for picture in pictures), gap, most)
    return stacked((beside([pictures[index] for index in line], gap) for line in lines), 3)
