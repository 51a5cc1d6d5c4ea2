"""Collect a DRS's conditions by referent, into the terms and links of a sketch."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

from hybrid.drs.structure import (
    Box,
    Cardinality,
    Condition,
    Constant,
    Date,
    Drs,
    Name,
    Operator,
    Predicate,
    Relation,
    Words,
)
from hybrid.partition import Partition
from hybrid.symbolic.adaptation.alternatives import find_alternatives
from hybrid.symbolic.adaptation.parts_of_speech import GENERIC_NOUNS, guess_pos
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, UNPLACED, Scope, Sketch, Term
from hybrid.symbolic.tables import CACHED_KEYS

_PLACEHOLDERS = frozenset({"event", "topic", "proposition"})
_BE = frozenset("be is are am was were been being 's 're 'm".split())


_Found = tuple[int, Scope, Predicate]


@lru_cache(CACHED_KEYS)
def _lemma(symbol: str) -> str:
    if not any(map(str.isalnum, symbol)):
        return symbol
    # A tokeniser may leave a sentence's full stop on its last word.
    word = (symbol.strip(".") if len(symbol) > len("a.") and symbol.count(".") == 1 else symbol).strip('"“”()')
    return word.lower().replace("_", "-").replace("~", "-")


def gather(drs: Drs, lexicon: Lexicon) -> Sketch:
    return _Gatherer(drs, lexicon).sketch


class _Gatherer:
    def __init__(self, drs: Drs, lexicon: Lexicon) -> None:
        self.sketch = Sketch(drs.tokens, drs.text, drs.id)
        self._lexicon, self._is_boxer = lexicon, drs.dialect == "boxer"
        self._same: Partition[str] = Partition()
        self._terms: dict[str, Term] = {}
        self._conditions: list[tuple[Scope, Condition]] = []
        self._determiners: list[tuple[str, int]] = []
        self._punctuation: list[Term] = []
        """The states that Boxer makes of commas."""
        self._roles: dict[str, int] = defaultdict(int)
        self._walk(drs.box, self.sketch.top)
        self._alternatives = {} if self._is_boxer else find_alternatives(self._conditions)
        self._identify()

        predicates = defaultdict(list)
        for order, (scope, condition) in enumerate(self._conditions):
            if type(condition) is Predicate:
                predicates[self._same.find(condition.referent)].append((order, scope, condition))
        self._mentions: dict[Term, list[Term]] = {}
        for referent, found in predicates.items():
            self._describe(self._term(referent), found)
        self._relate()
        unused = (
            mention
            for mentions in self._mentions.values()
            for mention in mentions
            if not mention.backlinks and not mention.links
        )
        spare = [mention for mention in unused if lexicon.word("pronoun", mention.word)]
        for term in (*spare, *(term for term in self._punctuation if term.is_blank)):
            self.sketch.drop(term)
        for referent, at in self._determiners:
            if (noun := self._terms.get(self._same.find(referent))) and self.sketch.form(at) not in ("a", "the"):
                noun.values.append(("determiner", self.sketch.form(at)))

    def _walk(self, box: Box, scope: Scope) -> None:
        if self._is_boxer:
            self._determiners += [(name, words[0]) for name, words in box.referents if words]
        for condition in box.conditions:
            if type(condition) is not Operator:
                self._conditions.append((scope, condition))
            elif condition.name == "presupposition":
                self._walk(condition.boxes[0], self.sketch.presupposed)
            else:
                is_named = condition.name == "prop" and condition.referent not in self._terms
                term = self._term(condition.referent or "") if is_named else self.sketch.add()
                term.operator, term.order = condition.name, len(self._conditions)
                self.sketch.put(term, scope)
                self.sketch.anchor(term, condition.words[:1])
                term.boxes = [Scope(term) for _ in condition.boxes]
                for inner, inner_scope in zip(condition.boxes, term.boxes, strict=True):
                    self._walk(inner, inner_scope)
                if condition.name == "question" and condition.referent:
                    self._conditions.append((term.boxes[0], Relation("Name", condition.referent, Constant("?"))))

    def _term(self, referent: str) -> Term:
        if referent not in self._terms:  # a referent with a term is the one that stands for its equals
            referent = self._same.find(referent)
            if referent not in self._terms:
                self._terms[referent] = self.sketch.add(referent)
        return self._terms[referent]

    def _identify(self) -> None:
        """Merge the referents that are equal, and the copies that coordination makes of one word."""
        first_with: dict[tuple[str, Words], str] = {}
        for scope, condition in self._conditions:
            if type(condition) is Relation:
                self._roles[str(condition.first)] += condition.name[0].isupper() or condition.name in (
                    "agent",
                    "patient",
                )
                is_identity = condition.name in ("EQU", "ANA") and condition not in self._alternatives
                if is_identity and not self._is_copula(scope, condition):
                    self._join(condition.first, condition.second)
            elif (
                self._is_boxer
                and type(condition) in (Predicate, Name, Cardinality)
                and condition.words
                and condition[2] != "r"
            ):
                self._join(
                    first_with.setdefault((str(condition[1]), condition.words), str(condition[0])), str(condition[0])
                )

    def _join(self, first: str | Constant, second: str | Constant) -> None:
        # A proposition keeps its own name, since its term exists already.
        if (
            isinstance(first, str)
            and isinstance(second, str)
            and first not in self._terms
            and second not in self._terms
        ):
            self._same.join(first, second)

    def _is_copula(self, scope: Scope, equality: Relation) -> bool:
        """Whether an equality says something, rather than that two referents are one. So does a negated one."""
        _, first, second, words = equality
        if not self._is_boxer or isinstance(first, Constant) or isinstance(second, Constant):
            return False
        operator = scope.owner.operator if scope.owner else ""
        if words:
            return self.sketch.form(words[0]) in _BE
        if operator == "not":
            return self._is_alone(scope)
        return operator == "prop" and not self.sketch.tokens and "t" not in (first[0], second[0])

    def _is_alone(self, scope: Scope) -> bool:
        return sum(other is scope for other, _ in self._conditions) == 1

    def _describe(self, term: Term, found: list[_Found]) -> None:
        """Give a term its main predicate. The others become modifiers, or mentions of their own."""
        entries: dict[tuple[str, Words], _Found] = {}
        for order, scope, predicate in found:
            if not predicate.pos and predicate.symbol.istitle() and len(predicate.symbol) > 1:
                self._conditions.append((scope, Name(predicate.referent, predicate.symbol, "per")))
                continue
            if not predicate.pos:
                nouns = [entry[2] for entry in entries.values() if entry[2].pos == "n"]
                predicate = predicate._replace(
                    pos=guess_pos(predicate, nouns, len(found), self._roles[predicate.referent] > 0, self._lexicon)
                )
            is_empty = self._is_empty(predicate)
            if not self._is_adverb(predicate) and not (is_empty and predicate.symbol == "topic"):
                self.sketch.put(term, scope)
            if not is_empty:
                entries.setdefault((predicate.symbol, predicate.words), (order, scope, predicate))
            elif predicate.pos == "a" and predicate.symbol != "topic":
                self._punctuation.append(term)
        ranked = sorted(entries.values(), key=self._rank) if len(entries) > 1 else entries.values()
        for index, (order, scope, predicate) in enumerate(ranked):
            own = term if index == 0 and not term.boxes and not self._is_adverb(predicate) else self.sketch.add()
            own.lemma, own.pos, own.sense, own.order = _lemma(predicate.symbol), predicate.pos, predicate.sense, order
            self.sketch.anchor(own, predicate.words)
            if own is not term:
                self._add_further(term, own, scope)
        if term in self._mentions:
            self._separate(term)

    def _add_further(self, term: Term, own: Term, scope: Scope) -> None:
        if own.pos == term.pos == "n" and own.lemma not in ("quantity", "amount"):
            self._mentions.setdefault(term, [term]).append(own)
            self.sketch.put(own, scope)
        elif own.pos == "v":
            own.link("Actor", term)
            self.sketch.put(own, scope)
        else:
            term.add_modifier(own)

    def _is_adverb(self, predicate: Predicate) -> bool:
        """Boxer puts an adverb on the referent that it modifies."""
        return predicate.pos == "r" and self._is_boxer

    def _is_empty(self, predicate: Predicate) -> bool:
        """Whether it is punctuation, or a symbol that stands for no word."""
        if not self._is_boxer:
            return predicate.symbol == "terra_incognita"
        if predicate.symbol in _PLACEHOLDERS:
            return not predicate.words or predicate.pos == "v"
        return not any(map(str.isalnum, predicate.symbol)) and predicate.symbol not in ("%", "$", "£", "€")

    def _rank(self, entry: _Found) -> tuple[int, int, int]:
        order, _, predicate = entry
        is_generic = predicate.symbol in GENERIC_NOUNS and (predicate.sense > 0 or not predicate.words)
        is_generic = is_generic or predicate.symbol == "quantity" or (not self._is_boxer and predicate.symbol == "time")
        is_event = predicate.pos == "v" and (self._roles[predicate.referent] > 0 or predicate.referent[0] == "e")
        return (
            -1 if is_event else "nvar".find(predicate.pos),
            is_generic + (predicate.symbol == "entity"),
            min(predicate.words, default=order),
        )

    def _separate(self, term: Term) -> None:
        """Sort out several nouns on one referent."""
        for other in self._mentions.pop(term)[1:]:
            if self._is_boxer and not self._may_be(term, other.word):
                self._mentions.setdefault(term, [term]).append(other)
            elif other.lemma == term.lemma or other.lemma in GENERIC_NOUNS or other.lemma == "time":
                self.sketch.drop(other)
            elif other.lemma in ("dollar", "percent") or self._lexicon.noun_class(other.lemma) != "person":
                term.add_modifier(other)
            else:
                other.holder = term

    def _nearest(self, referent: str, at: int, *, before: bool) -> Term:
        """Of a referent's mentions, the one nearest to a token, and if possible on the given side of it."""
        term = self._term(referent)
        if term not in self._mentions:
            return term
        return min(
            self._mentions[term],
            key=lambda mention: ((mention.at <= at) != before and mention.at != at, abs(mention.at - at)),
        )

    def _relate(self) -> None:
        sketch = self.sketch
        names: dict[Term, dict[tuple[int, str], Name]] = defaultdict(dict)
        for order, (scope, condition) in enumerate(self._conditions):
            if type(condition) is Relation:
                self._add_relation(order, scope, condition)
                continue
            if type(condition) is Predicate:
                continue
            term = self._term(str(condition[0]))
            if not term.scopes:
                sketch.put(term, scope)
                term.order = order
            if type(condition) is Name:
                place = (
                    condition.words[0] if condition.words and self._is_boxer else -order if self._is_boxer else order
                )
                names[term].setdefault((place, condition.name), condition)
                continue
            if not term.words:
                sketch.anchor(term, condition.words)
            if type(condition) is Cardinality:
                term.values.append(
                    ({"ge": "at-least", "le": "at-most"}.get(condition.comparison, "quant"), condition.number)
                )
            elif type(condition) is Date:
                term.values += [
                    (part, value) for part, value in zip(("year", "month", "day"), condition[1:4], strict=True) if value
                ]
        for term, found in names.items():
            self._name(term, [found[key] for key in sorted(found)])

    def _name(self, term: Term, names: list[Name]) -> None:
        """The words of a name, in the text's own spelling. A name on a noun's referent gets a term of its own."""
        sketch = self.sketch
        if not self._is_boxer:
            term.names = names[0].name.split()
            return
        runs: list[list[Name]] = []
        for name in names:
            gap = (
                sketch.tokens[runs[-1][-1].words[-1] + 1 : name.words[0]]
                if runs and name.words and runs[-1][-1].words
                else ()
            )
            if runs and len(gap) < 2 and not any(token.tag in ("NN", "NNS", "JJ") for token in gap):
                runs[-1].append(name)
            else:
                runs.append([name])
        for run in runs:
            words = tuple(word for name in run for word in name.words)
            is_pronoun = term.lemma in GENERIC_NOUNS and self._lexicon.word("pronoun", term.word) not in (
                "i",
                "you",
                "we",
            )
            own = (
                term
                if not term.names
                and not term.boxes
                and (not term.lemma or (is_pronoun and (term.sense or not term.words)))
                else sketch.add()
            )
            if own is not term:
                term.link("name", own)
            own.lemma, own.pos, own.kind = "", "n", run[-1].kind
            span = tuple(range(words[0], words[-1] + 1)) if words else ()
            sketch.anchor(own, span)
            spelt = [sketch.tokens[word].form for word in span] or [name.name.replace("_", " ").title() for name in run]
            own.names = [part.strip('"“”()') or part for word in spelt for part in word.replace("_", " ").split()] or [
                "_"
            ]

    def _may_be(self, term: Term, pronoun: str) -> bool:
        """Whether a pronoun can refer to a term. Boxer's resolution binds even *I* to any noun."""
        concept, own = self._lexicon.word("pronoun", pronoun), self._lexicon.word("pronoun", term.word)
        if own or not term.words or not concept:
            return own in (concept, None) or not concept
        is_animate = term.kind == "per" or self._lexicon.noun_class(term.lemma) in ("person", "animal")
        return concept in ("it", "they") or (concept in ("he", "she") and (is_animate or term.lemma in GENERIC_NOUNS))

    def _add_relation(self, order: int, scope: Scope, relation: Relation) -> None:
        name, first, second, words = relation
        if name in ("EQU", "ANA") and isinstance(first, str) and isinstance(second, str):
            if relation in self._alternatives:
                outer, label, inner = self._alternatives[relation]
                self._term(outer).link(label, self._term(inner))
            elif self._is_copula(scope, relation):
                copula = self.sketch.add("", scope, words[0] if words else UNPLACED)
                copula.operator, copula.lemma, copula.pos, copula.order = COPULA, "be", "v", order
                copula.link("Pivot", self._nearest(first, copula.at, before=True)).slot = "subject"
                copula.link("Theme", self._nearest(second, copula.at, before=False)).slot = "object"
            return
        if isinstance(first, Constant):
            if isinstance(second, str):
                self._term(second).values.append((f"{name}Of", first.value))
            return
        at = words[-1] if words and self._is_boxer else UNPLACED
        source = self._term(first)
        if isinstance(second, Constant):
            if (name, second.value) not in source.values:
                source.values.append((name, second.value))
            return
        # Boxer lists the subject's role next to the verb.
        is_subject = at == UNPLACED and abs(source.order - order) == 1
        target = self._nearest(second, source.at if at == UNPLACED else at, before=is_subject)
        if (
            name == "of"
            and self._lexicon.word("possessive", self.sketch.form(at))
            and not self._may_be(target, self.sketch.form(at))
        ):
            target = self.sketch.add("", self.sketch.presupposed, at)
            target.lemma, target.pos = target.word, "n"
        if source is not target:
            link = source.link(name if name[:1].isalpha() else "rel", target, self.sketch.form(at), at)
            link.scope, link.order, link.owner = scope, order, first
            scope.links.append(link)
