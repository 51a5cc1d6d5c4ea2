"""In direct speech, *I* is who speaks and *you* is who is spoken to."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Sketch, Term


def speakers(sketch: Sketch, lexicon: Lexicon) -> None:
    for quotation in sketch.terms:
        for link in quotation.incoming("Quotation") if quotation.boxes else ():
            verb = link.source
            speaker = verb.slot("subject")
            hearer = verb.slot("first") or next(iter(verb.labelled("to")), None)
            inside = {own.target for term in quotation.boxes[0].all_terms() for own in term.links}
            for pronoun in sketch.terms:
                person = {"i": speaker, "you": hearer}.get(pronoun.concept or "")
                if person and pronoun in inside and _may_speak(person.target):
                    sketch.merge(person.target, pronoun)


def _may_speak(term: Term) -> bool:
    return term.pos == "n" and term.concept != "it"
