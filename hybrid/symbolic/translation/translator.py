"""Boxes and terms to nodes, and links to edges."""

from __future__ import annotations

from typing import NamedTuple

from hybrid.drs.structure import Words
from hybrid.graph import Graph
from hybrid.inversion import inverse
from hybrid.symbolic.lexicon import NOTHING, Lexicon
from hybrid.symbolic.sketch import COPULA, GROUP, Link, Scope, Sketch, Term
from hybrid.symbolic.templates import is_frame, parse_template
from hybrid.symbolic.translation import entities
from hybrid.symbolic.translation.draft import Concept, Draft
from hybrid.symbolic.translation.role_choice import RoleChooser
from hybrid.symbolic.translation.words import concept_of, plain

_ROLE_FRAMES = ("have-org-role-91", "have-rel-role-91")
_COMPASS = ("northern", "southern", "eastern", "western")
_DEGREE_ROLES = {"than": ":ARG4", "as": ":ARG4", "of": ":ARG5", "in": ":ARG5", "among": ":ARG5"}


class Nodes(NamedTuple):
    """What a term became."""

    outer: Concept
    """What others point at, and what takes most modifiers: the `person` of *teacher*."""
    core: Concept
    """What takes the arguments: its `teach-01`."""


def translate(sketch: Sketch, lexicon: Lexicon) -> Graph:
    return _Translator(sketch, lexicon).graph()


class _Translator:
    def __init__(self, sketch: Sketch, lexicon: Lexicon) -> None:
        self._sketch, self._lexicon = sketch, lexicon
        self._draft = Draft()
        self._choose = RoleChooser(lexicon)
        self._nodes: dict[Term, Nodes | None] = {}
        self._negators: dict[Concept, Words] = {}
        self._done: set[Link] = set()

    def graph(self) -> Graph:
        sketch = self._sketch
        top = self._scope(sketch.top)
        terms = [term for term in sketch.terms if not self._is_inline(term)]
        links = sorted((link for term in terms for link in term.links), key=_precedence)
        for term in terms:
            self._term(term)
        for link in links:
            if link not in self._done:
                self._link(link)
        return self._draft.to_graph(top, sketch.tokens, sketch.id, sketch.text)

    def _is_inline(self, term: Term) -> bool:
        """Whether it is an adverb whose entry is a whole template, such as *never*, and so needs no node."""
        return (
            bool(term.backlinks)
            and all(link.slot == "modifier" for link in term.backlinks)
            and self._adverb(term) is not None
        )

    def _adverb(self, term: Term) -> str | None:
        if term.backlinks[0].label == "Time" and term.pos == "n" and not term.links and not term.values:
            return self._lexicon.word("adverb", term.lemma)
        if term.pos == "n" or term.degree or (term.links and any(link.word for link in term.links)):
            return None
        kind = "adjective" if term.backlinks[0].source.pos == "n" else "adverb"
        word = term.word if term.word.endswith("ly") and not term.sense else term.lemma
        found = self._lexicon.word(kind, word) or self._lexicon.word("determiner", word)
        return found or (self._lexicon.word("adverb", word) if term.pos == "r" else None)

    def _scope(self, scope: Scope) -> Concept | None:
        """A box is its head, or its several heads coordinated."""
        clauses = [(term.joiner, nodes.outer) for term in scope.heads if (nodes := self._term(term))]
        if not clauses:
            return None
        (_, result), *rest = clauses
        seen, open_list = {result}, None
        for joiner, clause in rest:
            if clause in seen:
                continue
            seen.add(clause)
            template = self._lexicon.word("joiner", joiner) or "and"
            concept, _, roles = template.partition(" ")
            if open_list is None or open_list.label != concept or roles:
                joined = self._draft.new(concept, f"grammar: joiner {joiner}")
                if roles:
                    for role, part in zip(roles.split(), (result, clause), strict=True):
                        joined.add(role[1:], part)
                else:
                    _append(joined, result)
                result, open_list = joined, None if roles else joined
            if open_list:
                _append(open_list, clause)
        template = self._lexicon.word("conjunction", scope.connective)
        if template and template != NOTHING and not (scope.connective == "and" and result.label == "and"):
            return self._draft.build(template, f"grammar: conjunction {scope.connective}", (), result)
        return result

    def _term(self, term: Term) -> Nodes | None:
        if term not in self._nodes:
            self._nodes[term] = None  # a term that leads back to itself has no node yet
            nodes = self._nodes[term] = self._operator(term) if term.boxes else self._referent(term)
            if nodes:
                self._add_values(term, nodes)
        return self._nodes[term]

    def _operator(self, term: Term) -> Nodes | None:
        draft = self._draft
        heads = [self._scope(box) for box in (term.boxes if term.operator in ("or", "imp") else term.boxes[-1:])]
        head = heads[-1] or heads[0]
        if head is None:
            return None
        match term.operator:
            case "not":
                return Nodes(self._negate(head, term), head)
            case "pos" | "nec":
                word = term.word if self._lexicon.word("modal", term.word) else term.operator
                if (template := self._lexicon.word("modal", word) or NOTHING) != NOTHING:
                    return Nodes(draft.build(template, f"grammar: modal {word}", term.words, head), head)
            case "or" if heads[0] and heads[0] is not head and not all(_is_argument(box) for box in term.boxes):
                copies = (other for other in self._sketch.terms if other.operator == "or" and other is not term)
                same = next(
                    (
                        self._nodes[other]
                        for other in copies
                        if self._nodes.get(other) and _contents(other) == _contents(term)
                    ),
                    None,
                )
                head = same.outer if same else self._list("or", [part for part in heads if part], "disjunction", term)
            case "imp" if heads[0] and heads[0] is not head:
                restrictor = term.boxes[0].heads[0]
                if term.word in ("if", "unless") or (
                    restrictor.is_predicate and not restrictor.is_dependent and not self._is_quantified(term)
                ):
                    head.add("condition", heads[0], "conditional")
                elif not self._sketch.tokens and term.word != "every":
                    nouns = [
                        noun
                        for noun in term.boxes[0].terms
                        if (noun.pos == "n" and not noun.backlinks[:1])
                        or (noun.pos == "n" and noun.backlinks[0].slot != "modifier")
                    ]
                    if nouns and (noun := self._term(nouns[0])):
                        draft.extend(noun.outer, ":mod all", "universal")
        return Nodes(head, head)

    def _is_quantified(self, implication: Term) -> bool:
        return bool(implication.word) or (self._sketch.is_tagged and "if" not in self._sketch.forms)

    def _negate(self, head: Concept, term: Term) -> Concept:
        # *Must not* and *should not* negate what is under the modal, whatever Boxer's scope.
        is_wide = head.label in ("obligate-01", "recommend-01") and head.source.endswith(("must", "should", "ought"))
        negated = head.edges[0][1] if is_wide else head
        # Coordination copies a negation along with its clause; any other second one needs a node of its own.
        if ("polarity", "-") in negated.attributes and self._negators.get(negated) != term.words:
            return self._draft.build("have-polarity-91 :ARG1 * :ARG2 -", "second negation", term.words, head)
        negated.set("polarity", "-")
        if term.words:
            self._negators[negated] = term.words
        return head

    def _referent(self, term: Term) -> Nodes | None:
        draft, lexicon = self._draft, self._lexicon
        if term.operator == COPULA:
            return self._copula(term)
        if term.operator == GROUP:
            return self._group(term)
        if term.concept:
            node: Concept | None = draft.build(term.concept, term.rule, term.words)
        elif term.names:
            node = entities.named_entity(draft, lexicon, term)
        else:
            node = self._value(term)
        nodes = Nodes(node, node) if node else self._word(term, self._holder(term))
        if (
            nodes
            and term.holder
            and (holder := self._holder(term))
            and not any(edge[1] is holder for edge in nodes.core.edges)
        ):
            holder.add("mod", nodes.outer, "apposition")
        if nodes and term.degree:
            degree = draft.build(f"have-degree-91 :ARG2 * :ARG3 {term.degree}", "degree", term.words, nodes.outer)
            return Nodes(degree, nodes.core)
        return nodes

    def _holder(self, term: Term) -> Concept | None:
        return nodes.outer if term.holder and (nodes := self._term(term.holder)) else None

    def _value(self, term: Term) -> Concept | None:
        """A term that is a date, an amount, an ordinal or a nationality rather than a word."""
        draft, lexicon = self._draft, self._lexicon
        is_empty = term.lemma in ("", "thing", "entity", "time", "quantity", "number")
        if is_empty and any(role in entities.DATE_PARTS for role, _ in term.values):
            return entities.date_entity(draft, term)
        if term.sense and term.pos == "n" and any(row[0] == "language" for row in lexicon.entities(term.lemma)):
            return entities.with_name(draft, "language", [term.lemma.title()], f"names: {term.lemma}", term)
        if term.pos != "v" and (place := lexicon.demonyms.get(term.lemma)) and term.lemma not in _COMPASS:
            country = entities.demonym(draft, lexicon, place, term)
            is_person = term.pos == "n" and not any(link.slot == "modifier" for link in term.backlinks)
            return draft.build("person :mod *", "demonym", term.words, country) if is_person else country
        if (
            term.pos != "v"
            and (position := entities.ordinal(term.lemma, lexicon))
            and (term.pos != "n" or (not term.values and term.lemma != "second"))
        ):
            return draft.build(f"ordinal-entity :value {position}", "ordinal", term.words)
        if node := entities.quantity(draft, lexicon, term):
            return node
        amount = term.value("quant") if is_empty else entities.spelt_number(term.lemma, lexicon)
        if amount and (term.word or term.lemma) == "one" and term.pos == "n" and not term.sense - 12:
            return draft.new("one", "pronoun", term.words)
        if amount and (is_empty or term.lemma != "one"):
            node = draft.new("thing", "number", term.words)
            node.number = entities.number(amount)
            return node
        return None

    def _word(self, term: Term, bearer: Concept | None) -> Nodes | None:
        """With a `bearer`, a noun such as *teacher* or *president* takes it in place of its own `person`."""
        draft = self._draft
        if not term.lemma:
            return self._blank(term)
        text, source = concept_of(term, self._lexicon)
        if text is None:
            node = draft.new(plain(term.lemma) if any(map(str.isalnum, term.lemma)) else term.lemma, source, term.words)
            return Nodes(node, node)
        template = parse_template(text)
        role, inner = template.branches[0] if template.branches else ("", "")
        if not role.endswith("-of") or isinstance(inner, str) or not is_frame(inner.concept or ""):
            node = draft.build(text, source, term.words)
            return Nodes(node, node)
        if bearer and template.concept == "person":
            core = draft.node(inner, source, term.words)
            core.add(inverse(role), bearer, source)
            return Nodes(core, core)
        outer = draft.build(text, source, term.words)
        return Nodes(outer, outer.edges[0][1])

    def _blank(self, term: Term) -> Nodes | None:
        """A referent that nothing describes is its one modifier, or has a node only if it must hold something."""
        if len(term.links) >= 1 and term.links[0].slot == "modifier" and not term.values:
            self._done.add(term.links[0])
            modifier = term.links[0].target
            return self._term(modifier)
        if not term.links and not term.values and (self._sketch.is_tagged or not term.backlinks):
            return None
        node = self._draft.new("thing", "referent without a predicate", term.words)
        return Nodes(node, node)

    def _group(self, term: Term) -> Nodes | None:
        members = term.labelled("member")
        self._done.update(members)
        parts = list(dict.fromkeys(nodes.outer for link in members if (nodes := self._term(link.target))))
        if len(parts) < 2:
            return Nodes(parts[0], parts[0]) if parts else None
        group = self._list(term.concept or "and", parts, term.rule, term)
        return Nodes(group, group)

    def _list(self, concept: str, parts: list[Concept], source: str, term: Term) -> Concept:
        """A flat list: where the first or last part is a bare list of the same kind, it is that list, lengthened."""
        group = next((part for part in parts if part.label == concept and part.source == source == "disjunction"), None)
        group = group or self._draft.new(concept, source, term.words)
        members = [
            member for part in parts for member in ([edge[1] for edge in part.edges] if part is group else [part])
        ]
        group.edges = []
        for member in members:
            _append(group, member)
        return group

    def _copula(self, term: Term) -> Nodes | None:
        subject, complement = term.slot("subject"), term.slot("object")
        self._done.update(link for link in (subject, complement) if link)
        bearer = self._term(subject.target) if subject else None
        if complement is None:
            return self._located(term, bearer) if bearer else self._blank(term)
        noun = complement.target
        is_fresh = (
            noun not in self._nodes
            and noun.pos == "n"
            and noun.lemma
            and not (noun.concept or noun.names or noun.values)
        )
        if bearer and is_fresh and not noun.holder:
            self._nodes[noun] = self._word(noun, bearer.outer)
        nodes = self._term(noun)
        if not nodes or not bearer:
            return nodes or bearer
        if not any(edge[1] is bearer.outer for edge in nodes.core.edges):
            if bearer.outer.label == "amr-unknown" or noun.concept in ("i", "you", "he", "she", "it", "we", "they"):
                nodes, bearer = (nodes, bearer) if bearer.outer.label == "amr-unknown" else (bearer, nodes)
            role = self._choose.argument("subject", noun, nodes.outer)[0] if noun.pos == "a" else ":domain"
            nodes.outer.add(role[1:], bearer.outer, "copula", "copula")
        return nodes

    def _located(self, term: Term, bearer: Nodes) -> Nodes:
        """*Be* with no noun after it: a place makes be-located-at-91, and anything else is said of the subject."""
        for link in term.links:
            if link in self._done:
                continue
            if link.slot == "modifier" and link.target.lemma not in ("here", "there", "home", "outside", "inside"):
                continue
            if dependent := (self._term(link.target) if not self._is_inline(link.target) else None):
                role, _, rest = self._choose(link, bearer.outer, dependent.outer).template.partition(" ")
                template = f"be-located-at-91 :ARG2 {rest or '*'}" if role == ":location" else None
                if role == ":ARG1-of" and rest.startswith("("):
                    template = rest[1:-1]
            else:
                template = f"be-located-at-91 :ARG2 {link.target.lemma}" if link.slot == "modifier" else None
            if template:
                self._done.add(link)
                frame = self._draft.build(
                    template, "copula with a place", term.words, dependent.outer if dependent else None
                )
                frame.add("ARG1", bearer.outer, "copula", "copula")
                return Nodes(frame, frame)
        return bearer

    def _add_values(self, term: Term, nodes: Nodes) -> None:
        node = nodes.outer
        for role, value in term.values:
            if role.startswith(":"):
                self._draft.extend(node, role, "lexical entry")
            elif role == "quant" or role in entities.BOUNDS:
                if node.number is None and node.label != "one" and node.label != "date-entity":
                    entities.add_amount(
                        self._draft,
                        node,
                        role,
                        value,
                        as_role="value" if node.label == "percentage-entity" else "quant",
                    )
                elif node.label == "date-entity":
                    node.set("year" if len(value) == 4 else "day", value)
            elif role == "ordinal":
                self._draft.extend(node, f':ord (ordinal-entity :value "{plain(value)}")', "ordinal")
            elif role not in entities.DATE_PARTS:
                node.set("mod" if role == "mod" else "value", entities.number(value))
        if node.label != "date-entity" and any(role in entities.DATE_PARTS for role, _ in term.values):
            node.add("time", entities.date_entity(self._draft, term), "date")

    def _link(self, link: Link) -> None:
        head = self._term(link.source)
        if head is None:
            self._term(link.target)
            return
        if self._is_inline(link.target) and link.target not in self._nodes:
            self._inline(link, head)
            return
        dependent = self._term(link.target)
        if dependent is None or dependent.outer is head.outer:
            return
        if link.source.degree and self._compare(link, head, dependent):
            return
        choice = self._choose(link, head.core, dependent.outer)
        role = choice.template.split()[0][1:]
        is_argument = (role.startswith("ARG") and not role.endswith("-of")) or role == "domain"
        host = (
            head.core
            if is_argument or (link.source.boxes and role not in ("condition", "concession", "ARG1-of"))
            else head.outer
        )
        if head.core.label in _ROLE_FRAMES and link.slot == "modifier" and not is_argument and not link.target.names:
            host = head.core.child("ARG2") if link.target.pos == "n" else host
        if choice.template != NOTHING and host:
            self._draft.extend(host, choice.template, choice.source, (), dependent.outer, choice.cue)

    def _inline(self, link: Link, head: Nodes) -> None:
        template = self._adverb(link.target) or NOTHING
        if template == NOTHING:
            return
        host = head.core if link.source.degree else head.outer
        before = len(host.edges)
        self._draft.extend(host, template, f"grammar: {link.target.lemma}", link.target.words, None, "modifier")
        inner = host.edges[-1][1] if len(host.edges) > before else host
        self._nodes.setdefault(link.target, Nodes(inner, inner))
        for own in link.target.links:
            self._link(own)

    def _compare(self, link: Link, head: Nodes, dependent: Nodes) -> bool:
        """The roles of have-degree-91. Returns whether that was all there is to the link."""
        role = ":ARG1" if link.slot == "subject" else ":ARG6" if link.slot == "clause" else _DEGREE_ROLES.get(link.word)
        if role == ":ARG5" and link.source.degree not in ("most", "least"):
            role = None
        if role:
            head.outer.add(role[1:], dependent.outer, "degree", link.slot or link.word)
        return bool(role) and (role != ":ARG1" or not is_frame(head.core.label))


def _precedence(link: Link) -> int:
    """Subjects, then other arguments, then prepositions and modifiers: the order in which they pick numbered roles."""
    if link.slot in ("subject", "sole") or (link.label in ("Agent", "Actor") and not link.word):
        return 0
    return 4 if link.slot == "modifier" else 3 if link.word else 1 if link.slot == "indirect" else 2


def _append(group: Concept, part: Concept) -> None:
    if all(edge[1] is not part for edge in group.edges):
        group.add(f"{'snt' if group.label == 'multi-sentence' else 'op'}{len(group.edges) + 1}", part, "coordination")


def _contents(operator: Term) -> list[list[Term]]:
    return [box.heads for box in operator.boxes]


def _is_argument(box: Scope) -> bool:
    return all(head.backlinks and not head.is_predicate for head in box.heads)
