"""The recursion over boxes and terms, and the edges between their nodes."""

from __future__ import annotations

from hybrid.drs.structure import Words
from hybrid.graph import Graph
from hybrid.roles import is_numbered
from hybrid.symbolic.lexicon import NOTHING, Lexicon
from hybrid.symbolic.sketch import COPULA, GROUP, PERSONAL_PRONOUNS, UNPLACED, Link, Scope, Sketch, Term
from hybrid.symbolic.templates import is_frame
from hybrid.symbolic.translation.draft import Concept, Draft
from hybrid.symbolic.translation.lists import DISJUNCTION, flat_list, join_clauses
from hybrid.symbolic.translation.referents import Nodes, add_values, referent
from hybrid.symbolic.translation.role_choice import RoleChooser
from hybrid.symbolic.translation.words import adverb_template

_ROLE_FRAMES = ("have-org-role-91", "have-rel-role-91")
_DEGREE_ROLES = {
    "subject": "ARG1",
    "than": "ARG4",
    "as": "ARG4",
    "of": "ARG5",
    "in": "ARG5",
    "among": "ARG5",
    "clause": "ARG6",
}
_OVER_THE_CLAUSE = ("condition", "concession", "ARG1-of")


def translate(sketch: Sketch, lexicon: Lexicon) -> Graph:
    return _Translator(sketch, lexicon).graph()


class _Translator:
    def __init__(self, sketch: Sketch, lexicon: Lexicon) -> None:
        self._sketch, self._lexicon = sketch, lexicon
        self._draft = Draft()
        self._choose = RoleChooser(lexicon)
        self._nodes: dict[Term, Nodes | None] = {}
        self._negators: dict[Concept, Words] = {}
        self._disjunctions: dict[tuple[Concept, Concept], Concept] = {}
        self._used: set[Link] = set()
        self._adverbs = {term: template for term in sketch.terms if (template := adverb_template(term, lexicon))}

    def graph(self) -> Graph:
        sketch = self._sketch
        top = self._scope(sketch.top)
        terms = [term for term in sketch.terms if term not in self._adverbs]
        for term in terms:
            self._term(term)
        for link in sorted([link for term in terms for link in term.links], key=_precedence):
            self._link(link)
        return self._draft.to_graph(top, sketch.tokens, sketch.id, sketch.text)

    def _scope(self, scope: Scope) -> Concept | None:
        """A box is its head, or its several heads coordinated."""
        clauses = [(term.joiner, nodes.outer) for term in scope.heads if (nodes := self._term(term))]
        if not clauses:
            return None
        return self._opened(join_clauses(self._draft, self._lexicon, clauses), scope.connective, ())

    def _opened(self, head: Concept, conjunction: str, words: Words) -> Concept:
        """A clause under the conjunction that opens it."""
        template = self._lexicon.word("conjunction", conjunction) or NOTHING
        if template == NOTHING or conjunction == head.label == "and":
            return head
        return self._draft.build(template, f"grammar: conjunction {conjunction}", words, head)

    def _term(self, term: Term) -> Nodes | None:
        if term not in self._nodes:
            self._nodes[term] = None  # a term that leads back to itself has no node yet
            if term.boxes:
                nodes = self._operator(term)
            elif term.operator == COPULA:
                nodes = self._copula(term)
            else:
                nodes = self._group(term) if term.operator == GROUP else self._referent(term)
            self._nodes[term] = nodes
            if nodes and term.values:
                add_values(self._draft, term, nodes.outer)
        return self._nodes[term]

    def _operator(self, term: Term) -> Nodes | None:
        first = self._scope(term.boxes[0]) if term.operator in ("or", "imp") else None
        head = self._scope(term.boxes[-1]) or first
        if head is None:
            return None
        if term.operator == "not":
            return Nodes(self._negate(head, term), head)
        if term.operator in ("pos", "nec"):
            word = term.word if self._lexicon.word("modal", term.word) else term.operator
            if (template := self._lexicon.word("modal", word) or NOTHING) != NOTHING:
                return Nodes(self._draft.build(template, f"grammar: modal {word}", term.words, head), head)
        elif first and first is not head:
            head = (
                self._disjunction(term, first, head) if term.operator == "or" else self._implication(term, first, head)
            )
        return Nodes(head)

    def _negate(self, head: Concept, term: Term) -> Concept:
        # *Must not* and *should not* negate what is under the modal, whatever the DRS's scope.
        is_wide = head.label in ("obligate-01", "recommend-01") and head.source.endswith(("must", "should", "ought"))
        negated = head.edges[0].target if is_wide and head.edges else head
        # Coordination copies a negation along with its clause; any other second one needs a node of its own.
        if ("polarity", "-") in negated.attributes and self._negators.get(negated) != term.words:
            return self._draft.build("have-polarity-91 :ARG1 * :ARG2 -", "second negation", term.words, head)
        negated.set("polarity", "-")
        if term.words:
            self._negators[negated] = term.words
        return head

    def _disjunction(self, term: Term, first: Concept, second: Concept) -> Concept:
        # Alternatives that fill one role of something outside the boxes are a group already.
        if all(head.backlinks and not head.is_predicate for box in term.boxes for head in box.heads):
            return second
        if (first, second) not in self._disjunctions:
            self._disjunctions[first, second] = flat_list(self._draft, "or", (first, second), DISJUNCTION, term.words)
        return self._disjunctions[first, second]

    def _implication(self, term: Term, antecedent: Concept, consequent: Concept) -> Concept:
        """A conditional, or a universal, whose determiner is a modifier already if the DRS has its words."""
        sketch, restrictor = self._sketch, term.boxes[0]
        has_clause = restrictor.heads[0].is_predicate and not restrictor.heads[0].is_dependent
        may_be_conditional = not term.word and (not sketch.is_tagged or sketch.has_form("if"))
        if term.word in ("if", "unless") or (has_clause and may_be_conditional):
            consequent.add("condition", antecedent, "conditional")
        elif not sketch.tokens and term.word != "every":
            noun = next((noun for noun in restrictor.terms if noun.pos == "n" and not noun.is_modifier), None)
            if noun and (nodes := self._term(noun)):
                self._draft.extend(nodes.outer, ":mod all", "universal")
        return consequent

    def _referent(self, term: Term) -> Nodes | None:
        holder = self._term(term.holder) if term.holder else None
        nodes = referent(self._draft, self._lexicon, term, holder.outer if holder else None) or self._blank(term)
        if nodes and holder and not nodes.core.points_at(holder.outer):
            holder.outer.add("mod", nodes.outer, "apposition")
        if nodes and term.degree:
            template = f"have-degree-91 :ARG2 * :ARG3 {term.degree}"
            return Nodes(
                self._draft.build(template, "degree", term.degree_words or term.words, nodes.outer), nodes.core
            )
        return nodes

    def _blank(self, term: Term) -> Nodes | None:
        """A referent that nothing describes is its one modifier, or has a node only if it must hold something."""
        if term.links and term.links[0].slot == "modifier" and not term.values:
            self._used.add(term.links[0])
            return self._term(term.links[0].target)
        if not term.links and not term.values and (self._sketch.is_tagged or not term.backlinks):
            return None
        return Nodes(self._draft.new("thing", "referent without a predicate", term.words))

    def _group(self, term: Term) -> Nodes | None:
        members = term.labelled("member")
        self._used.update(members)
        parts = list(dict.fromkeys(nodes.outer for link in members if (nodes := self._term(link.target))))
        if parts and term.conjunction:
            if len(members) == 1:
                return Nodes(self._opened(parts[0], term.conjunction, term.words))
            clauses = [(term.conjunction, part) for part in parts]
            return Nodes(join_clauses(self._draft, self._lexicon, clauses, term.words))
        if len(parts) > 1:
            return Nodes(flat_list(self._draft, term.concept or "and", parts, term.rule, term.words))
        return Nodes(parts[0]) if parts else None

    def _copula(self, term: Term) -> Nodes | None:
        """The copula is its complement, with the subject as `:domain`."""
        subject, complement = term.slot("subject"), term.slot("object")
        self._used.update(link for link in (subject, complement) if link)
        bearer = self._term(subject.target) if subject else None
        if complement is None:
            return self._located(term, bearer) if bearer else self._blank(term)
        noun = complement.target
        is_plain_noun = noun.pos == "n" and not (noun.concept or noun.operator or noun.values or noun.holder)
        if bearer and is_plain_noun and noun.lemma and noun not in self._nodes:
            self._nodes[noun] = referent(self._draft, self._lexicon, noun, bearer.outer)
        nodes = self._term(noun)
        if not nodes or not bearer or nodes.core.points_at(bearer.outer):
            return nodes or bearer
        if noun.concept in PERSONAL_PRONOUNS and bearer.outer.label != "amr-unknown":
            nodes, bearer = bearer, nodes
        role = self._choose.argument("subject", noun, nodes.outer)[0] if noun.pos == "a" else ":domain"
        self._draft.extend(nodes.outer, role, "copula", (), bearer.outer, "copula")
        return nodes

    def _located(self, copula: Term, bearer: Nodes) -> Nodes:
        """*Be* with no noun after it: a place makes be-located-at-91, and anything else is said of the subject."""
        for link in copula.links:
            target = link.target
            if link in self._used or (link.slot == "modifier" and target.lemma not in self._lexicon.words("place")):
                continue
            if target in self._adverbs:
                template, filler = f"be-located-at-91 :ARG2 {target.lemma}", None
            elif nodes := self._term(target):
                (modifying, _), _ = self._choose(link, bearer.outer, nodes.outer)
                template, filler = _as_predicate(modifying), nodes.outer
            else:
                continue
            if template:
                self._used.add(link)
                frame = self._draft.build(template, "copula with a preposition", copula.words, filler)
                frame.add("ARG1", bearer.outer, "copula", "copula")
                if filler is None:
                    self._stand_for(target, frame.edges[0].target)
                    frame.edges[0].target.words = target.words
                return Nodes(frame)
        return bearer

    def _link(self, link: Link) -> None:
        if link in self._used:
            return
        self._used.add(link)
        head = self._term(link.source)
        if head and link.target in self._adverbs and link.target not in self._nodes:
            self._adverb(link, head)
            return
        dependent = self._term(link.target)
        if not head or not dependent or dependent.outer is head.outer:
            return
        if link.source.degree and _compare(link, head, dependent):
            return
        (template, source), cue = self._choose(link, head.core, dependent.outer)
        words = () if link.at == UNPLACED else (link.at,)
        self._draft.extend(_host(link, head, template), template, source, words, dependent.outer, cue)

    def _adverb(self, link: Link, head: Nodes) -> None:
        """An adverb whose entry is a whole template, such as *never*, has no node of its own."""
        adverb, host = link.target, head.core if link.source.degree else head.outer
        before = len(host.edges)
        if self._adverbs[adverb] != NOTHING:
            self._draft.extend(host, self._adverbs[adverb], f"grammar: {adverb.lemma}", adverb.words, None, "modifier")
        self._stand_for(adverb, host.edges[-1].target if len(host.edges) > before else host)

    def _stand_for(self, adverb: Term, node: Concept) -> None:
        self._nodes[adverb] = Nodes(node)
        for own in adverb.links:
            self._link(own)


def _as_predicate(template: str) -> str:
    """What a preposition's template becomes after a copula, or nothing if it can only modify."""
    role, _, rest = template.partition(" ")
    if role == ":location":
        return f"be-located-at-91 :ARG2 {rest or '*'}"
    return rest[1:-1] if role == ":ARG1-of" and rest.startswith("(") and rest.endswith("*)") else ""


def _compare(link: Link, head: Nodes, dependent: Nodes) -> bool:
    """Give have-degree-91 its role for a link. Returns whether that is all there is to the link."""
    role = _DEGREE_ROLES.get(link.slot or link.word)
    if role is None or (role == "ARG5" and link.source.degree not in ("most", "least")):
        return False
    head.outer.add(role, dependent.outer, "degree", link.slot or link.word)
    return role != "ARG1" or not is_frame(head.core.label)


def _host(link: Link, head: Nodes, template: str) -> Concept:
    """Which of a term's nodes takes a template."""
    if head.core is head.outer and head.core.label not in _ROLE_FRAMES:
        return head.core
    role = template.split()[0][1:]
    if is_numbered(role) or role == "domain":
        return head.core
    if head.core.label in _ROLE_FRAMES and link.slot == "modifier" and link.target.pos == "n" and not link.target.names:
        return head.core.child("ARG2") or head.outer
    return head.core if link.source.boxes and role not in _OVER_THE_CLAUSE else head.outer


def _precedence(link: Link) -> int:
    """Subjects, then other arguments, then prepositions and modifiers: the order in which they pick numbered roles."""
    if link.slot in ("subject", "sole") or (link.label in ("Agent", "Actor") and not link.word):
        return 0
    return 1 if link.slot == "indirect" else 4 if link.slot == "modifier" else 3 if link.word else 2
