"""The predicates of each referent: one describes its term, and the others become modifiers or further mentions."""

from __future__ import annotations

from functools import lru_cache

from hybrid.drs.structure import (
    Name,
    Predicate,
    Words,
)
from hybrid.symbolic.adaptation.gather.referents import Referents
from hybrid.symbolic.adaptation.parts_of_speech import GENERIC_NOUNS, guess_pos
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Scope, Term
from hybrid.symbolic.tables import CACHED_KEYS

_PLACEHOLDERS = frozenset({"event", "topic", "proposition"})

_Found = tuple[int, Scope, Predicate]
"""A predicate, after its place among the conditions and its scope."""


class Descriptions:
    def __init__(self, referents: Referents) -> None:
        self._referents = referents
        self._sketch, self._lexicon, self._is_boxer = referents.sketch, referents.lexicon, referents.is_boxer
        self._mentions: dict[Term, list[Term]] = {}
        """Of a referent with several nouns or pronouns that stay apart, the term of each."""
        self._punctuation: list[Term] = []
        """The states that Boxer makes of commas."""
        predicates: dict[str, list[_Found]] = {}
        for order, (scope, condition) in enumerate(referents.conditions):
            if type(condition) is Predicate:
                predicates.setdefault(referents.same.find(condition.referent), []).append((order, scope, condition))
        for referent, found in predicates.items():
            self._describe(referents.term(referent), found)

    def nearest(self, referent: str, at: int, *, before: bool) -> Term:
        """Of a referent's mentions, the one nearest to a token, and if possible on the given side of it."""
        term = self._referents.term(referent)
        if term not in self._mentions:
            return term
        return min(
            self._mentions[term],
            key=lambda mention: ((mention.at <= at) != before and mention.at != at, abs(mention.at - at)),
        )

    def drop_unused(self) -> None:
        """Once all is linked: the pronouns that nothing mentions, and the punctuation."""
        for mentions in self._mentions.values():
            for mention in mentions:
                if not mention.backlinks and not mention.links and self._lexicon.word("pronoun", mention.word):
                    self._sketch.drop(mention)
        for term in self._punctuation:
            if term.is_blank:
                self._sketch.drop(term)

    def _describe(self, term: Term, found: list[_Found]) -> None:
        entries = self._entries(term, found)
        if len(entries) > 1:
            entries.sort(key=self._rank)
        is_main = not term.boxes
        for order, scope, (_, symbol, pos, sense, words) in entries:
            own = term if is_main and not (pos == "r" and self._is_boxer) else self._sketch.add()
            own.lemma, own.pos, own.sense, own.order = _lemma(symbol), pos, sense, order
            self._sketch.anchor(own, words)
            if own is not term:
                self._add_further(term, own, scope)
            is_main = False
        if term in self._mentions:
            self._separate(term)

    def _entries(self, term: Term, found: list[_Found]) -> list[_Found]:
        """The predicates that stand for a word, each once and with a part of speech. The term enters their scopes."""
        entries: dict[tuple[str, Words], _Found] = {}
        for order, scope, predicate in found:
            if not predicate.pos:
                if predicate.symbol.istitle() and len(predicate.symbol) > 1:
                    self._referents.conditions.append((scope, Name(predicate.referent, predicate.symbol, "per")))
                    continue
                nouns = (noun for _, _, noun in entries.values() if noun.pos == "n")
                has_roles = predicate.referent in self._referents.with_roles
                predicate = predicate._replace(pos=guess_pos(predicate, nouns, len(found), has_roles, self._lexicon))
            _, symbol, pos, _, words = predicate
            is_empty = _is_empty_in_boxer(predicate) if self._is_boxer else symbol == "terra_incognita"
            # Boxer puts an adverb on the referent that it modifies.
            if not (self._is_boxer and (pos == "r" or (is_empty and symbol == "topic"))):
                self._sketch.put(term, scope)
            if not is_empty:
                entries.setdefault((symbol, words), (order, scope, predicate))
            elif pos == "a" and symbol != "topic":
                self._punctuation.append(term)
        return list(entries.values())

    def _rank(self, entry: _Found) -> tuple[int, int, int]:
        order, _, (referent, symbol, pos, sense, words) = entry
        is_generic = symbol in GENERIC_NOUNS and (sense > 0 or not words)
        is_generic = is_generic or symbol == "quantity" or (not self._is_boxer and symbol == "time")
        is_event = pos == "v" and (referent in self._referents.with_roles or referent[0] == "e")
        return -1 if is_event else "nvar".find(pos), is_generic + (symbol == "entity"), min(words, default=order)

    def _add_further(self, term: Term, own: Term, scope: Scope) -> None:
        if own.pos == term.pos == "n" and own.lemma not in ("quantity", "amount"):
            self._mentions.setdefault(term, [term]).append(own)
            self._sketch.put(own, scope)
        elif own.pos == "v":
            own.link("Actor", term)
            self._sketch.put(own, scope)
        else:
            term.add_modifier(own)

    def _separate(self, term: Term) -> None:
        """Sort out several nouns on one referent."""
        for other in self._mentions.pop(term)[1:]:
            if self._is_boxer and not may_refer(other.word, term, self._lexicon):
                self._mentions.setdefault(term, [term]).append(other)
            elif other.lemma == term.lemma or other.lemma in GENERIC_NOUNS or other.lemma == "time":
                self._sketch.drop(other)
            elif other.lemma in ("dollar", "percent") or self._lexicon.noun_class(other.lemma) != "person":
                term.add_modifier(other)
            else:
                other.say_of(term)


def may_refer(pronoun: str, term: Term, lexicon: Lexicon) -> bool:
    """Whether a pronoun can refer to a term. Boxer's resolution binds even *I* to any noun."""
    concept, own = lexicon.word("pronoun", pronoun), lexicon.word("pronoun", term.word)
    if own or not term.words or not concept:
        return own in (concept, None) or not concept
    is_animate = term.kind == "per" or lexicon.noun_class(term.lemma) in ("person", "animal")
    return concept in ("it", "they") or (concept in ("he", "she") and (is_animate or term.lemma in GENERIC_NOUNS))


def _is_empty_in_boxer(predicate: Predicate) -> bool:
    """Whether it is punctuation, or a symbol that stands for no word."""
    if predicate.symbol in _PLACEHOLDERS:
        return not predicate.words or predicate.pos == "v"
    return not any(map(str.isalnum, predicate.symbol)) and predicate.symbol not in ("%", "$", "£", "€")


@lru_cache(CACHED_KEYS)
def _lemma(symbol: str) -> str:
    if not any(map(str.isalnum, symbol)):
        return symbol
    # A tokeniser may leave a sentence's full stop on its last word.
    word = (symbol.strip(".") if len(symbol) > len("a.") and symbol.count(".") == 1 else symbol).strip('"“”()')
    return word.lower().replace("_", "-").replace("~", "-")
