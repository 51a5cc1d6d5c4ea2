"""Collect a DRS's conditions by referent, into the terms and links of a sketch."""

from __future__ import annotations

from hybrid.drs.structure import Cardinality, Date, Drs, Name, Relation
from hybrid.symbolic.adaptation.gather.amounts import values_of
from hybrid.symbolic.adaptation.gather.descriptions import Descriptions
from hybrid.symbolic.adaptation.gather.names import add_names
from hybrid.symbolic.adaptation.gather.referents import Referents
from hybrid.symbolic.adaptation.gather.relations import add_relation
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Scope, Sketch, Term

__all__ = ["gather"]


def gather(drs: Drs, lexicon: Lexicon) -> Sketch:
    referents = Referents(drs, lexicon)
    descriptions = Descriptions(referents)
    _add_conditions(referents, descriptions)
    descriptions.drop_unused()
    sketch = referents.sketch
    for referent, at in referents.determiners:
        if (noun := referents.terms.get(referents.same.find(referent))) and sketch.form(at) not in ("a", "the"):
            noun.values.append(("determiner", sketch.form(at)))
    return sketch


def _add_conditions(referents: Referents, descriptions: Descriptions) -> None:
    """All but the predicates."""
    sketch = referents.sketch
    names: dict[Term, dict[tuple[int, str], Name]] = {}
    for order, (scope, condition) in enumerate(referents.conditions):
        if type(condition) is Relation:
            add_relation(referents, descriptions, order, scope, condition)
        elif type(condition) is Name:
            term = _placed(referents, condition.referent, order, scope)
            if referents.is_boxer:  # which lists a name's words from the last
                place = condition.words[0] if condition.words else -order
                names.setdefault(term, {}).setdefault((place, condition.name), condition)
            elif not term.names:
                term.names = condition.name.split()
        elif type(condition) is Cardinality or type(condition) is Date:
            term = _placed(referents, condition.referent, order, scope)
            if not term.words:
                sketch.anchor(term, condition.words)
            term.values += values_of(condition)
    for term, found in names.items():
        add_names(sketch, referents.lexicon, term, [found[key] for key in sorted(found)])


def _placed(referents: Referents, referent: str, order: int, scope: Scope) -> Term:
    """A referent's term. Without a predicate, it stands where it is first spoken of."""
    term = referents.term(referent)
    if not term.scopes:
        referents.sketch.put(term, scope)
        term.order = order
    return term
