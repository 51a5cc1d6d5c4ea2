"""Universals and disjunctions that are spelt out with negations."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Scope, Sketch, Term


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
            quantify(sketch, lexicon, restrictor, inner[0].boxes[0])


def _is_restrictor(scope: Scope, inner: list[Term]) -> bool:
    """A clause in the outer box is a relative clause of the restrictor if the inner box speaks of its noun."""
    clauses = [term for term in scope.terms if term.pos in ("v", "a") and term.is_tensed]
    mentioned = {link.target for negation in inner for term in negation.boxes[0].all_terms() for link in term.links}
    wholes = {link.target for part in mentioned for link in part.labelled("SubOf") if scope in part.scopes}
    bound = wholes | {term for term in mentioned if scope in term.scopes}
    return all(any(link.target in bound for link in clause.links) for clause in clauses)


def quantify(sketch: Sketch, lexicon: Lexicon, restrictor: Scope, body: Scope) -> None:
    """Mark the noun of the restrictor that the body speaks of as universal."""
    for term in restrictor.terms:
        term.is_dependent = term.is_dependent or term.pos in ("v", "a")
    definite = ("i", "you", "we", "he", "she")
    nouns = [term for term in restrictor.terms if term.pos == "n" and not term.names and term.concept not in definite]
    inside = dict.fromkeys(body.all_terms())
    spoken_of = (noun for noun in nouns if any(link.source in inside for link in noun.backlinks))
    bound = next(spoken_of, nouns[0] if nouns else None)
    is_plural = bound is not None and bool(sketch.text) and bound.concept in ("they", "person")
    if bound is None:
        clause = next((term for term in inside if term.pos in ("v", "a")), None)
        if clause and sketch.wording.said("always"):
            clause.modify(":time always")
    elif bound.lemma in ("person", "entity") and not bound.links and not is_plural:
        usual = "everyone" if bound.lemma == "person" else "everything"
        bound.settle(sketch.wording.said(*lexicon.words("universal-pronoun")) or usual, "universal")
    elif bound.concept not in lexicon.words("universal-pronoun"):
        bound.modify(f":mod {sketch.wording.said(*lexicon.words('universal-determiner')) or 'all'}")
