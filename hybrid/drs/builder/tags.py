"""Mend the lemmas and Penn tags that a parse lacks or has wrong."""

from __future__ import annotations

from hybrid.symbolic.inflection import DEGREE_ENDINGS, PARTICIPLE_ENDINGS, S_ENDINGS, irregular_lemmas, regular_lemmas
from hybrid.symbolic.lexicon import Lexicon
from hybrid.syntax import Lexeme

_VERB_TAGS = {"ng": "VBG", "ed": "VBN", "en": "VBN"}
_TAGS = {"PRON": "PRP", "DET": "DT", "PROPN": "NNP", "NUM": "CD", "INTJ": "UH", "ADP": "IN", "ADV": "RB", "ADJ": "JJ"}
_INFLECTED = {"NNS": "n", "VBZ": "v", "VBD": "v", "VBN": "v", "VBG": "v", "JJR": "a", "JJS": "a"}
CHECKED_TAGS = frozenset({"RBR", *_INFLECTED})
"""With any other tag, `checked_lemma` changes nothing."""


def guess_tag(lexeme: Lexeme, form: str, lexicon: Lexicon) -> str:
    upos, is_inflected = lexeme.upos, form != lexeme.lemma.lower()
    if upos in ("PRON", "DET", "ADV") and lexicon.word("wh", form):
        return "WRB" if upos == "ADV" else "WP"
    if upos == "AUX" and form != "do" and lexicon.word("modal", form):
        return "MD"
    if upos in ("VERB", "AUX"):
        return _VERB_TAGS.get(form[-2:], "VBD") if is_inflected else "VB"
    if upos in ("ADJ", "ADV") and is_inflected:
        return _TAGS[upos] + ("S" if form.endswith("st") else "R")
    if upos == "PART":
        return "POS" if "'" in form and form != "n't" else "TO" if form == "to" else "RB"
    return _TAGS.get(upos) or ("NNS" if is_inflected else "NN")


def checked_lemma(lexicon: Lexicon, form: str, lemma: str, tag: str) -> str:
    """The lemma as it is given, unless that is no word and the form is an inflection of one."""
    if tag == "RBR" and lexicon.word("adverb", form):  # *later* has an entry of its own
        return form
    pos = _INFLECTED.get(tag)
    if pos is None:
        return lemma
    irregular = irregular_lemmas(lexicon, form, pos)
    regular = regular_lemmas(form, S_ENDINGS + PARTICIPLE_ENDINGS + DEGREE_ENDINGS)
    # *Fell* and *found* are verbs of their own, but not in the past tense.
    candidates = [*irregular, lemma, *regular] if pos == "v" else [lemma, *irregular, *regular]
    return next((word for word in candidates if _is_word(word, pos, lexicon)), lemma)


def _is_word(word: str, pos: str, lexicon: Lexicon) -> bool:
    is_listed = lexicon.noun_class(word) if pos == "n" else lexicon.classes.get(f"{word}.pos") == pos
    return bool(is_listed or lexicon.concept(f"{word}.{pos}"))
