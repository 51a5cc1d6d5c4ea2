"""Direct speech, questions and commands."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, Scope, Sketch, Term


def reported_speech(sketch: Sketch, lexicon: Lexicon) -> None:
    """A verb of speech without a clause takes the ones after its colon, or else the ones before its comma."""
    heads = sketch.top.heads
    for index, verb in enumerate(heads):
        if not lexicon.word("speech", verb.lemma) or verb.slot("clause", "second"):
            continue
        if index + 1 < len(heads) and sketch.has_form(":", verb.at + 1, heads[index + 1].at):
            said, sketch.top.heads = heads[index + 1 :], heads[: index + 1]
        elif index and verb.joiner in (",", "?", "!") and not verb.slot("object"):
            said, sketch.top.heads = heads[:index] + heads[index + 1 :], [verb]
        else:
            continue
        quote = sketch.add("", sketch.top, said[0].at)
        quote.operator, quote.boxes = "prop", [Scope(quote)]
        quote.boxes[0].heads = said
        if said[0].at < verb.at:
            quote.boxes[0].connective, sketch.top.connective = sketch.top.connective, ""
        verb.link("Topic", quote).slot = "second" if verb.slot("object") else "clause"
        for link in verb.links:
            link.slot = {"sole": "subject", "object": "first"}.get(link.slot, link.slot)
        return


def moods(sketch: Sketch, lexicon: Lexicon) -> None:
    """Questions and commands, in the main clauses and in quoted speech."""
    asks = "?" in sketch.wording.lower or "?" in sketch.forms
    if not asks and not sketch.is_tagged:
        return
    may_be_polar = asks and not any("amr-unknown" in str(term.concept or term.values) for term in sketch.terms)
    quotations = {clause: _quotation(sketch, lexicon, clause) for clause in sketch.top.heads}
    hearer = None
    for clause in [*quotations, *(said for quotation in quotations.values() for said in quotation)]:
        if _is_command(sketch, clause):
            hearer = _command(sketch, _innermost(clause), hearer)
        elif may_be_polar and not quotations.get(clause) and _final_mark(sketch, clause) == "?":
            clause.modify(":polarity amr-unknown")


def _is_command(sketch: Sketch, clause: Term) -> bool:
    verb = _innermost(clause)
    if (
        verb.tag not in ("VB", "VBP")
        or clause.operator not in ("", COPULA, "not", "imp")
        or sketch.form(verb.at - 1) == "to"
    ):
        return False
    link = verb.slot("subject", "sole")
    return not link or link.target.is_blank or link.target.lemma == "please" or link.target.rule == "imperative"


def _command(sketch: Sketch, verb: Term, hearer: Term | None) -> Term:
    """Returns the hearer, who is that of any later command too."""
    subject = verb.slot("subject", "sole")
    if subject and subject.target.lemma == "please":
        verb.modify(":polite +")
    verb.modify(":mode imperative")
    hearer = hearer or next((term for term in sketch.terms if term.concept == "you"), None)
    hearer = hearer or (subject.target if subject else sketch.add())
    hearer.settle("you", hearer.rule or "imperative")
    if subject:
        sketch.merge(hearer, subject.target)
    else:
        verb.link("Actor", hearer).slot = "subject" if verb.links else "sole"
    return hearer


def _quotation(sketch: Sketch, lexicon: Lexicon, verb: Term) -> list[Term]:
    """The clauses of direct speech that a verb reports."""
    quote = verb.slot("clause", "second") if lexicon.word("speech", verb.lemma) else None
    if quote and quote.target.boxes and (quote.target.at < verb.at or sketch.has_form(":", verb.at, quote.target.at)):
        return quote.target.boxes[0].heads
    return []


def _innermost(clause: Term) -> Term:
    passed = set()  # a box that only relates propositions may have one of those around it as its head
    while clause.boxes and clause.boxes[-1].heads and clause not in passed:
        passed.add(clause)
        clause = clause.boxes[-1].heads[0]
    return clause


def _final_mark(sketch: Sketch, clause: Term) -> str:
    if sketch.is_tagged:
        return sketch.form(min(sketch.next_place(mark, clause.at) for mark in ".?!:"))
    return (sketch.text or "").rstrip(" \"'")[-1:] if clause is sketch.top.heads[-1] else ""
