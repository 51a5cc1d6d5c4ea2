"""What the text shows of a role's grammatical function: a preposition, a direct object, or a subject."""

from __future__ import annotations

import re

from hybrid.symbolic.inflection import verb_lemmas
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Link, Sketch, Term

_OBLIQUE = frozenset(
    """Location Destination Source Instrument Goal Path Co-Agent Co-Theme Co-Patient Material Topic Stimulus Theme
    Patient Result Recipient""".split()
)
_OBJECT_ROLES = ("Theme", "Patient", "Stimulus", "Topic", "Result", "Product", "Co-Theme", "Experiencer")
_LETTERS_COMPARED = 4
_LONGEST_OBJECT = 12
"""In words, from the verb to the noun."""


def prepositions(sketch: Sketch, lexicon: Lexicon) -> None:
    """A frame's roles are better known by their prepositions than by the bank's names for them."""
    words = sketch.wording.words
    for link in sketch.links if words else ():
        noun = link.target
        if link.label not in _OBLIQUE or link.word or link.slot or noun.pos != "n" or noun.concept:
            continue
        start = (noun.names[0].lower() if noun.names else _first_word(noun))[:_LETTERS_COMPARED]
        if start and (at := sketch.wording.only_place(start)) is not None:
            reach = len([own for own in noun.links if own.slot == "modifier"]) + len(noun.values) + 2
            before = words[max(at - max(reach, _LONGEST_OBJECT), 0) : at][::-1]
            link.marker = next(filter(lexicon.prepositions.get, before[:reach]), "")
            if link.label not in _OBJECT_ROLES and _is_direct_object(link, before, lexicon):
                link.slot = "object"


def _is_direct_object(link: Link, before: list[str], lexicon: Lexicon) -> bool:
    """*Climb a wall* has a Location and *dig a hole* a Material, but neither has a preposition.

    `before` holds the words before the noun, the nearest first.
    """
    verb = link.source
    if verb.pos != "v" or verb.operator or link.label == "Recipient" or link.target.order < verb.order:
        return False
    following = ""
    for word in before:
        if _first_word(verb) in lexicon.remembering(verb_lemmas)(word):
            objects = (other.target for other in verb.labelled(*_OBJECT_ROLES))
            return following in lexicon.words("article") and not any(other.order > verb.order for other in objects)
        if lexicon.prepositions.get(word):
            break
        following = word
    return False


def subjects(sketch: Sketch, lexicon: Lexicon) -> None:
    """What moves of itself is a Theme in the bank, but usually ARG0 in AMR: being the subject says more."""
    passives = None
    for verb in sketch.terms if sketch.text else ():
        if verb.pos != "v" or verb.operator or verb.labelled("Agent", "Causer", "Experiencer", "Pivot", "Patient"):
            continue
        if theme := next((link for link in verb.labelled("Theme") if link.target.order < verb.order), None):
            passives = _passives(sketch.wording.lower, lexicon) if passives is None else passives
            if _first_word(verb) not in passives:
                theme.slot = "subject" if verb.labelled("Co-Theme", "Value", "Attribute", "Result") else "sole"


def _passives(text: str, lexicon: Lexicon) -> set[str]:
    """The verbs that may be passive, since a form of theirs comes soon after an auxiliary."""
    near = " ".join(lexicon.remembering(_after_auxiliary)().findall(text))
    words = f"{near.replace('-', ' ')} {near.replace('-', '')}".split()  # *re-elected* is of re-elect or reelect
    return {lemma for word in words if not word.endswith("ing") for lemma in lexicon.remembering(verb_lemmas)(word)}


def _after_auxiliary(lexicon: Lexicon) -> re.Pattern[str]:
    auxiliaries = "|".join(map(re.escape, sorted(lexicon.words("passive"))))
    return re.compile(rf"\b(?:{auxiliaries})(?:n't| not)?(?=((?: [\w-]+){{1,4}}))")


def _first_word(term: Term) -> str:
    return term.lemma.partition("-")[0]
