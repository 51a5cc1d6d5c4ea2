"""From a predicted label to a concept."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from hybrid.frameworks.amr.notation import USUAL_SENSE, is_abstract, split_sense
from hybrid.frameworks.amr.words import CACHED_WORDS, evoked, is_listed, lemmas, table, usual_frame

_SEPARATORS = re.compile(r'[\s"()/:~#\\+-]+')


@lru_cache(CACHED_WORDS)
def concept(label: str, word: str) -> str:
    """Fill in a usual sense, and mend a frame that PropBank lacks or a plural that the parser could not undo.

    >>> concept("go-00", "went"), concept("slew-07", "slew"), concept("geese", "geese")
    ('go-02', 'slay-01', 'goose')
    """
    stem, sense = split_sense(label)
    stem = _SEPARATORS.sub("-", stem.lower()).strip("-") or "thing"
    if not sense:
        return _singular(stem) if stem == word else stem
    frame = f"{stem}-{sense}"
    if sense != USUAL_SENSE and (is_listed(frame) or is_abstract(frame)):
        return frame
    return next(filter(None, _frames(stem, word)), f"{stem}-01")


def _frames(stem: str, word: str) -> Iterator[str | None]:
    yield usual_frame(stem)
    yield usual_frame(stem.replace("-", ""))
    particles = "".join(stem.partition("-")[1:])
    yield from (usual_frame(lemma + particles) for lemma in lemmas(word))
    yield from (concept for concept in evoked(word) if is_listed(concept))
    yield from map(usual_frame, lemmas(word))
    yield from evoked(word)


def _singular(word: str) -> str:
    """A plural that is a noun in its own right stays, and so do Latin ones such as *media*."""
    lemma = next((lemma for lemma, pos in table("inflections").rows(word) if pos == "n"), None)
    return lemma if lemma and not word.endswith("a") and not table("classes").get(word) else word
