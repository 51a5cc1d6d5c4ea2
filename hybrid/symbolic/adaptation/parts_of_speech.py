"""Parts of speech for the notations that have none: drawn boxes and NLTK's text."""

from __future__ import annotations

from collections.abc import Iterable

from hybrid.drs.structure import Predicate
from hybrid.symbolic.inflection import S_ENDINGS, regular_lemmas
from hybrid.symbolic.lexicon import Lexicon

GENERIC_NOUNS = frozenset(
    {"thing", "person", "male", "female", "group", "entity", "quantity", "amount", "neuter", "pro"}
)
"""Symbols that stand for a pronoun or a determiner as often as for a noun."""


def verb_stem(word: str, lexicon: Lexicon) -> str | None:
    """The verb of which a word is the present tense, as a DRS written by hand may have it."""
    stems = ["have"] if word == "has" else [word, *regular_lemmas(word, S_ENDINGS)]
    return next((stem for stem in stems if lexicon.concept(f"{stem}.v")), None)


def guess_pos(predicate: Predicate, nouns: Iterable[Predicate], count: int, has_roles: bool, lexicon: Lexicon) -> str:
    """By the referent's letter and roles, the `nouns` found among its `count` predicates so far, and the lexicon."""
    word, letter = predicate.symbol.lower(), predicate.referent[0]
    usual = lexicon.classes.get(f"{word}.pos") or "n"
    is_verb = verb_stem(word, lexicon) is not None
    if lexicon.word("conjunction", word) or (usual == "r" and (count > 1 or letter in "ep")):
        return "r"
    if letter == "s":
        return "a"
    if letter == "e" or (has_roles and is_verb and not lexicon.noun_class(word)):
        return "r" if usual == "a" and count > 1 and not is_verb else "v"
    if word in GENERIC_NOUNS:
        return "n"
    if usual == "a" and (count > 1 or (not lexicon.noun_class(word) and not lexicon.demonyms.get(word))):
        return "a"
    is_described = any(noun.symbol.lower() not in GENERIC_NOUNS for noun in nouns)
    return "v" if is_verb and (is_described or not lexicon.noun_class(word) or (has_roles and usual == "v")) else "n"
