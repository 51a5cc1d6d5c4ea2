"""Speaker and hearer become pronouns; numbers, dates and question marks get AMR's roles."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Sketch, Term

DATE_PARTS = {
    "YearOfCentury": "year",
    "MonthOfYear": "month",
    "DayOfMonth": "day",
    "DayOfWeek": "weekday",
    "ClockTime": "time",
    "Decade": "decade",
}
BOUNDS = {
    "EQU": "quant",
    "Quantity": "quant",
    "APX": "about",
    "LES": "less-than",
    "LEQ": "at-most",
    "MOR": "more-than",
    "TOP": "up-to",
    "BOT": "at-least",
    "LESOf": "more-than",
    "LEQOf": "at-least",
}
AMOUNTS = frozenset({"quantity.n.01", "number.n.02", "measure.n.02"})
THIRD_PERSON = {"male.n.02": "he", "female.n.02": "she", "person.n.01": "they", "entity.n.01": "it"}
VAGUE = "vague amount"
"""The role of a `+`, `-` or `?` in place of a number, until it gets its word."""
_DEICTIC = {"speaker": "i", "hearer": "you"}


def constants(sketch: Sketch, lexicon: Lexicon) -> None:
    pronouns: dict[str, Term] = {}
    for term in sketch.terms:
        if not term.values:
            continue
        values, term.values = term.values, []
        for role, value in values:
            if value in _DEICTIC:
                pronoun = _pronoun(sketch, term, role, value)
                sketch.merge(pronouns.setdefault(pronoun.concept or "", pronoun), pronoun)
            elif value == "?":
                _ask(term, role)
            elif translated := _value(role, value):
                term.values.append((translated, value))


def _value(role: str, value: str) -> str | None:
    if role.startswith(":") or role in DATE_PARTS:
        return DATE_PARTS.get(role, role)
    if value in ("+", "-"):
        return VAGUE if role in BOUNDS else None
    if role in BOUNDS and any(map(str.isdigit, value)):
        return BOUNDS[role]
    return None if value in ("now", "unknown_ref") else {"Order": "ordinal", "Unit": "unit"}.get(role, "value")


def _pronoun(sketch: Sketch, term: Term, role: str, constant: str) -> Term:
    """The term itself if it is the speaker or the hearer; else a new term, to which it has the role."""
    is_itself = role in ("EQU", "EQUOf", "Sub") and not term.concept and term.lemma in ("person", "entity", "")
    pronoun = term if is_itself else sketch.add()
    pronoun.settle("we" if (role, constant) == ("Sub", "speaker") else _DEICTIC[constant], "pronoun")
    pronoun.pos = "n"
    if not is_itself and role.endswith("Of") and role[:-2].isupper():
        pronoun.link(role[:-2], term)
    elif not is_itself:
        term.link(role, pronoun)
    return pronoun


def _ask(term: Term, role: str) -> None:
    synset = term.synset
    if role == "Quantity" or (role == "EQU" and synset in AMOUNTS):
        term.values.append((VAGUE, "?"))
    elif term.pos in ("a", "r"):
        term.modify(":degree amr-unknown")
    elif synset in THIRD_PERSON or synset in AMOUNTS or term.lemma in ("time", "location", "manner", "reason"):
        term.settle("amr-unknown", "question word")
        for link in term.backlinks if term.lemma == "reason" else ():
            link.label = link.word = "because"
    else:
        term.modify(":mod amr-unknown")
