"""A sketch: a DRS after lexical adaptation, with its words' entries brought close to AMR but its scopes intact."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from hybrid.drs.structure import Token, Words

UNPLACED = -1
COPULA = "copula"
GROUP = "group"
PERSONAL_PRONOUNS = ("i", "you", "he", "she", "it", "we", "they")
_synset = lru_cache(1 << 14)("{}.{}.{:02}".format)


class Term:
    """A discourse referent with what the DRS says of it, or an operator with its boxes."""

    lemma = pos = ""
    sense = 0
    words: Words = ()
    at = UNPLACED
    """Its main token, with that token's lower-case form and its tag."""
    word = tag = ""
    concept: str | None = None
    """A template, where a lexical entry has settled the concept; `rule` names the entry."""
    rule = ""
    kind = ""
    """The type of a named entity."""
    operator = ""
    """A DRS operator, `COPULA` or `GROUP`."""
    degree = ""
    degree_words: Words = ()
    holder: Term | None = None
    """Of a noun said of something else, that something."""
    joiner = ""
    """The connective that joins it to the clause before it."""
    conjunction = ""
    """Of a built group, the word or mark between its members, or before its only one."""
    is_tensed = is_dependent = False

    def __init__(self, name: str, order: int) -> None:
        self.name = name
        self.order = order
        """Its place among the DRS's conditions."""
        self.names: list[str] = []
        self.values: list[tuple[str, str]] = []
        """Roles whose value is a constant, and templates, which have none."""
        self.links: list[Link] = []
        self.backlinks: list[Link] = []
        self.boxes: list[Scope] = []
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

    def link(self, label: str, target: Term, word: str = "", at: int = UNPLACED) -> Link:
        link = Link(self, label, target, word, at)
        self.links.append(link)
        target.backlinks.append(link)
        return link

    def add_modifier(self, modifier: Term) -> None:
        self.link("modifier", modifier).slot = "modifier"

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
        return next((value for name, value in self.values if name == role), None) if self.values else None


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
        self.terms: list[Term] = []
        self.links: list[Link] = []
        self.heads: list[Term] = []
        """The clauses that it asserts, in order."""
        self.connective = ""
        """A conjunction that opens it: *But he left.*"""

    @property
    def parent(self) -> Scope | None:
        return self.owner.scopes[0] if self.owner and self.owner.scopes else None

    def all_terms(self) -> list[Term]:
        """Its terms, and those of the boxes within it."""
        terms = list(self.terms)
        for term in terms:
            terms += [inner for box in term.boxes for inner in box.terms]
        return terms


class Sketch:
    def __init__(self, tokens: Sequence[Token], text: str | None, id: str | None) -> None:
        self.tokens, self.text, self.id = tokens, text, id
        self.forms = [token.form.lower() for token in tokens]
        self.is_tagged = any(token.tag for token in tokens)
        self.top, self.presupposed = Scope(None), Scope(None)
        self._terms: dict[Term, None] = {}
        self._made = 0

    @property
    def terms(self) -> list[Term]:
        """A copy, so that a rule may add and drop terms as it goes through them."""
        return list(self._terms)

    @property
    def links(self) -> list[Link]:
        return [link for term in self._terms for link in term.links]

    @cached_property
    def text_words(self) -> list[str]:
        return re.findall(r"\w+", (self.text or "").lower().replace("no one", "nobody"))

    def said(self, *words: str) -> str | None:
        """The first of these words that the text has."""
        return next(filter(words.__contains__, self.text_words), None)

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
        if scope not in term.scopes:
            term.scopes.append(scope)
            scope.terms.append(term)

    def drop(self, term: Term) -> None:
        for link in term.links + term.backlinks:
            link.cut()
        for scope in term.scopes:
            scope.terms.remove(term)
        term.scopes = []
        self._terms.pop(term, None)

    def merge(self, kept: Term, gone: Term) -> None:
        """Hand all of one term's links and values to another."""
        if kept is gone or gone not in self._terms:
            return
        for link in gone.links.copy():
            link.move(source=kept)
        for link in gone.backlinks.copy():
            link.move(target=kept)
        kept.values += [pair for pair in gone.values if pair not in kept.values]
        for term in self._terms if gone.pos == "n" or gone.names else ():
            if term.holder is gone:
                term.holder = kept if term is not kept else None
        self.drop(gone)

    def form(self, at: int) -> str:
        return self.forms[at] if 0 <= at < len(self.forms) else ""

    def tag(self, at: int) -> str:
        return self.tokens[at].tag if 0 <= at < len(self.tokens) else ""

    def __str__(self) -> str:
        unscoped = [term for term in self._terms if not term.scopes]
        return "\n".join(
            [*_lines(self.top), *(line for term in self.presupposed.terms + unscoped for line in _term_lines(term))]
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
