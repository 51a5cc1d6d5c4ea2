"""Named entities and nationalities."""

from __future__ import annotations

from collections.abc import Sequence

from hybrid.symbolic.entity_types import family
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Term
from hybrid.symbolic.translation.draft import Concept, Draft

DEMONYM = "demonyms"
"""How the source of a place begins that the text names only by its adjective."""


def named_entity(draft: Draft, lexicon: Lexicon, term: Term) -> Concept:
    key = " ".join(term.names).lower()
    if not term.lemma and term.kind != "person":
        singular = key if lexicon.entities(key) else key.removesuffix("s")
        is_modifier = bool(term.backlinks) and all(
            link.slot == "modifier" or link.source.holder for link in term.backlinks
        )
        if node := _from_demonym(draft, lexicon, term, singular, is_modifier=is_modifier, may_be_language=True):
            return node
    kind, source = _entity_type(lexicon, term, key)
    return _with_name(draft, kind, term.names, source, term)


def nationality(draft: Draft, lexicon: Lexicon, term: Term) -> Concept | None:
    """The node of a word such as *Italian*: a country, one of its people, or its language."""
    if term.pos == "v" or term.lemma in lexicon.words("direction"):
        return None
    is_modifier = term.pos != "n" or term.is_modifier
    return _from_demonym(draft, lexicon, term, term.lemma, is_modifier=is_modifier, may_be_language=term.sense > 0)


def _from_demonym(
    draft: Draft, lexicon: Lexicon, term: Term, word: str, *, is_modifier: bool, may_be_language: bool
) -> Concept | None:
    place = lexicon.demonyms.get(word)
    if place is None:
        return None
    if not is_modifier and may_be_language and any(row[0] == "language" for row in lexicon.entities(word)):
        return _with_name(draft, "language", term.names or [word.title()], f"names: {word}", term)
    kinds = [row[0] for row in lexicon.entities(place.lower())]
    kind = kinds[0] if kinds and "country" not in kinds else "country"
    country = _with_name(draft, kind, place.split(), f"{DEMONYM}: {word}", term)
    return country if is_modifier else draft.build("person :mod *", "demonym", term.words, country)


def _entity_type(lexicon: Lexicon, term: Term, key: str) -> tuple[str, str]:
    """By the noun that goes with the name, the table of names, the name's own words, or else the DRS's class."""
    if kind := lexicon.word("type", term.lemma):
        return kind, f"grammar: type {term.lemma}"
    if term.lemma and (not term.sense or lexicon.noun_class(term.lemma) == "animal"):
        return term.lemma, "noun beside a name"
    if term.kind == "person":
        return "person", "name of a person"
    kinds = [row[0] for row in lexicon.entities(key) if row[0] != "thing"]
    if family(term.kind) and not term.sense and not (kinds and family(kinds[0]) == family(term.kind)):
        return term.kind, "tagged type"
    is_given_name = (
        term.kind not in ("geo", "loc", "org") and not family(term.kind) and lexicon.noun_class(f"{key}.name")
    )
    if kinds and (not is_given_name or kinds[0] == "country"):
        return kinds[0], f"names: {key}"
    first, last = key.split()[0], key.split()[-1].rstrip(".")
    for word in (last, first) if " " in key else ():
        if kind := lexicon.word("designator", word):
            return kind, f"grammar: designator {word}"
    if lexicon.noun_class(f"{first}.name") and not term.lemma:
        return "person", f"classes: {first}.name"
    name_class = term.kind or lexicon.noun_class(term.lemma)
    kind = lexicon.word("class", name_class)
    return (kind, f"grammar: class {name_class}") if kind else (term.lemma or "thing", "name of no known type")


def _with_name(draft: Draft, kind: str, words: Sequence[str], source: str, term: Term) -> Concept:
    entity, name = draft.new(kind, source, term.words), draft.new("name", source, term.words)
    name.attributes = [(f"op{position}", word) for position, word in enumerate(words, 1)]
    entity.add("name", name, source)
    return entity
