"""A DRS's relations, as links between terms, as copulas, or as values where one end is a constant."""

from __future__ import annotations

from hybrid.drs.structure import (
    Constant,
    Relation,
)
from hybrid.symbolic.adaptation.gather.descriptions import Descriptions, may_refer
from hybrid.symbolic.adaptation.gather.referents import IDENTITIES, Referents
from hybrid.symbolic.sketch import COPULA, UNPLACED, Scope, Term


def add_relation(
    referents: Referents, descriptions: Descriptions, order: int, scope: Scope, relation: Relation
) -> None:
    name, first, second, words = relation
    if isinstance(first, Constant):
        if isinstance(second, str):
            referents.term(second).values.append((f"{name}Of", first.value))
    elif isinstance(second, Constant):
        if (name, second.value) not in (values := referents.term(first).values):
            values.append((name, second.value))
    elif name not in IDENTITIES:
        source = referents.term(first)
        at = words[-1] if words and referents.is_boxer else UNPLACED
        target = (
            _target(referents, descriptions, source, order, name, second, at)
            if referents.is_boxer
            else referents.term(second)
        )
        if source is not target:
            word = "" if at == UNPLACED else referents.sketch.form(at)
            link = source.link(name if name[:1].isalpha() else "rel", target, word, at)
            link.scope, link.order, link.owner = scope, order, first
            scope.links.append(link)
    elif relation in referents.alternatives:
        outer, label, inner = referents.alternatives[relation]
        referents.term(outer).link(label, referents.term(inner))
    elif referents.is_copula(scope, relation):
        copula = referents.sketch.add("", scope, words[0] if words else UNPLACED)
        copula.operator, copula.lemma, copula.pos, copula.order = COPULA, "be", "v", order
        copula.link("Pivot", descriptions.nearest(first, copula.at, before=True)).slot = "subject"
        copula.link("Theme", descriptions.nearest(second, copula.at, before=False)).slot = "object"


def _target(
    referents: Referents, descriptions: Descriptions, source: Term, order: int, name: str, referent: str, at: int
) -> Term:
    """The mention that a relation of Boxer's means. A possessive that is bound amiss gets a term of its own."""
    sketch, lexicon = referents.sketch, referents.lexicon
    # Boxer lists the subject's role next to the verb.
    is_subject = at == UNPLACED and abs(source.order - order) == 1
    target = descriptions.nearest(referent, source.at if at == UNPLACED else at, before=is_subject)
    if name == "of" and lexicon.word("possessive", word := sketch.form(at)) and not may_refer(word, target, lexicon):
        target = sketch.add("", sketch.presupposed, at)
        target.lemma, target.pos = target.word, "n"
    return target
