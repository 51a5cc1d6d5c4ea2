"""English inflection: from a form to the lemmas that it may have."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon

Endings = tuple[tuple[str, str], ...]
"""Each ending, with what stands for it in the lemma."""

S_ENDINGS: Endings = (("ies", "y"), ("s", ""), ("es", ""))
PARTICIPLE_ENDINGS: Endings = (("ied", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))
DEGREE_ENDINGS: Endings = (("er", "e"), ("er", ""), ("est", "e"), ("est", ""))
ADVERB_ENDINGS: Endings = (("ly", ""), ("ily", "y"), ("ly", "le"))


def regular_lemmas(form: str, endings: Endings) -> list[str]:
    """Most of these are no words; the caller looks them up.

    >>> regular_lemmas("hoping", PARTICIPLE_ENDINGS)
    ['hope', 'hop']
    """
    return [form.removesuffix(ending) + replacement for ending, replacement in endings if form.endswith(ending)]


def irregular_lemmas(lexicon: Lexicon, form: str, pos: str) -> list[str]:
    """The table also lists the forms that double a consonant."""
    return [row[0] for row in lexicon.inflections.rows(form) if row[1] == pos]


def verb_lemmas(lexicon: Lexicon, form: str) -> frozenset[str]:
    """Every verb that a word could be a form of."""
    regular = regular_lemmas(form, S_ENDINGS + PARTICIPLE_ENDINGS)
    return frozenset((form, *irregular_lemmas(lexicon, form, "v"), *regular))
