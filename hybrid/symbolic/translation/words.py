"""Choosing the concept of a content word: its frame, verbalisation, or the word itself."""

from __future__ import annotations

import re

from hybrid.symbolic.inflection import ADVERB_ENDINGS, PARTICIPLE_ENDINGS, regular_lemmas
from hybrid.symbolic.lexicon import Key, Lexicon, lookup
from hybrid.symbolic.sketch import Term

# Where a word has no row under its own part of speech, another's will do.
_RELATED_POS = {"r": "ra", "a": "ar", "n": "n", "v": "v"}


def concept_of(term: Term, lexicon: Lexicon) -> tuple[str | None, str]:
    """A template and its source, or None if the word stands for itself."""
    lemma, pos = term.lemma, term.pos or "n"
    senses = (term.synset,) if term.sense else ()
    has_clues = pos == "v" and lexicon.remembering(_has_clues)(lemma)
    clued = tuple([f"{lemma}.v {clue}" for clue in _clues(term)]) if has_clues else ()
    is_participle = term.tag in ("VBN", "VBG", "VBD") and term.word != lemma
    adverb = term.word if pos in "ar" and term.word.endswith("ly") else lemma
    return lexicon.remembering(_concept)(lemma, pos, senses + clued, adverb, is_participle)


def _has_clues(lexicon: Lexicon, verb: str) -> bool:
    return lexicon.senses.has_prefix(f"{verb}.v ") or lexicon.entries.has_prefix(f"{verb}.v ")


def _concept(
    lexicon: Lexicon, lemma: str, pos: str, senses: tuple[str, ...], adverb: str, is_participle: bool
) -> tuple[str | None, str]:
    keys: list[Key] = [(table, sense) for sense in senses for table in (lexicon.entries, lexicon.senses)]
    for word in dict.fromkeys((adverb, lemma)):
        keys += [
            (table, f"{word}.{other}")
            for other in _RELATED_POS.get(pos, "n")
            for table in (lexicon.entries, lexicon.concepts)
        ]
    if found := lookup(*keys):
        return found
    if pos == "v" and (found := lookup(*((lexicon.concepts, stem) for stem in _stems(lemma) if stem.endswith(".v")))):
        return found
    if pos == "v":
        return f"{plain(lemma)}-01", "verb without a frame"
    if pos in "ar":
        for stem in [f"{lemma}.v"] if is_participle else _stems(lemma):
            if found := lookup((lexicon.concepts, stem)):
                return found
    return None, "the word itself"


def adverb_template(term: Term, lexicon: Lexicon) -> str | None:
    """The entry of a modifier that is a whole piece of AMR, such as *never* or *many*."""
    if not term.backlinks or term.degree:
        return None
    if term.backlinks[0].slot != "modifier" or any(link.slot != "modifier" for link in term.backlinks):
        return None
    if term.pos == "n":
        is_bare_time = term.backlinks[0].label == "Time" and not term.links and not term.values
        return lexicon.word("adverb", term.lemma) if is_bare_time else None
    if any(link.word for link in term.links):
        return None
    kind = "adjective" if term.backlinks[0].source.pos == "n" else "adverb"
    word = term.word if term.word.endswith("ly") and not term.sense else term.lemma
    found = lexicon.word(kind, word) or lexicon.word("determiner", word)
    return found or (lexicon.word("adverb", word) if term.pos == "r" else None)


def plain(lemma: str) -> str:
    """A lemma in the letters that a template can hold."""
    return re.sub(r'[\s()":*+/~]+', "-", lemma).strip("-") or "thing"


def _clues(verb: Term) -> list[str]:
    """What decides among a verb's senses: its object, a preposition, or the kind of its complement."""
    complements = [
        link
        for link in verb.links
        if link.slot in ("object", "clause", "second") or link.label in ("Theme", "Patient", "Proposition")
    ]
    complements = [link for link in complements if link.slot not in ("subject", "sole")]
    clues = [link.target.lemma for link in complements if link.target.lemma] + [
        link.word or link.marker for link in verb.links if link.word or link.marker
    ]
    clues += ["<quotation>" for link in complements if link.label == "Quotation"]
    return clues + ["<clause>" if link.target.is_predicate else "<object>" for link in complements[:1]]


def _stems(lemma: str) -> list[str]:
    """The keys behind an adverb in -ly and a participle."""
    verbs = regular_lemmas(lemma, PARTICIPLE_ENDINGS)
    verbs += [verb[:-1] for verb in verbs[-1:]]  # its consonant may be doubled
    keys = [f"{adjective}.a" for adjective in regular_lemmas(lemma, ADVERB_ENDINGS)]
    return keys + [f"{verb}.v" for verb in verbs if len(verb) > 2]
