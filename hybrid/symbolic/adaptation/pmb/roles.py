"""Inverse roles, attributes and spatial operators."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Sketch, Term

INVERSES = frozenset({"AttributeOf", "ColourOf", "QuantityOf", "CauserOf", "AgentOf"})
# Clause format has only one of each pair of operators, and swaps the arguments for the other.
_CONVERSES = {"SZP": "SZN", "SXP": "SXN"}


def inverses(sketch: Sketch, lexicon: Lexicon) -> None:
    for link in sketch.links:
        source = link.source
        if link.label == "AttributeOf" and source.pos in ("a", "r") and (source.is_tensed or _stands_alone(source)):
            link.label, link.slot = "Theme", "subject"
        elif link.label in INVERSES:
            link.reverse(link.label.removesuffix("Of"))


def attributes(sketch: Sketch, lexicon: Lexicon) -> None:
    """An attribute with a tense is said of its noun; any other modifies it."""
    for link in sketch.links:
        quality = link.target
        is_quality = quality.pos in ("a", "r")
        if link.label in ("Attribute", "Colour") and quality.is_tensed and (quality.pos, link.source.pos) == ("a", "n"):
            link.reverse("Theme")
            link.slot = "subject"
        elif link.label == "Colour" or (is_quality and link.label in ("Attribute", "Manner", "Degree")):
            link.slot = "modifier"
        elif is_quality and link.label in ("Time", "Location", "Frequency"):
            link.slot = link.slot if quality.is_tensed else "modifier"


def bearers(sketch: Sketch, lexicon: Lexicon) -> None:
    """Some adjectives, such as *happy*, reach their noun by a thematic role."""
    for term in sketch.terms:
        if term.pos != "a" or term.slot("subject"):
            continue
        if links := term.labelled("Experiencer", "Theme", "Patient", "Agent", "Stimulus"):
            bearer = min(links, key=lambda link: (link.label != "Experiencer", link.target.order))
            if term.is_tensed or term.backlinks or _stands_alone(term):
                bearer.slot = "subject"
            else:
                bearer.reverse(bearer.label)
                bearer.slot = "modifier"


def _stands_alone(adjective: Term) -> bool:
    return not any(link.target.scopes == adjective.scopes for link in adjective.links)


def places(sketch: Sketch, lexicon: Lexicon) -> None:
    """*Above the trees* is a location with an operator. The text says which of the operator's prepositions it was."""
    operators = lexicon.words("operator")
    chosen: dict[str, str] = {}
    for term in sketch.terms:
        if is_location := term.lemma == "location":
            _bare_location(sketch, lexicon, term)
        for link in term.links.copy():
            of_location = is_location and lexicon.word("operator", f"location {link.label}")
            if choices := of_location or (link.label in operators and lexicon.word("operator", link.label)):
                link.word = chosen[choices] = chosen.get(choices) or _preposition_said(sketch, choices.split(", "))
                if is_location and len(term.links) == len(term.backlinks) == 1:
                    link.move(source=term.backlinks[0].source)
                    sketch.drop(term)


def _bare_location(sketch: Sketch, lexicon: Lexicon, location: Term) -> None:
    """It is the second argument of its operator, or else an adverb such as *somewhere*."""
    for link in () if location.links else location.incoming(*_CONVERSES):
        link.reverse(_CONVERSES[link.label])
    is_bare = not (location.links or location.concept or location.names)
    if is_bare and (adverb := sketch.wording.said(*lexicon.words("indefinite-place"))):
        location.settle(adverb, "place adverb")


def _preposition_said(sketch: Sketch, choices: list[str]) -> str:
    text = f" {' '.join(sketch.wording.words)} "
    return next((choice for choice in choices if f" {choice} " in text), choices[0])
