"""Bounds on numbers, labels, and parts of a whole."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Link, Sketch, Term

_OF_SUBSTANCES = ("mass", "volume", "area", "percentage")
_VAGUE = ("many", "much", "most", "few", "several", "more", "enough")


def amounts(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        if term.pos != "n":
            if term.lemma in _VAGUE and (whole := _whole(term)):
                _part(term, whole)
            continue
        amount = term.value("quant") if term.values else None
        if amount == "1" and term.word == "one" and not term.lemma and not _whole(term):
            term.settle("one", "pronoun")
            term.take_values("quant")
        elif amount:
            _bound(term, amount, lexicon)
        elif sketch.form(term.at - 1) in ("a", "an") and lexicon.units.get(term.lemma):
            term.values.append(("quant", "1"))
        if term.links and (amount or term.concept or term.lemma in _VAGUE) and (whole := _whole(term)):
            unit = lexicon.units.get(term.lemma) or ""
            if not (amount and term.lemma):
                _part(term, whole)
            elif unit.startswith(_OF_SUBSTANCES):
                _measure(term, whole, ":quant")


def _bound(noun: Term, amount: str, lexicon: Lexicon) -> None:
    for link in noun.links:
        word = link.target
        if link.slot == "modifier" and word.at < noun.at + 2 and (bound := lexicon.word("bound", word.lemma)):
            word.settle(bound, "bound on a number")
            if lexicon.units.get(noun.lemma):
                link.cut()
                _replace(noun, word)
                word.link(":op1", noun)
                word.lemma, word.pos = "", "n"
            else:
                noun.take_values("quant")
                word.lemma, word.values, link.label, link.slot = "", [("op1", amount)], ":quant", ""
            return


def _replace(old: Term, new: Term) -> None:
    for link in old.backlinks.copy():
        link.move(target=new)


def _whole(part: Term) -> Link | None:
    return next((link for link in part.links if link.word == "of" and link.target.pos == "n"), None)


def _measure(amount: Term, link: Link, role: str) -> None:
    """In *two pounds of flour* the flour is the head."""
    link.cut()
    _replace(amount, link.target)
    link.target.link(role, amount)


def _part(part: Term, link: Link) -> None:
    """*All of them* is *they all*, and *two of the stars* are two stars among the stars."""
    whole = link.target
    if part.concept in ("all", "both", "each") or part.lemma in _VAGUE:
        _measure(part, link, ":mod" if part.concept else ":quant")
        return
    link.label = ":ARG1-of (include-91 :ARG2 *)"
    if not part.concept:
        part.lemma = whole.lemma if not whole.concept else ""
