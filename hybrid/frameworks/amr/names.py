"""The words of a name."""

from __future__ import annotations

import re
from collections.abc import Sequence

from hybrid.frameworks.amr.words import table
from hybrid.resolve.fragments import Span
from hybrid.symbolic.entity_types import family
from hybrid.tokens import Token

_SPACED_JOINER = re.compile(r" (-) |(?<=\w) (?='s\b)")


def place_of(demonym: str) -> str | None:
    """The place behind a lower-case nationality, in the singular or the plural."""
    return table("demonyms").get(demonym) or table("demonyms").get(demonym.removesuffix("s"))


def name_words(tokens: Sequence[Token], span: Span, kind: str) -> tuple[list[str], bool]:
    """The operands of a name, and whether they are those of a place that the text has only the adjective of."""
    first, last = span
    text = tokens[first].form
    for index in range(first + 1, last + 1):
        text += " " * (tokens[index].start > tokens[index - 1].end) + tokens[index].form
    if family(kind) == "place" and (place := place_of(text.lower())) and place.lower() != text.lower():
        return place.split(), True
    if family(kind) == "people" and text.endswith(("ans", "ists", "ats", "ims", "ics", "ites")):
        text = text[:-1]
    words = _SPACED_JOINER.sub(r"\1", text).split()
    return [bare for word in words if (bare := word.strip('",'))] or words, False
