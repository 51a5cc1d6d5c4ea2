"""Read a built DRS into a sketch, in one pass: each referent has one description, and each box its head first."""

from __future__ import annotations

from hybrid.drs.structure import Box, Cardinality, Constant, Date, Drs, Name, Operator, Predicate, Relation
from hybrid.symbolic.adaptation.gather.amounts import values_of
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, GROUP, UNPLACED, Scope, Sketch, Term

_SLOTS = {
    "Actor": "subject",
    "Pivot": "subject",
    "Theme": "object",
    "Recipient": "indirect",
    "Topic": "clause",
    "Quotation": "clause",
    "Attribute": "modifier",
    "Manner": "modifier",
    "Time": "modifier",
    "nn": "modifier",
}


def gather(drs: Drs, lexicon: Lexicon) -> Sketch:
    return _Gatherer(drs, lexicon).sketch


class _Gatherer:
    def __init__(self, drs: Drs, lexicon: Lexicon) -> None:
        self.sketch = Sketch(drs)
        self._lexicon = lexicon
        self._traceless = lexicon.words("article") | {"no"}
        """*No* has become a negation."""
        self._terms: dict[str, Term] = {}
        self._relations: list[Relation] = []
        self._determiners: list[tuple[Term, int]] = []
        self._asserter = Term("", 0)
        """Links from this mark the heads, so that they follow the rules that move and merge terms."""
        self._walk(drs.box, self.sketch.top)
        for relation in self._relations:
            self._relate(relation)
        for term in self._terms.values():
            if term.links and term.pos == "v":
                _order_arguments(term)
        for noun, at in self._determiners:
            determiner = self.sketch.add("", None, at)
            determiner.lemma, determiner.pos = determiner.word, "a"
            noun.add_modifier(determiner)

    def _term(self, referent: str) -> Term:
        if referent not in self._terms:
            self._terms[referent] = self.sketch.add(referent)
        return self._terms[referent]

    def _walk(self, box: Box, scope: Scope) -> None:
        for name, words in box.referents:
            if words and self.sketch.forms[words[0]] not in self._traceless:
                self._determiners.append((self._term(name), words[0]))
        for condition in box.conditions:
            if type(condition) is Relation:
                self._relations.append(condition)
            elif type(condition) is Operator:
                self._operator(condition, scope)
            else:
                term = self._term(str(condition[0]))
                if type(condition) is Predicate:
                    self._describe(term, condition)
                else:
                    _add_constants(term, condition)
                if not term.scopes:
                    self.sketch.put(term, scope)
                    self.sketch.anchor(term, condition.words)
        if not scope.links and (head := scope.first):
            scope.links.append(self._asserter.link("head", head))

    def _operator(self, operator: Operator, scope: Scope) -> None:
        if operator.name == "or":  # the group that the alternatives belong to says as much
            for box in operator.boxes:
                self._walk(box, scope)
            return
        term = self._term(operator.referent) if operator.referent else self.sketch.add()
        term.operator, term.boxes = operator.name, [Scope(term) for _ in operator.boxes]
        self.sketch.put(term, scope)
        self.sketch.anchor(term, operator.words[:1])
        if len(operator.words) > 1 and operator.name == "not":
            term.word = "-".join(self.sketch.forms[at] for at in operator.words)
        elif len(operator.words) > 1 and operator.name in ("pos", "nec"):
            term.word = f"{self.sketch.tokens[term.at].lemma}-to"
        for box, inner in zip(operator.boxes, term.boxes, strict=True):
            self._walk(box, inner)

    def _describe(self, term: Term, predicate: Predicate) -> None:
        _, term.lemma, term.pos, _, words = predicate
        if term.pos == "n":
            form = self.sketch.forms[words[0]] if len(words) == 1 else term.lemma
            if concept := self._lexicon.word("pronoun", form):
                term.settle(concept, f"grammar: pronoun {form}")
                term.word = form
        elif term.lemma == "be" and term.pos == "v":
            term.operator = COPULA

    def _relate(self, relation: Relation) -> None:
        name, first, second, words = relation
        source = self._term(str(first))
        if isinstance(second, Constant):
            role = "time" if name == "ClockTime" else name
            source.values.append((":mode imperative", "") if name == "Mood" else (role, second.value))
            return
        target = self._term(second)
        if source is target:
            return
        if name == "subset_of":
            self._add_member(target, source)
        elif slot := _SLOTS.get(name):
            is_name = name == "nn" and target.names and source.pos == "n"
            source.link("name" if is_name else "of" if name == "nn" else name, target).slot = "" if is_name else slot
        elif name == "rel":
            source.link(name, target)
        else:
            is_possessive = name == "of" and bool(words) and self.sketch.forms[words[0]] != "of"
            word = "'s" if is_possessive else name.replace("_", " ")
            source.link(word, target, word, words[0] if words else UNPLACED)

    def _add_member(self, group: Term, member: Term) -> None:
        if not group.operator:
            group.operator, group.pos, group.rule = GROUP, member.pos or "v", "coordination"
            group.conjunction = group.word if self._lexicon.word("joiner", group.word) else group.lemma
            group.lemma, group.tag = "", member.tag
        group.link("member", member)


def _add_constants(term: Term, condition: object) -> None:
    term.pos = term.pos or "n"
    if isinstance(condition, Name):
        term.names, term.kind = condition.name.split() or ["_"], condition.kind
    elif isinstance(condition, Cardinality | Date):
        term.values += values_of(condition)


def _order_arguments(verb: Term) -> None:
    """The tables tell a subject that stands alone from others, and a noun before a clause from other objects."""
    slots = [link.slot for link in verb.links]
    if verb.operator == COPULA:
        renamed = {"clause": "object"}
    elif "object" in slots or "indirect" in slots:
        renamed = {"object": "first", "indirect": "first", "clause": "second"} if "clause" in slots else {}
    else:
        renamed = {} if "clause" in slots else {"subject": "sole"}
    for link in verb.links if renamed else ():
        link.slot = renamed.get(link.slot, link.slot)


def settle_heads(sketch: Sketch, lexicon: Lexicon) -> None:
    for scope in (sketch.top, *(box for term in sketch.terms for box in term.boxes)):
        for link in scope.links:
            scope.heads = [link.target] if link.target in sketch else []
            link.cut()
