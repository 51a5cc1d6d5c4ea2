"""Bounds on numbers, labels, and parts of a whole."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Link, Sketch, Term


def amounts(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        if term.pos != "n":
            continue
        amount = term.value("quant") if term.values else None
        if amount == "1" and term.word == "one" and not term.lemma and not _whole(term):
            term.settle("one", "pronoun")
            term.take_values("quant")
        elif amount:
            _bound(term, amount, lexicon)
        if term.links and (amount or term.concept) and not (amount and term.lemma) and (whole := _whole(term)):
            _part(sketch, term, whole, lexicon)


def _bound(noun: Term, amount: str, lexicon: Lexicon) -> None:
    for link in noun.links:
        word = link.target
        if link.slot == "modifier" and word.at < noun.at + 2 and (bound := lexicon.word("bound", word.lemma)):
            noun.take_values("quant")
            word.settle(bound, "bound on a number")
            word.lemma, word.values = "", [("op1", amount)]
            link.label, link.slot = ":value" if noun.lemma in ("%", "percent") else ":quant", ""
            return


def _whole(part: Term) -> Link | None:
    return next((link for link in part.links if link.word == "of" and link.target.pos == "n"), None)


def _part(sketch: Sketch, part: Term, link: Link, lexicon: Lexicon) -> None:
    """*All of them* is *they all*, and *two of the stars* are two stars among the stars."""
    whole = link.target
    if part.concept in ("all", "both", "each"):
        link.cut()
        for inward in part.backlinks.copy():
            inward.move(target=whole)
        for scope in part.scopes:
            scope.heads = [whole if head is part else head for head in scope.heads]
        whole.link(":mod", part)
        return
    link.label = ":ARG1-of (include-91 :ARG2 *)"
    if not part.concept:
        part.lemma = whole.lemma if not whole.concept else ""
