"""A DRS as an NLTK object."""

from __future__ import annotations

import re
from functools import reduce

from nltk.sem import drt
from nltk.sem.logic import Variable

from hybrid.drs.structure import Box, Cardinality, Condition, Constant, Date, Drs, Name, Operator, Predicate, Relation


def to_nltk(drs: Drs) -> drt.DRS:
    """Symbols are spelt as by NLTK's own Boxer reader: `n_dog(x1)`, `ne_per_john(x2)`, `card_eq_2(x1)`."""
    return _Writer().box(drs.box)


class _Writer:
    def __init__(self) -> None:
        self._variables: dict[str, Variable] = {}
        self._modals = 0

    def box(self, box: Box) -> drt.DRS:
        referents = [self._variable(referent.name) for referent in box.referents]
        conditions = []
        for condition in box.conditions:
            if isinstance(condition, Operator) and condition.name in ("presupposition", "question"):
                for inner in map(self.box, condition.boxes):
                    referents += inner.refs
                    conditions += inner.conds
                if condition.name == "question" and condition.referent:
                    conditions.append(self._atom("Name", condition.referent, Constant("?")))
            elif isinstance(condition, Operator) and condition.name in ("prop", "pos", "nec"):
                # NLTK has no modal operators: the box becomes a proposition that is possible or necessary.
                self._modals += 1
                name = condition.referent or f"modal {self._modals}"
                referents.append(self._variable(name))
                conditions.append(drt.DrtProposition(self._variable(name), self.box(condition.boxes[0])))
                if condition.name != "prop":
                    conditions.append(self._atom("a_possible" if condition.name == "pos" else "a_necessary", name))
            else:
                conditions += self._conditions(condition)
        return drt.DRS(list(dict.fromkeys(referents)), conditions)

    def _conditions(self, condition: Condition) -> list[drt.DrtExpression]:
        match condition:
            case Predicate(referent, symbol, pos):
                return [self._atom(f"{pos}_{symbol}" if pos else symbol, referent)]
            case Name(referent, name, kind):
                return [self._atom(f"ne_{kind or 'nam'}_{name}", referent)]
            case Cardinality(referent, number, comparison):
                return [self._atom(f"card_{comparison}_{number}", referent)]
            case Date(referent, year, month, day):
                parts = (("year", year), ("month", month), ("day", day))
                return [self._atom(f"a_date_{part}_{value}", referent) for part, value in parts if value]
            case Relation("EQU", first, second):
                return [drt.DrtEqualityExpression(self._term(first), self._term(second))]
            case Relation(name, first, second):
                return [self._atom(name, first, second)]
            case Operator("not", [inner]):
                return [drt.DrtNegatedExpression(self.box(inner))]
            case Operator("imp", [antecedent, consequent]):
                first = self.box(antecedent)
                return [drt.DRS(first.refs, first.conds, self.box(consequent))]
        return [reduce(drt.DrtOrExpression, map(self.box, condition.boxes))]

    def _atom(self, symbol: str, *terms: str | Constant) -> drt.DrtExpression:
        return reduce(drt.DrtApplicationExpression, map(self._term, terms), _constant(symbol))

    def _term(self, term: str | Constant) -> drt.DrtExpression:
        return _constant(term.value) if isinstance(term, Constant) else drt.DrtVariableExpression(self._variable(term))

    def _variable(self, name: str) -> Variable:
        """NLTK takes only a letter with digits for a variable, so all are named afresh."""
        letter = "e" if name[0] in "es" else "x"
        return self._variables.setdefault(name, Variable(f"{letter}{len(self._variables) + 1}"))


def _constant(symbol: str) -> drt.DrtExpression:
    """A name that NLTK reads back, and takes for neither a variable nor a keyword."""
    name = {"?": "unknown", "+": "plus", "-": "minus"}.get(symbol) or re.sub(r"\W", "_", symbol)
    if re.fullmatch(r"[A-Za-z]?\d*", name) or name in drt.DrtTokens.TOKENS:
        name += "_"
    return drt.DrtConstantExpression(Variable(name))
