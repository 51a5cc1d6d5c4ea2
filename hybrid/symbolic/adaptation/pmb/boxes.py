"""What the bank spells out with boxes: attributions, conditionals and modals."""

from __future__ import annotations

from hybrid.symbolic.adaptation.quantifiers import quantify
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Sketch


def attributions(sketch: Sketch, lexicon: Lexicon) -> None:
    """In release 3 a verb points at a referent `proposition`, and its box attributes the clause."""
    propositions = [term for term in reversed(sketch.terms) if term.lemma == "proposition"]
    for term in sketch.terms:
        for link in term.labelled("ATTRIBUTION"):
            while propositions and not propositions[-1].backlinks:
                propositions.pop()
            standing_in = propositions[-1] if propositions else None
            inside = term.boxes[0].all_terms() if term.boxes else []
            verb = next((other for other in reversed(inside) if other.pos in ("v", "a")), None)
            if standing_in:
                link.cut()
                sketch.merge(link.target, standing_in)
            elif verb:
                link.move(source=verb)
                link.label = "Proposition"


def negated_segments(sketch: Sketch, lexicon: Lexicon) -> None:
    """In *not a nurse, but a doctor*, SBN goes on from inside the negation, which covers the first segment alone."""
    for term in sketch.terms:
        first = term.boxes[0].first if term.operator == "not" else None
        if (
            first
            and first.operator == "prop"
            and first.labelled("CONTRAST", "CONSEQUENCE", "CONTINUATION", "EXPLANATION", "RESULT")
        ):
            term.operator, first.operator = "prop", "not"


def conditionals(sketch: Sketch, lexicon: Lexicon) -> None:
    """Before release 4 a universal is a conditional whose first half has no clause."""
    for term in () if sketch.wording.said("if", "unless") else sketch.terms:
        if not term.boxes or any(
            inner.is_predicate and (inner.is_tensed or inner.boxes) for inner in term.boxes[0].terms
        ):
            continue
        links = [link for link in term.labelled("CONSEQUENCE") if link.target.boxes]
        for body in term.boxes[1:] if term.operator == "imp" else [link.target.boxes[0] for link in links]:
            quantify(sketch, lexicon, term.boxes[0], body)
            term.word = "every"
        for link in links:
            link.cut()


def modal_words(sketch: Sketch, lexicon: Lexicon) -> None:
    """The bank has one box for *must* and *should*, and a plain negation for *never* and *nobody*."""
    for term in sketch.terms:
        if term.operator in ("pos", "nec", "not", "imp") and term.word != "every":
            term.word = "should" if term.operator == "nec" and sketch.wording.said("should", "shouldn", "ought") else ""
        if term.operator == "not" and sketch.wording.said("never"):
            term.modify(":time ever")
        elif term.operator == "not" and any(inner.concept in ("nobody", "nothing") for inner in term.boxes[0].terms):
            term.operator = "prop"
