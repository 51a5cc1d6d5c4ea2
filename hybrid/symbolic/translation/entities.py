"""Names, dates and quantities."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Term
from hybrid.symbolic.translation.draft import Concept, Draft

DATE_PARTS = ("year", "month", "day", "weekday", "time", "decade")
BOUNDS = (
    "at-least",
    "at-most",
    "more-than",
    "less-than",
    "about",
    "almost",
    "nearly",
    "around",
    "approximately",
    "over",
    "under",
    "up-to",
    "roughly",
)
_NUMBER = re.compile(r"-?\d{1,30}(?:\.\d{1,30})?(?:e\+?\d\d?)?")
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)")
_MEASURE = re.compile(r"(?P<number>[\w.,]+)-(?P<unit>[a-z]+?)s?(?P<old>-old)?")


def number(text: str) -> str:
    """A number as AMR writes it: no separators, exponent or idle zeros."""
    bare = text.replace(",", "")
    if _NUMBER.fullmatch(bare):
        return format(Decimal(bare).normalize(), "f")
    return str(Fraction(bare)) if re.fullmatch(r"[1-9]\d{0,8}/[1-9]\d{0,8}", bare) else text


def spelt_number(word: str, lexicon: Lexicon) -> str | None:
    if _NUMBER.fullmatch(word.replace(",", "")):
        return number(word)
    parts = [lexicon.word("number", part) or "" for part in word.split("-")]
    return str(sum(map(int, parts))) if all(map(str.isdecimal, parts)) and len(parts) < 3 else None


def ordinal(word: str, lexicon: Lexicon) -> str | None:
    return match[1] if (match := _ORDINAL.fullmatch(word)) else lexicon.word("ordinal", word)


def named_entity(draft: Draft, lexicon: Lexicon, term: Term) -> Concept:
    words, kind, source = term.names, None, "name"
    key = " ".join(words).lower()
    singular = key if lexicon.entities(key) else key.removesuffix("s")
    if (place := lexicon.demonyms.get(singular)) and not term.lemma:
        if term.backlinks and all(link.slot == "modifier" or link.source.holder for link in term.backlinks):
            return demonym(draft, lexicon, place, term)
        if not any(row[0] == "language" for row in lexicon.entities(key)):
            return draft.build("person :mod *", "demonym", term.words, demonym(draft, lexicon, place, term))
        kind, source = "language", f"names: {key}"
    elif term.lemma:
        kind = lexicon.word("type", term.lemma) or (
            term.lemma if not term.sense or lexicon.noun_class(term.lemma) == "animal" else None
        )
    if kind is None:
        kind, source = _entity_type(lexicon, term, key)
    return with_name(draft, kind, words, source, term)


def _entity_type(lexicon: Lexicon, term: Term, key: str) -> tuple[str, str]:
    first, last = key.split()[0], key.split()[-1].rstrip(".")
    if term.kind == "person":
        return "person", "name of a person"
    if rows := [row for row in lexicon.entities(key) if row[0] != "thing"]:
        is_given_name = term.kind not in ("geo", "loc", "org") and lexicon.noun_class(f"{key}.name")
        if not is_given_name or rows[0][0] == "country":
            return rows[0][0], f"names: {key}"
    for word in (last, first) if " " in key else ():
        if kind := lexicon.word("designator", word):
            return kind, f"grammar: designator {word}"
    if lexicon.noun_class(f"{first}.name") and not term.lemma:
        return "person", f"classes: {first}.name"
    kind = lexicon.word("class", term.kind or lexicon.noun_class(term.lemma))
    return kind or term.lemma or "thing", f"grammar: class {term.kind}" if kind else "name"


def with_name(draft: Draft, kind: str, words: list[str], source: str, term: Term) -> Concept:
    entity, name = draft.new(kind, source, term.words), draft.new("name", source, term.words)
    name.attributes = [(f"op{position}", word) for position, word in enumerate(words, 1)]
    entity.add("name", name)
    return entity


def demonym(draft: Draft, lexicon: Lexicon, place: str, term: Term) -> Concept:
    rows = sorted(lexicon.entities(place.lower()), key=lambda row: row[0] != "country")
    return with_name(
        draft, rows[0][0] if rows else "country", place.split(), f"demonyms: {term.lemma or term.word}", term
    )


def date_entity(draft: Draft, term: Term) -> Concept:
    date = draft.new("date-entity", "date", term.words)
    for role, value in term.values:
        if role == "weekday":
            date.add(role, draft.new(value.lower(), "date", term.words))
        elif role == "year" and re.fullmatch(r"\d{3}X", value, re.IGNORECASE):
            date.set("decade", f"{value[:3]}0")
        elif role in DATE_PARTS:
            date.set(role, number(value))
    return date


def add_amount(draft: Draft, node: Concept, role: str, value: str, *, as_role: str = "quant") -> None:
    if role == "quant":
        node.set(as_role, number(value))
    else:
        bound = draft.new(role, "bound on a number")
        bound.set("op1", number(value))
        node.add(as_role, bound)


def quantity(draft: Draft, lexicon: Lexicon, term: Term) -> Concept | None:
    """A unit with an amount: *five miles*, *a 30-year* bond."""
    if (match := _MEASURE.fullmatch(term.lemma)) and (amount := spelt_number(match["number"], lexicon)):
        if kind := lexicon.units.get(match["unit"]):
            return draft.build(f"{kind} :quant {amount}", f"units: {match['unit']}", term.words)
    has_amount = any(role == "quant" or role in BOUNDS or role.startswith(":quant") for role, _ in term.values)
    has_amount = has_amount or any(
        lexicon.word("determiner", link.target.lemma) for link in term.links if link.slot == "modifier"
    )
    kind = lexicon.units.get(term.lemma) if has_amount and term.pos == "n" else None
    return draft.build(kind, f"units: {term.lemma}", term.words) if kind else None
