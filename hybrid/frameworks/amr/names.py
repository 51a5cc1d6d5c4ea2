"""The words of a name."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from hybrid.frameworks.amr.words import CACHED_WORDS
from hybrid.resolve.fragments import Span
from hybrid.symbolic.entity_types import family
from hybrid.symbolic.tables import shipped_table
from hybrid.tokens import Token, is_attached

_PLURAL_ENDINGS = ("ans", "ists", "ats", "ims", "ics", "ites", "urds", "abs", "jews", "hindus", "nis")
_SPACED_JOINER = re.compile(r" (-) |(?<=\w) (?='s\b)")


@lru_cache(CACHED_WORDS)
def name_behind(words: str) -> str | None:
    """The name that a lower-case nationality or the like stands for, in the singular or the plural."""
    names = (
        shipped_table(name).get(key) for key in (words, words.removesuffix("s")) for name in ("demonyms", "aliases")
    )
    return next(filter(None, names), None)


def name_words(tokens: Sequence[Token], span: Span, kind: str) -> tuple[list[str], bool]:
    """The operands of a name, and whether they differ from the text's words, as *France* does from *French*."""
    first, last = span
    text = tokens[first].form
    for index in range(first + 1, last + 1):
        text += " " * (not is_attached(tokens[index - 1], tokens[index])) + tokens[index].form
    key = text.lower()
    name = name_behind(key) if family(kind) == "place" else kind != "person" and shipped_table("aliases").get(key)
    if name and name.lower() != key:
        return name.split(), True
    if (family(kind) == "people" or kind == "political-party") and key.endswith(_PLURAL_ENDINGS):
        text = text[:-1]
    words = _SPACED_JOINER.sub(r"\1", text).split()
    return [bare for word in words if (bare := word.strip('",'))] or words, False
