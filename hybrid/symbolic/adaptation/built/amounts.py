"""Bounds on numbers, labels, and parts of a whole."""

from __future__ import annotations

from hybrid.symbolic.adaptation.boxer.determiners import whole_of
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Link, Sketch, Term

_OF_SUBSTANCES = ("mass", "volume", "area", "percentage")


def amounts(sketch: Sketch, lexicon: Lexicon) -> None:
    vague = lexicon.words("vague")
    for term in sketch.terms:
        if term.pos != "n":
            if term.lemma in vague and (whole := whole_of(term)):
                _part(term, whole, lexicon)
            continue
        amount = term.value("quant") if term.values else None
        if amount == "1" and term.word == "one" and not term.lemma and not whole_of(term):
            term.settle("one", "pronoun")
            term.take_values("quant")
        elif amount:
            _bound(term, amount, lexicon)
        elif sketch.form(term.at - 1) in ("a", "an") and lexicon.units.get(term.lemma):
            term.values.append(("quant", "1"))
        if term.links and (amount or term.concept or term.lemma in vague) and (whole := whole_of(term)):
            unit = lexicon.units.get(term.lemma) or ""
            if not (amount and term.lemma):
                _part(term, whole, lexicon)
            elif unit.startswith(_OF_SUBSTANCES):
                _measure(term, whole, ":quant")


def _bound(noun: Term, amount: str, lexicon: Lexicon) -> None:
    for link in noun.links:
        word = link.target
        if link.slot == "modifier" and word.at < noun.at + 2 and (bound := lexicon.word("bound", word.lemma)):
            word.settle(bound, "bound on a number")
            if lexicon.units.get(noun.lemma):
                link.cut()
                noun.pass_backlinks(word)
                word.link(":op1", noun)
                word.lemma, word.pos = "", "n"
            else:
                noun.take_values("quant")
                word.lemma, word.values, link.label, link.slot = "", [("op1", amount)], ":quant", ""
            return


def _measure(amount: Term, link: Link, role: str) -> None:
    """In *two pounds of flour* the flour is the head."""
    link.cut()
    amount.pass_backlinks(link.target)
    link.target.link(role, amount)


def _part(part: Term, link: Link, lexicon: Lexicon) -> None:
    """*All of them* is *they all*, and *two of the stars* are two stars among the stars."""
    whole = link.target
    if part.concept in ("all", "both", "each") or part.lemma in lexicon.words("vague"):
        _measure(part, link, ":mod" if part.concept else ":quant")
        return
    link.label = ":ARG1-of (include-91 :ARG2 *)"
    if not part.concept:
        part.lemma = whole.lemma if not whole.concept else ""
