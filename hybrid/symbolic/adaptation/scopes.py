"""What is spelt out with boxes, above all in the Parallel Meaning Bank: universals, disjunctions, modals and attributions."""

from __future__ import annotations

from hybrid.symbolic.adaptation.pmb import words_of_text
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Scope, Sketch, Term

_UNIVERSAL_PRONOUNS = ("everyone", "everybody", "everything", "anyone", "anybody", "anything")


def double_negations(sketch: Sketch, lexicon: Lexicon) -> None:
    """A negation that asserts nothing but further negations is a universal or a disjunction, not a polarity."""
    for outer in sketch.terms:
        if outer.operator != "not" or (sketch.is_tagged and outer.words):
            continue
        restrictor = outer.boxes[0]
        inner = [term for term in restrictor.terms if term.operator == "not"]
        if not inner or not _is_restrictor(restrictor, inner):
            continue
        if len(inner) > 1:
            outer.operator = "prop"
            for term in inner:
                term.operator, term.joiner = "prop", "or"
        else:
            outer.operator = inner[0].operator = "prop"
            _quantify(sketch, lexicon, restrictor, inner[0].boxes[0])


def _is_restrictor(scope: Scope, inner: list[Term]) -> bool:
    """A clause in the outer box is a relative clause of the restrictor if the inner box speaks of its noun."""
    clauses = [term for term in scope.terms if term.pos in ("v", "a") and term.is_tensed]
    mentioned = {link.target for negation in inner for term in _all_terms(negation.boxes[0]) for link in term.links}
    return all(
        any(link.target in mentioned and scope in link.target.scopes for link in clause.links) for clause in clauses
    )


def _all_terms(scope: Scope) -> list[Term]:
    terms = list(scope.terms)
    for term in terms:
        terms += [inner for box in term.boxes for inner in box.terms]
    return terms


def _quantify(sketch: Sketch, lexicon: Lexicon, restrictor: Scope, body: Scope) -> None:
    words = words_of_text(sketch)
    for term in restrictor.terms:
        term.is_dependent = term.is_dependent or term.pos in ("v", "a")
    nouns = [
        term
        for term in restrictor.terms
        if term.pos == "n" and not term.names and term.concept not in ("i", "you", "we", "he", "she")
    ]
    inside = set(_all_terms(body))
    bound = next(
        (noun for noun in nouns if any(link.source in inside for link in noun.backlinks)), nouns[0] if nouns else None
    )
    if bound is None:
        clause = next((term for term in _all_terms(body) if term.pos in ("v", "a")), None)
        if clause and "always" in words:
            sketch.modify(clause, ":time always")
    elif bound.lemma in ("person", "entity") and not bound.links and bound.concept not in ("they", "person"):
        default = "everyone" if bound.lemma == "person" else "everything"
        bound.settle(next((word for word in words if word in _UNIVERSAL_PRONOUNS), default), "universal")
    else:
        word = next((word for word in words if word in ("all", "every", "each", "any", "both", "whole")), "all")
        sketch.modify(bound, f":mod {word}")


def negated_segments(sketch: Sketch, lexicon: Lexicon) -> None:
    """In *not a nurse, but a doctor*, SBN goes on from inside the negation, which covers the first segment alone."""
    for term in sketch.terms:
        first = next(iter(term.boxes[0].terms), None) if term.operator == "not" else None
        if (
            first
            and first.operator == "prop"
            and first.labelled("CONTRAST", "CONSEQUENCE", "CONTINUATION", "EXPLANATION", "RESULT")
        ):
            term.operator, first.operator = "prop", "not"


def conditionals(sketch: Sketch, lexicon: Lexicon) -> None:
    """Before release 4 a universal is a conditional whose first half has no clause."""
    for term in sketch.terms:
        pairs = [
            (term.boxes[0], link.target.boxes[0], link)
            for link in term.labelled("CONSEQUENCE")
            if term.boxes and link.target.boxes
        ]
        for first, second, link in [(*term.boxes, None)] if term.operator == "imp" else pairs:
            if not any(inner.is_predicate and (inner.is_tensed or inner.boxes) for inner in first.terms):
                _quantify(sketch, lexicon, first, second)
                term.word = "every"
                if link:
                    link.cut()


def attributions(sketch: Sketch, lexicon: Lexicon) -> None:
    """In release 3 a verb points at a referent `proposition`, and its box attributes the clause."""
    for term in sketch.terms:
        for link in term.labelled("ATTRIBUTION"):
            inside = _all_terms(term.boxes[0]) if term.boxes else []
            standing_in = next(
                (other for other in sketch.terms if other.lemma == "proposition" and other.backlinks), None
            )
            verb = next((other for other in reversed(inside) if other.pos in ("v", "a")), None)
            if standing_in:
                link.cut()
                sketch.merge(link.target, standing_in)
            elif verb:
                link.move(source=verb)
                link.label = "Proposition"


def modal_words(sketch: Sketch, lexicon: Lexicon) -> None:
    """The bank has one box for *must* and *should*, and a plain negation for *never*."""
    words = words_of_text(sketch)
    for term in sketch.terms:
        if term.operator in ("pos", "nec", "not", "imp") and term.word != "every":
            term.word = ""
        if term.operator == "nec":
            term.word = next((word.removesuffix("n") for word in words if word in ("should", "shouldn", "ought")), "")
        elif term.operator == "not" and "never" in words:
            sketch.modify(term, ":time ever")
        elif term.operator == "not" and any(
            inner.concept in ("nobody", "nothing", "no-one") for inner in term.boxes[0].terms
        ):
            term.operator = "prop"


PMB_RULES = (attributions, double_negations, negated_segments, conditionals, modal_words)
