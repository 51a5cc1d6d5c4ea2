"""Thematic roles and spatial operators, with what the text shows of subjects and prepositions."""

from __future__ import annotations

import re
from itertools import takewhile

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Link, Sketch, Term

INVERSES = frozenset({"AttributeOf", "ColourOf", "QuantityOf", "CauserOf", "AgentOf"})
# Clause format has only one of each pair of operators, and swaps the arguments for the other.
_CONVERSES = {"SZP": "SZN", "SXP": "SXN"}
_OBLIQUE = frozenset(
    """Location Destination Source Instrument Goal Path Co-Agent Co-Theme Co-Patient Material Topic Stimulus Theme
    Patient Result Recipient""".split()
)
_PASSIVE = r"\b(?:am|is|are|was|were|be|been|being|get|got)(?:n't| not)? (?:\w+ ){{0,3}}?{start}\w*(?<!ing)\b"
_OBJECT_ROLES = ("Theme", "Patient", "Stimulus", "Topic", "Result", "Product", "Co-Theme", "Experiencer")
_LETTERS_COMPARED = 4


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


def prepositions(sketch: Sketch, lexicon: Lexicon) -> None:
    """A frame's roles are better known by their prepositions than by the bank's names for them."""
    words = sketch.wording.words
    for link in sketch.links if words else ():
        noun = link.target
        if link.label not in _OBLIQUE or link.word or link.slot or noun.pos != "n" or noun.concept:
            continue
        start = (noun.names[0].lower() if noun.names else noun.lemma.split("-")[0])[:_LETTERS_COMPARED]
        if start and (at := sketch.wording.only_place(start)) is not None:
            reach = len([own for own in noun.links if own.slot == "modifier"]) + len(noun.values) + 2
            link.marker = next(filter(lexicon.prepositions.get, reversed(words[max(at - reach, 0) : at])), "")
            if link.label not in _OBJECT_ROLES and _is_direct_object(link, words[:at], lexicon):
                link.slot = "object"


def _is_direct_object(link: Link, before: list[str], lexicon: Lexicon) -> bool:
    """*Climb a wall* has a Location and *dig a hole* a Material, but neither has a preposition."""
    verb = link.source
    if verb.pos != "v" or verb.operator or link.label == "Recipient" or link.target.order < verb.order:
        return False
    if any(other.target.order > verb.order for other in verb.labelled(*_OBJECT_ROLES)):
        return False
    since_verb = list(takewhile(lambda word: not word.startswith(verb.lemma[:2]), reversed(before)))
    has_article = bool(since_verb) and since_verb[-1] in lexicon.words("article")
    return has_article and len(since_verb) < len(before) and not any(map(lexicon.prepositions.get, since_verb))


def subjects(sketch: Sketch, lexicon: Lexicon) -> None:
    """What moves of itself is a Theme in the bank, but usually ARG0 in AMR: being the subject says more."""
    for verb in sketch.terms if sketch.text else ():
        if verb.pos != "v" or verb.operator or verb.labelled("Agent", "Causer", "Experiencer", "Pivot", "Patient"):
            continue
        theme = next((link for link in verb.labelled("Theme") if link.target.order < verb.order), None)
        if theme and not re.search(_PASSIVE.format(start=re.escape(verb.lemma[:2])), (sketch.text or "").lower()):
            theme.slot = "subject" if verb.labelled("Co-Theme", "Value", "Attribute", "Result") else "sole"
