"""Small constructions that AMR writes in a way of its own, each found by one word."""

from __future__ import annotations

from collections.abc import Callable

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, Link, Sketch, Term
from hybrid.symbolic.templates import is_frame

_UNIT_OF_TIME = "temporal-quantity"


def idioms(sketch: Sketch, lexicon: Lexicon) -> None:
    compass = lexicon.words("compass")
    for term in sketch.terms:
        if (rule := _compass if term.lemma in compass else _RULES.get(term.lemma)) and term in sketch:
            rule(sketch, term, lexicon)
        elif term.tag == "UH":
            _interjection(sketch, term, lexicon)
        elif term.lemma.startswith(("www.", "http://", "https://")) and '"' not in term.word and term.words:
            term.settle("url-entity", "address")
            term.values.append(("value", sketch.tokens[term.at].form))
        else:
            for link in term.backlinks.copy():
                if link.word in ("between", "per", "than"):
                    _object_of(link, lexicon)


def _interjection(sketch: Sketch, term: Term, lexicon: Lexicon) -> None:
    """*Oh* and *well* add nothing to a clause."""
    if term.is_modifier and not term.links and term.lemma != "please":
        sketch.drop(term)
    elif lexicon.word("expressive", term.lemma):
        term.modify(":mode expressive")


def _object_of(link: Link, lexicon: Lexicon) -> None:
    term = link.target
    if link.word == "between" and term.conjunction == "and":
        is_time = any(member.target.value("year") or member.target.value("time") for member in term.links)
        term.conjunction, link.label = "between", ":time" if is_time else ":location"
    elif link.word == "than" and not link.source.degree:
        if compared := next((own.target for own in link.source.links if own.target.degree in ("more", "less")), None):
            link.move(source=compared)
    elif link.word == "per" and lexicon.units.get(term.lemma) and not term.values:
        term.values.append(("quant", "1"))


def _modified(term: Term) -> Term | None:
    return next((link.source for link in term.backlinks if link.slot == "modifier"), None)


def _as(sketch: Sketch, term: Term, lexicon: Lexicon) -> None:
    """*As tall as*."""
    if (adjective := _modified(term)) and adjective.pos in ("a", "r") and not adjective.degree:
        adjective.degree, adjective.degree_words = "equal", term.words
        sketch.merge(adjective, term)


def _every(sketch: Sketch, term: Term, lexicon: Lexicon) -> None:
    """*Every day* is a rate."""
    period = _modified(term)
    if period is None or not any(link.slot == "modifier" or link.word == "in" for link in period.backlinks):
        return
    is_unit = (lexicon.units.get(period.lemma) or "").startswith(_UNIT_OF_TIME)
    if is_unit or period.value("weekday") or lexicon.word("kind", period.lemma) == "time":
        if is_unit and not period.value("quant"):
            period.values.append(("quant", "1"))
        for link in period.backlinks:
            link.label, link.slot, link.at = f":frequency (rate-entity-91 :ARG{3 if is_unit else 4} *)", "", term.at
        sketch.drop(term)


def _time(sketch: Sketch, term: Term, lexicon: Lexicon) -> None:
    """*Three times* is a frequency, and *for the first time* an ordinal."""
    inward = next((link for link in term.backlinks if link.slot == "modifier" or link.word == "for"), None)
    ordinal = next((link.target for link in term.links if lexicon.word("ordinal", link.target.lemma)), None)
    if inward and term.value("quant"):
        term.lemma, inward.label, inward.slot = "", ":frequency", ""
    elif inward and ordinal:
        inward.source.add_modifier(ordinal)
        for link in term.links.copy():
            if link.target is not ordinal:
                link.move(source=inward.source)
        sketch.drop(term)


def _too(sketch: Sketch, term: Term, lexicon: Lexicon) -> None:
    """*Too* that is no degree is *also*."""
    for link in term.backlinks:
        if link.slot == "modifier" and link.source.pos not in ("a", "r"):
            link.label, link.slot = ":mod", ""


def _much(sketch: Sketch, term: Term, lexicon: Lexicon) -> None:
    """*Too many* compares an amount. Of anything but a noun, *much* is a degree."""
    adverb = next((link.target for link in term.links if link.target.lemma == "too"), None)
    for link in [link for link in term.backlinks if link.slot == "modifier"]:
        if adverb:
            link.label, link.slot = ":ARG1-of (have-quant-91 :ARG2 * :ARG3 too)", ""
        elif link.source.pos != "n" and term.lemma == "much":
            link.label, link.slot = ":degree", ""
    if adverb and term.backlinks and not term.is_modifier:
        term.degree = ""
        sketch.drop(adverb)


def _those(sketch: Sketch, term: Term, lexicon: Lexicon) -> None:
    """*Those who wait* are people."""
    if term.word == "those" and term.pos == "n" and (term.links or len(term.backlinks) > 1):
        term.settle("person", "those")


def _it(sketch: Sketch, term: Term, lexicon: Lexicon) -> None:
    """The subject of *it is hard to see*, and of *it is you who left*, stands for nothing."""
    for head in [link.source for link in term.backlinks if link.slot == "subject"]:
        if head.pos == "a" and not head.degree and (clause := head.slot("clause")):
            clause.slot = "subject"
            sketch.drop(term)
        elif head.operator == COPULA and (other := head.slot("object")) and len(other.target.backlinks) > 1:
            sketch.drop(term)


def _compass(sketch: Sketch, term: Term, lexicon: Lexicon) -> None:
    """*Ten miles north of Rome* is a relative position."""
    origin = next((link for link in term.links if link.word in ("of", "from")), None)
    distance = next((link for link in term.links if link.target.value("quant") and not link.word), None)
    if origin and (distance or term.pos == "r") and not term.concept:
        term.settle(f"relative-position :direction {term.lemma}", "relative position")
        origin.label = ":op1"
        if distance:
            distance.label, distance.slot = ":quant", ""
        for link in [link for link in term.backlinks if link.slot == "modifier"]:
            link.label, link.slot = ":location", ""


def _make(sketch: Sketch, verb: Term, lexicon: Lexicon) -> None:
    """*To make a sketch* is to sketch."""
    link = verb.slot("object") if verb.pos == "v" else None
    noun = link.target if link else None
    if noun and noun.pos == "n" and not noun.concept and is_frame(frame := lexicon.concept(f"{noun.lemma}.n") or ""):
        verb.settle(frame, "light verb")
        verb.words = noun.words
        sketch.merge(verb, noun)


_RULES: dict[str, Callable[[Sketch, Term, Lexicon], None]] = {
    "as": _as,
    "every": _every,
    "each": _every,
    "time": _time,
    "too": _too,
    "much": _much,
    "many": _much,
    "that": _those,
    "those": _those,
    "it": _it,
    "make": _make,
}
