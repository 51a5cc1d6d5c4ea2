"""A sketch: a DRS after lexical adaptation, with its words' entries brought close to AMR but its scopes intact."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from hybrid.drs.structure import Drs, Words
from hybrid.symbolic.wording import Wording

UNPLACED = -1
COPULA = "copula"
GROUP = "group"
PERSONAL_PRONOUNS = ("i", "you", "he", "she", "it", "we", "they")
_TAG = attrgetter("tag")
_synset = lru_cache(1 << 13)("{}.{}.{:02}".format)


class Term:
    """A discourse referent with what the DRS says of it, or an operator with its boxes."""

    __slots__ = """name order lemma pos sense words at word tag concept rule kind operator degree degree_words holder
        held joiner conjunction is_tensed is_dependent names values links backlinks boxes scopes""".split()

    def __init__(self, name: str, order: int) -> None:
        self.name = name
        self.order = order
        """Its place among the DRS's conditions."""
        self.lemma = self.pos = ""
        self.sense = 0
        self.words: Words = ()
        self.at = UNPLACED
        """Its main token, with that token's lower-case form and its tag."""
        self.word = self.tag = ""
        self.concept: str | None = None
        """A template, where a lexical entry has settled the concept; `rule` names the entry."""
        self.rule = ""
        self.kind = ""
        """The type of a named entity."""
        self.operator = ""
        """A DRS operator, `COPULA` or `GROUP`."""
        self.degree = ""
        self.degree_words: Words = ()
        self.holder: Term | None = None
        """Of a noun said of something else, that something. `say_of` sets it."""
        self.held: tuple[Term, ...] = ()
        """The nouns that have been said of it."""
        self.joiner = ""
        """The connective that joins it to the clause before it."""
        self.conjunction = ""
        """Of a built group, the word or mark between its members, or before its only one."""
        self.is_tensed = self.is_dependent = False
        self.names: Sequence[str] = ()
        self.values: list[tuple[str, str]] = []
        """Roles whose value is a constant, and templates, which have none."""
        self.links: list[Link] = []
        self.backlinks: list[Link] = []
        self.boxes: Sequence[Scope] = ()
        self.scopes: list[Scope] = []
        """Where it stands: in several scopes if coordination has copied it."""

    @property
    def is_blank(self) -> bool:
        return not (self.lemma or self.concept or self.names or self.operator or self.values)

    @property
    def is_predicate(self) -> bool:
        return self.pos in ("v", "a") or bool(self.boxes)

    @property
    def is_modifier(self) -> bool:
        return any(link.slot == "modifier" for link in self.backlinks)

    @property
    def synset(self) -> str:
        return _synset(self.lemma, self.pos, self.sense)

    def is_within(self, operator: Term) -> bool:
        scope = self.scopes[0] if self.scopes else None
        while scope and scope.owner is not operator:
            scope = scope.parent
        return scope is not None

    def settle(self, concept: str, rule: str) -> None:
        self.concept, self.rule = concept, rule

    def say_of(self, holder: Term) -> None:
        self.holder = holder
        holder.held += (self,)

    def link(self, label: str, target: Term, word: str = "", at: int = UNPLACED) -> Link:
        link = Link(self, label, target, word, at)
        self.links.append(link)
        target.backlinks.append(link)
        return link

    def add_modifier(self, modifier: Term) -> None:
        self.link("modifier", modifier).slot = "modifier"

    def pass_backlinks(self, heir: Term) -> None:
        """Make all that points at this term point at another."""
        for link in self.backlinks.copy():
            link.move(target=heir)

    def modify(self, template: str) -> None:
        """Add a piece of AMR that has no referent of its own."""
        if (template, "") not in self.values:
            self.values.append((template, ""))

    @property
    def arguments(self) -> list[Link]:
        """The thematic roles that stand on no preposition."""
        return [link for link in self.links if link.label[0].isupper() and not link.word and link.slot != "modifier"]

    def incoming(self, *labels: str) -> list[Link]:
        return [link for link in self.backlinks if link.label in labels] if self.backlinks else []

    def labelled(self, *labels: str) -> list[Link]:
        found = []  # on lists this short, a loop is twice as fast as a comprehension
        for link in self.links:
            if link.label in labels:
                found.append(link)
        return found

    def slot(self, *slots: str) -> Link | None:
        for link in self.links:
            if link.slot in slots:
                return link
        return None

    def take_values(self, role: str) -> list[str]:
        """Remove the values of a role, and return them."""
        taken = [value for name, value in self.values if name == role] if self.values else []
        self.values = [pair for pair in self.values if pair[0] != role] if taken else self.values
        return taken

    def value(self, role: str) -> str | None:
        for name, value in self.values:
            if name == role:
                return value
        return None


class Link:
    """A relation between terms. Its label is a thematic role, a word, or a template (`:mod`) once that is settled."""

    __slots__ = ("at", "label", "marker", "order", "owner", "scope", "slot", "source", "target", "word")

    def __init__(self, source: Term, label: str, target: Term, word: str, at: int) -> None:
        self.source, self.label, self.target = source, label, target
        self.word, self.at = word, at
        """The preposition or subordinator, and its token."""
        self.marker = ""
        """The preposition that the text has where the DRS has only a thematic role."""
        self.slot = ""
        """The grammatical function, where the words show it: subject, sole, object, first, second, clause, modifier."""
        self.scope: Scope | None = None
        self.order, self.owner = 0, ""
        """Its place among the DRS's conditions, and the referent that it was stated of."""

    def cut(self) -> None:
        if self in self.source.links:
            self.source.links.remove(self)
            self.target.backlinks.remove(self)

    def move(self, source: Term | None = None, target: Term | None = None) -> None:
        """Give it another end. A link that would join a term to itself is cut."""
        self.cut()
        self.source, self.target = source or self.source, target or self.target
        if self.source is not self.target:
            self.source.links.append(self)
            self.target.backlinks.append(self)

    def reverse(self, label: str) -> None:
        self.label = label
        self.move(self.target, self.source)


class Scope:
    """A box. Presupposed material is in the top scope, but marked."""

    __slots__ = ("connective", "heads", "links", "owner", "terms")

    def __init__(self, owner: Term | None) -> None:
        self.owner = owner
        self.terms: dict[Term, None] = {}
        """An ordered set."""
        self.links: list[Link] = []
        self.heads: list[Term] = []
        """The clauses that it asserts, in order."""
        self.connective = ""
        """A conjunction that opens it: *But he left.*"""

    @property
    def parent(self) -> Scope | None:
        return self.owner.scopes[0] if self.owner and self.owner.scopes else None

    @property
    def first(self) -> Term | None:
        return next(iter(self.terms), None)

    def all_terms(self) -> list[Term]:
        """Its terms, and those of the boxes within it."""
        terms: list[Term] = []
        level = self.terms
        while level:  # one that stands in several boxes is listed once a level
            terms += level
            level = {inner: None for term in level for box in term.boxes for inner in box.terms}
        return terms

    def lies_in(self, operator: Term) -> bool:
        """Whether it is one of an operator's boxes, or is within one by any route."""
        owners = [self.owner] if self.owner else []
        for owner in owners:
            owners += [scope.owner for scope in owner.scopes if scope.owner and scope.owner not in owners]
        return operator in owners


class Sketch:
    __slots__ = "tokens text id forms is_tagged wording top presupposed _terms _made _places".split()

    def __init__(self, drs: Drs) -> None:
        self.tokens, self.text, self.id = drs.tokens, drs.text, drs.id
        self.forms = [token.form.lower() for token in drs.tokens]
        self.is_tagged = any(map(_TAG, drs.tokens))
        # The builder's rules have tokens for every word.
        self.wording = Wording("" if drs.dialect == "built" else drs.text or "")
        self.top, self.presupposed = Scope(None), Scope(None)
        self._terms: dict[Term, None] = {}
        self._made = 0
        self._places: dict[str, list[int]] = {}

    @property
    def terms(self) -> list[Term]:
        """A copy, so that a rule may add and drop terms as it goes through them."""
        return list(self._terms)

    @property
    def links(self) -> list[Link]:
        return [link for term in self._terms for link in term.links]

    def by_token(self) -> dict[int, list[Term]]:
        terms = defaultdict(list)
        for term in self._terms:
            terms[term.at].append(term)
        return terms

    def __contains__(self, term: Term) -> bool:
        return term in self._terms

    def add(self, name: str = "", scope: Scope | None = None, at: int = UNPLACED) -> Term:
        self._made += 1
        term = Term(name or f"n{self._made}", self._made)
        self._terms[term] = None
        if scope:
            self.put(term, scope)
        if at != UNPLACED:
            self.anchor(term, (at,))
        return term

    def anchor(self, term: Term, words: Words) -> None:
        if words:
            term.words, term.at = words, words[-1]
            term.word, term.tag = self.forms[term.at], self.tokens[term.at].tag

    def put(self, term: Term, scope: Scope) -> None:
        """A proposition that is spoken of in its own box does not thereby stand there."""
        if term not in scope.terms and not (term.boxes and scope.lies_in(term)):
            term.scopes.append(scope)
            scope.terms[term] = None

    def take_out(self, term: Term) -> None:
        """Leave it in no scope."""
        for scope in term.scopes:
            del scope.terms[term]
        term.scopes = []

    def drop(self, term: Term) -> None:
        for link in term.links + term.backlinks:
            link.cut()
        self.take_out(term)
        self._terms.pop(term, None)

    def merge(self, kept: Term, gone: Term) -> None:
        """Hand all of one term's links and values to another."""
        if kept is gone or gone not in self._terms:
            return
        for link in gone.links.copy():
            link.move(source=kept)
        gone.pass_backlinks(kept)
        kept.values += [pair for pair in gone.values if pair not in kept.values]
        for term in gone.held if gone.pos == "n" or gone.names else ():
            if term.holder is gone:
                term.holder = None
                if term is not kept:
                    term.say_of(kept)
        self.drop(gone)

    def form(self, at: int) -> str:
        return self.forms[at] if 0 <= at < len(self.forms) else ""

    def next_place(self, form: str, start: int = 0) -> int:
        """The first token from `start` on that has a form, or else the number of tokens."""
        if form not in self._places:
            self._places[form] = [at for at, own in enumerate(self.forms) if own == form] + [len(self.forms)]
        places = self._places[form]
        return places[bisect_left(places, start, hi=len(places) - 1)]

    def has_form(self, form: str, start: int = 0, stop: int | None = None) -> bool:
        return self.next_place(form, start) < (len(self.forms) if stop is None else stop)

    def tag(self, at: int) -> str:
        return self.tokens[at].tag if 0 <= at < len(self.tokens) else ""

    def __str__(self) -> str:
        unscoped = [term for term in self._terms if not term.scopes]
        return "\n".join(
            [*_lines(self.top), *(line for term in (*self.presupposed.terms, *unscoped) for line in _term_lines(term))]
        )


def _lines(scope: Scope) -> Iterator[str]:
    yield " ".join(
        filter(None, ("box", scope.connective, "asserting", ", ".join(head.name for head in scope.heads) or "nothing"))
    )
    for term in scope.terms:
        yield from (f"    {line}" for line in _term_lines(term))


def _term_lines(term: Term) -> Iterator[str]:
    facts = [term.operator, term.concept or (term.lemma and f"{term.lemma}.{term.pos}"), term.degree, term.kind]
    facts += [f'"{name}"' for name in term.names] + [f"{role} {value}".strip() for role, value in term.values]
    facts += [f"{link.slot or link.word or link.label}={link.target.name}" for link in term.links]
    yield f"{term.name}: " + " ".join(filter(None, [*facts, f"of={term.holder.name}" if term.holder else ""]))
    for box in term.boxes:
        yield from (f"    {line}" for line in _lines(box))
