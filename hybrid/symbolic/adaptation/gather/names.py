"""Boxer gives each word of a name a condition of its own. This joins them, in the text's own spelling."""

from __future__ import annotations

from itertools import pairwise

from hybrid.drs.structure import (
    Name,
)
from hybrid.symbolic.adaptation.parts_of_speech import GENERIC_NOUNS
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Sketch, Term


def add_names(sketch: Sketch, lexicon: Lexicon, term: Term, names: list[Name]) -> None:
    """A name on a noun's referent gets a term of its own."""
    for run in _runs(sketch, names):
        own = term if _is_free_for_name(term, lexicon) else sketch.add()
        if own is not term:
            term.link("name", own)
        own.lemma, own.pos, own.kind = "", "n", run[-1].kind
        words = [word for name in run for word in name.words]
        span = tuple(range(words[0], words[-1] + 1)) if words else ()
        sketch.anchor(own, span)
        spelt = [sketch.tokens[word].form for word in span] or [name.name.replace("_", " ").title() for name in run]
        parts = [part.strip('"“”()') or part for word in spelt for part in word.replace("_", " ").split()]
        own.names = parts or ["_"]


def _runs(sketch: Sketch, names: list[Name]) -> list[list[Name]]:
    """Two words are of one name if at most one token, and no noun or adjective, stands between them."""
    runs = [names[:1]]
    for last, name in pairwise(names):
        gap = range(last.words[-1] + 1, name.words[0]) if last.words and name.words else range(0)
        if len(gap) > 1 or any(sketch.tag(at) in ("NN", "NNS", "JJ") for at in gap):
            runs.append([])
        runs[-1].append(name)
    return runs


def _is_free_for_name(term: Term, lexicon: Lexicon) -> bool:
    """Whether nothing describes it but the symbol of a third-person pronoun."""
    if term.names or term.boxes:
        return False
    is_pronoun = term.lemma in GENERIC_NOUNS and lexicon.word("pronoun", term.word) not in ("i", "you", "we")
    return not term.lemma or (is_pronoun and bool(term.sense or not term.words))
