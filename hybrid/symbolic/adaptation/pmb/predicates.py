"""The copula, ages, degrees and commands."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, Sketch

_COPULA_SLOTS = {"Theme": "subject", "Agent": "subject", "Co-Theme": "object", "Attribute": "object"}


def copulas(sketch: Sketch, lexicon: Lexicon) -> None:
    """A copula with no subject says only that its object is there."""
    for term in sketch.terms:
        if term.lemma == "event" and term.pos == "v" and len(term.links) == 1:
            term.operator, term.links[0].slot = COPULA, "object"
        elif term.lemma == "be" and term.pos == "v":
            term.operator = COPULA
            for link in term.links:
                link.slot = _COPULA_SLOTS.get(link.label, link.slot)
            has_expletive = any(link.target.lemma == "entity" for link in term.labelled("modifier"))
            is_existential = has_expletive or len(term.links) == 1 or "there" in sketch.wording.words[:2]
            if is_existential and not term.slot("object") and (subject := term.slot("subject")):
                subject.slot = "object"


def expletives(sketch: Sketch, lexicon: Lexicon) -> None:
    """The *it* of *it rains* is an entity equal to the event."""
    for term in sketch.terms:
        for link in term.labelled("modifier") if term.pos in ("v", "a") else ():
            if link.target.lemma == "entity":
                sketch.drop(link.target)


def ages(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        if term.lemma == "old" and term.slot("subject") and (years := term.labelled("Value")):
            term.settle("age-01", "age")
            years[0].label = ":ARG2"


def degrees(sketch: Sketch, lexicon: Lexicon) -> None:
    """*More*, *most* and *as* are referents of their own, which hold the two things compared."""
    for term in sketch.terms:
        for adverb in [link.target for link in term.labelled("Degree")]:
            degree = "equal" if adverb.lemma == "as" else lexicon.word("degree", adverb.lemma)
            if degree and degree != "so":
                term.degree = degree
                for link in adverb.labelled("Co-Theme"):
                    link.word = "than"
                for link in adverb.labelled("Theme"):
                    link.cut()
                sketch.merge(term, adverb)


def commands(sketch: Sketch, lexicon: Lexicon) -> None:
    """A command has no mark of its own: it is a sentence about the hearer with neither tense nor modal."""
    terms = sketch.terms
    events = [term for term in terms if term.pos in ("v", "a")]
    if not events:
        return
    if sketch.wording.words[:2] == ["let", "s"]:
        events[0].modify(":mode imperative")
        for link in events[0].links:
            link.target.concept = "we" if link.target.concept == "i" else link.target.concept
    elif (
        not events[0].is_tensed
        and not any(term.is_tensed or term.operator in ("pos", "nec") for term in terms)
        and any(link.target.concept in ("you", "we") for link in events[0].links)
        and "?" not in sketch.wording.lower
    ):
        events[0].modify(":mode imperative")
