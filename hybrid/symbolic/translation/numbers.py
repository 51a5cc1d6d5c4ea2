"""Dates, ordinals, quantities and bare numbers."""

from __future__ import annotations

import re

from hybrid.drs.structure import Words
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.numerals import normal_number, ordinal_value, spelt_number
from hybrid.symbolic.sketch import Term
from hybrid.symbolic.translation.draft import Concept, Draft

DATE_PARTS = ("year", "month", "day", "weekday", "time", "decade")
BOUNDS = frozenset(
    "at-least at-most more-than less-than about almost nearly around approximately over under up-to roughly".split()
)
_EMPTY_NOUNS = ("", "thing", "entity", "time", "quantity", "number")
_MEASURE = re.compile(r"(?P<number>[\w.,]+)-(?P<unit>[a-z]+?)s?(?:-old)?")


def date(draft: Draft, term: Term) -> Concept | None:
    """The node of a term that is nothing but a date."""
    is_date = term.values and term.lemma in _EMPTY_NOUNS and any(role in DATE_PARTS for role, _ in term.values)
    return date_entity(draft, term) if is_date else None


def date_entity(draft: Draft, term: Term) -> Concept:
    node = draft.new("date-entity", "date", term.words)
    for role, value in term.values:
        if role == "weekday":
            node.add(role, draft.new(value.lower() or "thing", "date", term.words))
        elif role == "year" and re.fullmatch(r"[0-9]{3}X", value, re.IGNORECASE):
            node.set("decade", f"{value[:3]}0")
        elif role in DATE_PARTS:
            node.set(role, normal_number(value))
    return node


def ordinal_entity(draft: Draft, position: str, words: Words) -> Concept:
    node = draft.new("ordinal-entity", "ordinal", words)
    node.set("value", position)
    return node


def may_be_numeral(lexicon: Lexicon, lemma: str) -> bool:
    """Whether `date` or `numeral` could make anything of a term with this lemma."""
    is_number = ordinal_value(lemma, lexicon) or spelt_number(lemma, lexicon)
    return bool(lemma in _EMPTY_NOUNS or is_number or lexicon.units.get(lemma) or _MEASURE.fullmatch(lemma))


def numeral(draft: Draft, lexicon: Lexicon, term: Term) -> Concept | None:
    """The node of an ordinal, of a unit with an amount, or of a number that counts nothing."""
    position = ordinal_value(term.lemma, lexicon)
    is_counted_noun = term.pos == "n" and (term.values or term.lemma == "second")
    if position and term.pos != "v" and not is_counted_noun:
        return ordinal_entity(draft, position, term.words)
    if template := _quantity(lexicon, term):
        return draft.build(template, f"units: {term.lemma}", term.words)
    amount = term.value("quant") if term.lemma in _EMPTY_NOUNS else spelt_number(term.lemma, lexicon)
    if not amount or term.lemma == "one":
        return None
    if term.word == "one" and term.lemma == "thing":
        return draft.new("one", "pronoun", term.words)
    node = draft.new("thing", "number", term.words)
    node.number = normal_number(amount)
    return node


def add_amount(draft: Draft, node: Concept, bound: str, number: str) -> None:
    """`bound` is `quant` for an exact amount."""
    role = "value" if node.label == "percentage-entity" else "quant"
    if node.label == "date-entity":
        node.set("year" if len(number) == len("YYYY") else "day", normal_number(number))
    elif bound != "quant":
        operator = draft.new(bound, "bound on a number")
        operator.set("op1", normal_number(number))
        node.add(role, operator)
    elif node.number is None and node.label != "one":
        node.set(role, normal_number(number))


def _quantity(lexicon: Lexicon, term: Term) -> str | None:
    """The template of *five miles*, or of *30-year*."""
    measure = _MEASURE.fullmatch(term.lemma) if "-" in term.lemma else None
    if (
        measure
        and (amount := spelt_number(measure["number"], lexicon))
        and (kind := lexicon.units.get(measure["unit"]))
    ):
        return f"{kind} :quant {amount}"
    kind = lexicon.units.get(term.lemma) if term.pos == "n" else None
    if kind is None:
        return None
    has_amount = any(role == "quant" or role in BOUNDS or role.startswith(":quant") for role, _ in term.values)
    is_quantified = any(lexicon.word("determiner", link.target.lemma) for link in term.links if link.slot == "modifier")
    return kind if has_amount or is_quantified or term.labelled(":quant") else None
