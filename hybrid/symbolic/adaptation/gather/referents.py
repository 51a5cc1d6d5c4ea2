"""A DRS's conditions as one list, and a term for each of its referents, of which equal ones share theirs."""

from __future__ import annotations

from collections import Counter

from hybrid.drs.structure import (
    Box,
    Condition,
    Constant,
    Date,
    Drs,
    Operator,
    Relation,
    Words,
)
from hybrid.partition import Partition
from hybrid.symbolic.adaptation.alternatives import find_alternatives
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Scope, Sketch, Term

IDENTITIES = ("EQU", "ANA")


class Referents:
    def __init__(self, drs: Drs, lexicon: Lexicon) -> None:
        self.sketch, self.lexicon, self.is_boxer = Sketch(drs), lexicon, drs.dialect == "boxer"
        self.conditions: list[tuple[Scope, Condition]] = []
        """All but the operators, which have become terms with scopes."""
        self.determiners: list[tuple[str, int]] = []
        """The referents that a token introduces, with that token."""
        self.with_roles: set[str | Constant] = set()
        self.terms: dict[str, Term] = {}
        self.same: Partition[str] = Partition()
        self._sizes: dict[Scope, int] = {}
        self._walk(drs.box, self.sketch.top)
        self.alternatives = {} if self.is_boxer else find_alternatives(self.conditions)
        self._identify()

    def term(self, referent: str) -> Term:
        if referent not in self.terms:  # a referent with a term is the one that stands for its equals
            referent = self.same.find(referent)
            if referent not in self.terms:
                self.terms[referent] = self.sketch.add(referent)
        return self.terms[referent]

    def is_copula(self, scope: Scope, equality: Relation) -> bool:
        """Whether an equality says something, rather than that two referents are one. So does a negated one."""
        _, first, second, words = equality
        if not self.is_boxer or isinstance(first, Constant) or isinstance(second, Constant):
            return False
        if words:
            return self.sketch.form(words[0]) in self.lexicon.words("be")
        operator = scope.owner.operator if scope.owner else ""
        if operator == "not":
            self._sizes = self._sizes or Counter(scope for scope, _ in self.conditions)
            return self._sizes[scope] == 1
        return operator == "prop" and not self.sketch.tokens and "t" not in (first[0], second[0])

    def _walk(self, box: Box, scope: Scope) -> None:
        if self.is_boxer:
            self.determiners += [(name, words[0]) for name, words in box.referents if words]
        for condition in box.conditions:
            if type(condition) is not Operator:
                self.conditions.append((scope, condition))
            elif condition.name == "presupposition":
                self._walk(condition.boxes[0], self.sketch.presupposed)
            else:
                self._add_operator(condition, scope)

    def _add_operator(self, operator: Operator, scope: Scope) -> None:
        is_named = operator.name == "prop" and operator.referent not in self.terms
        term = self.term(operator.referent or "") if is_named else self.sketch.add()
        term.operator, term.order = operator.name, len(self.conditions)
        self.sketch.put(term, scope)
        self.sketch.anchor(term, operator.words[:1])
        term.boxes = [Scope(term) for _ in operator.boxes]
        for box, inner in zip(operator.boxes, term.boxes, strict=True):
            self._walk(box, inner)
        if operator.name == "question" and operator.referent:
            self.conditions.append((term.boxes[0], Relation("Name", operator.referent, Constant("?"))))

    def _identify(self) -> None:
        """Merge the referents that are equal, and the copies that coordination makes of one word."""
        first_with: dict[tuple[str, Words], str] = {}
        for scope, condition in self.conditions:
            if type(condition) is Relation:
                name, first, second, _ = condition
                if name[:1].isupper() or name in ("agent", "patient"):
                    self.with_roles.add(first)
                if name in IDENTITIES and condition not in self.alternatives and not self.is_copula(scope, condition):
                    self._join(first, second)
            elif self.is_boxer and type(condition) is not Date and condition.words and condition[2] != "r":
                referent, symbol = str(condition[0]), str(condition[1])
                self._join(first_with.setdefault((symbol, condition.words), referent), referent)

    def _join(self, first: str | Constant, second: str | Constant) -> None:
        # A proposition keeps its own name, since its term exists already.
        if isinstance(first, str) and isinstance(second, str) and first not in self.terms and second not in self.terms:
            self.same.join(first, second)
