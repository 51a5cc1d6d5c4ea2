"""Alternatives in the Parallel Meaning Bank, which are equalities under negations.

*Tea or milk* is one referent, equal to each drink under a negation of its own. In *drink tea instead of milk*, there
is no entity that equals the drinking and has milk as its patient.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from hybrid.drs.structure import Condition, Predicate, Relation
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import GROUP, Scope, Sketch

INSTEAD = "instead of"


def find_alternatives(conditions: Sequence[tuple[Scope, Condition]]) -> dict[Relation, tuple[str, str, str]]:
    """The equalities that must not merge their referents, each with the source, label and target of its link."""
    if not any(map(_is_negated, {scope for scope, _ in conditions})):
        return {}
    predicates = [(scope, condition) for scope, condition in conditions if type(condition) is Predicate]
    verbs = {predicate.referent: scope for scope, predicate in predicates if predicate.pos == "v"}
    entities = {predicate.referent: scope for scope, predicate in predicates if predicate.symbol == "entity"}
    roles = defaultdict(set)
    for _, condition in conditions:
        if type(condition) is Relation and condition.name not in ("EQU", "Time"):
            roles[condition.first].add(condition.name)
    links: dict[Relation, tuple[str, str, str]] = {}
    disjuncts: dict[tuple[Scope, str], dict[Scope, tuple[Relation, str]]] = defaultdict(dict)
    for scope, condition in conditions:
        if type(condition) is not Relation or condition.name != "EQU" or not _is_negated(scope):
            continue
        ends = [end for end in (condition.first, condition.second) if isinstance(end, str)]
        for outer, inner in (ends, ends[::-1]) if len(ends) == 2 else ():
            if verbs.get(outer, scope) is not scope and entities.get(inner) is scope and roles[inner] & roles[outer]:
                links[condition] = outer, INSTEAD, inner
            elif scope.parent and _is_negated(scope.parent):
                disjuncts[scope.parent, outer][scope] = condition, inner
    for (_, whole), members in disjuncts.items():
        if len(members) > 1:
            links |= {relation: (whole, "member", member) for relation, member in members.values()}
    return links


def disjunctions(sketch: Sketch, lexicon: Lexicon) -> None:
    for whole in sketch.terms:
        members = [link.target for link in whole.labelled("member")]
        if not members:
            continue
        whole.operator, whole.lemma, whole.sense = GROUP, "", 0
        whole.settle("or", "coordination")
        for scope in dict.fromkeys(scope for member in members for scope in member.scopes[:1]):
            outer = scope.parent
            _lift(sketch, scope)
            if outer and not any(term.operator == "not" for term in outer.terms):
                _lift(sketch, outer)


def replacements(sketch: Sketch, lexicon: Lexicon) -> None:
    for verb in sketch.terms:
        for entity in [link.target for link in verb.labelled(INSTEAD)]:
            for link in entity.links.copy():
                link.label = link.word = INSTEAD
                link.move(source=verb)
            for scope in entity.scopes[:1]:
                _lift(sketch, scope)
            sketch.drop(entity)


def _is_negated(scope: Scope) -> bool:
    return scope.owner is not None and scope.owner.operator == "not"


def _lift(sketch: Sketch, scope: Scope) -> None:
    """Undo a negation: its terms join the box around it."""
    if (parent := scope.parent) and scope.owner and _is_negated(scope):
        for term in scope.terms:
            term.scopes.remove(scope)
            sketch.put(term, parent)
        scope.terms = {}
        sketch.drop(scope.owner)
