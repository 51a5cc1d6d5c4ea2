"""The copula, and the empty subjects that go with it."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, Sketch


def copular_verbs(sketch: Sketch, lexicon: Lexicon) -> None:
    """Besides an equality, the copula may be a verb or the adjective `identical`."""
    for term in sketch.terms:
        is_identity = term.lemma == "identical" and term.word != "identical" and len(term.links) > 1
        if not is_identity and (term.lemma != "be" or term.operator):
            continue
        arguments = term.arguments
        if is_identity or not term.words:
            arguments.sort(key=lambda link: link.label not in ("Pivot", "Actor", "Agent"))
            for link, slot in zip(arguments, ("subject", "object"), strict=False):
                link.slot = slot
        term.operator, term.lemma, term.pos = COPULA, "be", "v"
        for link in arguments:
            is_subject = link.slot == "sole" or len(arguments) == 1
            link.slot = "subject" if is_subject else link.slot.replace("clause", "object")


def predicative_prepositions(sketch: Sketch, lexicon: Lexicon) -> None:
    """*He is from Sweden* is a proposition that holds only a relation."""
    for term in sketch.terms:
        if term.operator != "prop" or any(inner.is_predicate for inner in term.boxes[0].terms):
            continue
        box = term.boxes[0]
        links = [
            link for link in box.links if link.word and link in link.source.links and box not in link.source.scopes
        ]
        if links:
            copula, subject = sketch.add("", box, links[0].at), links[0].source
            copula.operator, copula.lemma, copula.pos, copula.is_tensed = COPULA, "be", "v", term.is_tensed
            for link in links:
                link.move(source=copula)
            copula.link("Pivot", subject).slot = "subject"


def expletives(sketch: Sketch, lexicon: Lexicon) -> None:
    """*There* in *there is*, and *it* in *it is hard to see*, stand for nothing."""
    for term in sketch.terms:
        subject = term.slot("subject")
        if subject is None:
            continue
        is_there = (subject.target.is_blank and not subject.target.links) or subject.target.word == "there"
        if term.operator == COPULA and is_there and term.slot("object"):
            subject.cut()
            for link in subject.target.links.copy():
                link.move(source=term)
            if not subject.target.backlinks:
                sketch.drop(subject.target)
        elif term.operator == COPULA and (other := term.slot("object")) and other.target.is_blank:
            sketch.merge(term, other.target)
            subject.slot = "object"
        elif (
            subject.target.word == "it"
            and (clause := term.slot("clause"))
            and (term.pos == "a" or lexicon.word("raising", term.lemma))
        ):
            subject.cut()
            clause.slot = "subject" if term.pos == "a" else "clause"
            if not subject.target.backlinks:
                sketch.drop(subject.target)
