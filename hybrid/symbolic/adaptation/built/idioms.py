"""Small constructions that AMR writes in a way of its own, each found by one word."""

from __future__ import annotations

from collections.abc import Callable

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import GROUP, Link, Sketch, Term

_UNIT_OF_TIME = "temporal-quantity"


def idioms(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        if (rule := _RULES.get(term.lemma)) and term in sketch:
            rule(sketch, term, lexicon)
        elif term.tag == "UH" and lexicon.word("expressive", term.lemma) and not term.is_modifier:
            term.modify(":mode expressive")
        elif term.lemma.startswith(("www.", "http://", "https://")) and '"' not in term.word and term.words:
            term.settle("url-entity", "address")
            term.values.append(("value", sketch.tokens[term.at].form))
        elif term.operator == GROUP or term.pos == "n":
            for link in term.backlinks:
                if link.word in ("between", "per"):
                    _object_of(link, lexicon)


def _object_of(link: Link, lexicon: Lexicon) -> None:
    term = link.target
    if link.word == "between" and term.conjunction == "and":
        is_time = any(member.target.value("year") or member.target.value("time") for member in term.links)
        term.conjunction, link.label = "between", ":time" if is_time else ":location"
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
            link.cut() if link.target is ordinal else link.move(source=inward.source)
        sketch.drop(term)


def _too(sketch: Sketch, term: Term, lexicon: Lexicon) -> None:
    """*Too* that is no degree is *also*."""
    for link in term.backlinks:
        if link.slot == "modifier" and link.source.pos not in ("a", "r"):
            link.label, link.slot = ":mod", ""


def _much(sketch: Sketch, term: Term, lexicon: Lexicon) -> None:
    """*Too many* and *so much* compare an amount. Of anything but a noun, *much* is a degree."""
    for link in term.backlinks:
        if link.slot == "modifier" and link.source.pos != "n" and term.lemma == "much":
            link.label, link.slot = ":degree", ""


_RULES: dict[str, Callable[[Sketch, Term, Lexicon], None]] = {
    "as": _as,
    "every": _every,
    "each": _every,
    "time": _time,
    "too": _too,
    "much": _much,
}
