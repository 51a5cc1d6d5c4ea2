"""Choosing the concept of a content word: its frame, verbalisation, or the word itself."""

from __future__ import annotations

import re

from hybrid.symbolic.lexicon import Lexicon, lookup
from hybrid.symbolic.sketch import Term
from hybrid.symbolic.tables import Table

# Where a word has no row under its own part of speech, another's will do.
_RELATED_POS = {"r": "ra", "a": "ar", "n": "n", "v": "v"}


def concept_of(term: Term, lexicon: Lexicon) -> tuple[str | None, str]:
    """A template and its source, or None if the word stands for itself."""
    lemma, pos = term.lemma, term.pos or "n"
    keys: list[tuple[Table, str]] = []
    if term.sense:
        keys += [(lexicon.entries, term.synset), (lexicon.senses, term.synset)]
    if pos == "v":
        keys += [(table, f"{lemma}.v {clue}") for clue in _clues(term) for table in (lexicon.entries, lexicon.senses)]
    for word in dict.fromkeys((term.word, lemma) if pos in "ar" and term.word.endswith("ly") else (lemma,)):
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
        for stem in [f"{lemma}.v"] if term.tag in ("VBN", "VBG", "VBD") and term.word != lemma else _stems(lemma):
            if found := lookup((lexicon.concepts, stem)):
                return found
    return None, "the word itself"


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
    return clues + ["<clause>" if link.target.is_predicate else "<object>" for link in complements[:1]]


def _stems(lemma: str) -> list[str]:
    """The keys behind an adverb in -ly and a participle."""
    if lemma.endswith("ly"):
        return [f"{stem}.a" for stem in (lemma[:-2], lemma[:-3] + "y", lemma[:-1] + "e")]
    for ending in ("ed", "ing"):
        if lemma.endswith(ending):
            stem = lemma.removesuffix(ending)
            return [f"{verb}.v" for verb in (stem + "e", stem, stem[:-1], stem[:-1] + "y") if len(verb) > 2]
    return []
