"""Boxer's relations: tense, which AMR leaves out, prepositions and subordinators."""

from __future__ import annotations

from hybrid.symbolic.adaptation.parts_of_speech import verb_stem
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import UNPLACED, Link, Sketch, Term

_LOWER_CASE_ROLES = {
    "agent": "Actor",
    "subj": "Actor",
    "patient": "Theme",
    "theme": "Theme",
    "obj": "Theme",
    "topic": "Topic",
    "recipient": "Recipient",
}
_SPECIAL_RELATIONS = {
    "loc_rel": ":location",
    "time_rel": ":time",
    "manner_rel": ":manner",
    "manner": ":manner",
    "nn": "of",
}
_NO_WORDS = frozenset(
    {"rel", "name", "modifier", "subset_of", "member_of", "superset_of", "continuation", "parallel", "contrast"}
)


def drop_tense(sketch: Sketch, lexicon: Lexicon) -> None:
    """AMR has no tense. A time that two clauses share is the trace of *when*."""
    for term in sketch.terms:
        tense = [link for link in term.backlinks if link.label.startswith("temp_")]
        if term.lemma == "time":
            _when(sketch, term, {link.source for link in tense if link.source.is_predicate})
        for link in tense:
            link.source.is_tensed = True
            link.cut()
        is_now = term.lemma == "now" and not term.words and term.pos != "r" and not term.backlinks
        if is_now or (term.lemma == "time" and not term.backlinks and not term.links and term.word != "time"):
            sketch.drop(term)


def _when(sketch: Sketch, time: Term, sharing: set[Term]) -> None:
    if len(sharing) < 2:
        return
    events = sorted(sharing, key=lambda event: (event.at, event.order))
    at = time.at
    if at == UNPLACED:
        at = next((at for at in range(events[-1].at, -1, -1) if sketch.form(at) == "when"), UNPLACED)
    subordinate = next((event for event in events if event.at > at), events[-1])
    others = [event for event in events if event is not subordinate]
    next((event for event in others if event.at < at), others[-1]).link("when", subordinate, "when", at)


def name_relations(sketch: Sketch, lexicon: Lexicon) -> None:
    """A role that stands on a preposition is that preposition; one on no word is an argument."""
    for term in sketch.terms:
        for link in term.links.copy():
            link.label = _LOWER_CASE_ROLES.get(link.label) or _SPECIAL_RELATIONS.get(link.label, link.label)
            if link.label[0].islower() and not link.word and link.label not in _NO_WORDS:
                link.word = link.label
            if (
                link.label == "of"
                and link.at == UNPLACED
                and (sketch.tokens or link.target.lemma not in ("male", "female", "person"))
            ):
                if not lexicon.word("pronoun", link.target.word) and link.target.lemma != "male":
                    link.slot, link.word = "modifier", ""
            elif link.label in ("Manner", "Time") and not link.word:
                link.slot = "modifier"
            elif link.label == "for" and link.at == UNPLACED and sketch.tokens and link.target.pos in ("a", "v"):
                link.label, link.word = "Result", ""
            elif not sketch.tokens and _is_plain_verb(link, lexicon):
                _reify(sketch, link)


def _is_plain_verb(link: Link, lexicon: Lexicon) -> bool:
    return (
        link.word == link.label
        and not lexicon.prepositions.get(link.word)
        and link.source.pos != "v"
        and bool(verb_stem(link.word, lexicon))
    )


def _reify(sketch: Sketch, link: Link) -> None:
    """A DRS written by hand says `chases(x, y)`, with no event."""
    event = sketch.add("", link.scope)
    event.lemma, event.pos, event.order = link.label, "v", link.order
    event.link("Actor", link.source)
    event.link("Theme", link.target)
    link.cut()


def order_clauses(sketch: Sketch, lexicon: Lexicon) -> None:
    """Between two clauses, a subordinator belongs to the one after it, whichever way Boxer's relation runs."""
    for link in [
        link for term in sketch.terms if term.boxes for link in term.links if link.target.boxes and link.at != UNPLACED
    ]:
        if link.at < _start(link.source) < _start(link.target) and not lexicon.word("discourse", link.label):
            link.move(link.target, link.source)


def _start(term: Term) -> int:
    starts = (_start(inner) for box in term.boxes for inner in box.terms)
    return min((start for start in starts if start != UNPLACED), default=UNPLACED if term.boxes else term.at)


def stem_verbs(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        if term.pos == "v" and not lexicon.concept(f"{term.lemma}.v"):
            term.lemma = verb_stem(term.lemma, lexicon) or term.lemma
