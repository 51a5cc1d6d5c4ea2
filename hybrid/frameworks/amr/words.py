"""What the lexicon says of a word: its lemmas and its concepts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from os.path import commonprefix

from hybrid.symbolic.inflection import ADVERB_ENDINGS, DEGREE_ENDINGS, PARTICIPLE_ENDINGS, S_ENDINGS, regular_lemmas
from hybrid.symbolic.tables import shipped_table
from hybrid.symbolic.templates import Template, parse_template, split_sense

CACHED_WORDS = 1 << 12
_ENDINGS = (*S_ENDINGS, ("men", "man"), *PARTICIPLE_ENDINGS, *DEGREE_ENDINGS, *ADVERB_ENDINGS)


def closed_class(kind: str, word: str) -> str | None:
    return shipped_table("grammar").get(f"{kind} {word}")


@lru_cache(CACHED_WORDS)
def lemmas(word: str) -> tuple[str, ...]:
    """A lower-case word, and all that it might be a form of. Some are not words."""
    irregular = (row[0] for row in shipped_table("inflections").rows(word))
    regular = regular_lemmas(word, _ENDINGS)
    return tuple(
        dict.fromkeys((word, *irregular, *(lemma for lemma in regular if len(lemma) > 2 or word[-2:] == "es")))
    )


@lru_cache(CACHED_WORDS)
def templates(word: str) -> tuple[Template, ...]:
    """The pieces of AMR that the lexicon has for a word, in any part of speech."""
    keys = (f"{lemma}.{pos}" for lemma in lemmas(word) for pos in "vnar")
    texts = (shipped_table(name).get(key) for key in keys for name in ("entries", "concepts"))
    return tuple(parse_template(text) for text in dict.fromkeys(texts) if text)


def concepts_in(template: Template) -> Iterator[str]:
    if template.concept:
        yield template.concept
    for _, branch in template.branches:
        if isinstance(branch, Template):
            yield from concepts_in(branch)


def main_concept(template: Template, word: str) -> str:
    """The concept that is most like the word, or else the innermost."""
    return max(reversed(list(concepts_in(template))), key=lambda concept: len(commonprefix([concept, word])))


@lru_cache(CACHED_WORDS)
def evoked(word: str) -> tuple[str, ...]:
    """The main concept of each of a word's templates."""
    return tuple(dict.fromkeys(main_concept(template, word) for template in templates(word)))


@lru_cache(CACHED_WORDS)
def cues(label: str, weak: bool = False) -> list[str]:
    """The words that evoke a concept without spelling it."""
    return [cue for row in shipped_table("cues").rows(label) for cell in row[weak : weak + 1] for cue in cell.split()]


def is_listed(frame: str) -> bool:
    return bool(shipped_table("arguments").rows(frame))


@lru_cache(CACHED_WORDS)
def usual_frame(stem: str) -> str | None:
    """The commonest frame with this stem, or else its first."""
    for pos in "van":
        concept = shipped_table("concepts").get(f"{stem}.{pos}") or ""
        if concept != stem == split_sense(concept)[0]:
            return concept
    if not shipped_table("arguments").has_prefix(f"{stem}-"):
        return None
    return next(filter(is_listed, (f"{stem}-{sense:02}" for sense in range(1, 91))), None)
