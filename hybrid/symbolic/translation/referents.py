"""The nodes of a single referent: a word, a name, a date, an amount."""

from __future__ import annotations

from hybrid.inversion import inverse
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.numerals import normal_number
from hybrid.symbolic.sketch import Term
from hybrid.symbolic.templates import is_frame, parse_template
from hybrid.symbolic.translation import entities, numbers
from hybrid.symbolic.translation.draft import Concept, Draft
from hybrid.symbolic.translation.words import concept_of, plain


class Nodes:
    """What a term became: mostly one node, which is both of these."""

    __slots__ = ("core", "outer")

    def __init__(self, outer: Concept, core: Concept | None = None) -> None:
        self.outer = outer
        """What others point at, and what takes most modifiers: the `person` of *teacher*."""
        self.core = core or outer
        """What takes the arguments: its `teach-01`."""


def referent(draft: Draft, lexicon: Lexicon, term: Term, bearer: Concept | None) -> Nodes | None:
    """None if nothing describes it. A noun such as *teacher* takes the `bearer` in place of its own `person`."""
    if term.concept:
        return Nodes(draft.build(term.concept, term.rule, term.words))
    if term.names:
        return Nodes(entities.named_entity(draft, lexicon, term))
    if lexicon.remembering(_is_special)(term.lemma):
        node = numbers.date(draft, term) or entities.nationality(draft, lexicon, term)
        if node := node or numbers.numeral(draft, lexicon, term):
            return Nodes(node)
    return _word(draft, lexicon, term, bearer) if term.lemma else None


def _is_special(lexicon: Lexicon, lemma: str) -> bool:
    return numbers.may_be_numeral(lexicon, lemma) or lexicon.demonyms.get(lemma) is not None


def _word(draft: Draft, lexicon: Lexicon, term: Term, bearer: Concept | None) -> Nodes:
    text, source = concept_of(term, lexicon)
    if text is None:
        label = plain(term.lemma) if not term.lemma.isalnum() and any(map(str.isalnum, term.lemma)) else term.lemma
        return Nodes(draft.new(label, source, term.words))
    template = parse_template(text)
    role, inner = template.branches[0] if template.branches else ("", "")
    if not role.endswith("-of") or isinstance(inner, str) or not is_frame(inner.concept or ""):
        return Nodes(draft.node(template, source, term.words))
    if bearer and template.concept == "person":
        core = draft.node(inner, source, term.words)
        core.add(inverse(role), bearer, source)
        return Nodes(core)
    outer = draft.node(template, source, term.words)
    return Nodes(outer, outer.edges[0].target)


def add_values(draft: Draft, term: Term, node: Concept) -> None:
    """A term's constants, and the templates that its function words left."""
    for role, value in term.values:
        if role.startswith(":"):
            draft.extend(node, role, "lexical entry")
        elif role == "quant" or role in numbers.BOUNDS:
            numbers.add_amount(draft, node, role, value)
        elif role == "ordinal":
            node.add("ord", numbers.ordinal_entity(draft, value, term.words), "ordinal")
        elif role not in numbers.DATE_PARTS:
            node.set(role if role in ("mod", "op1") else "value", normal_number(value))
    if node.label != "date-entity" and any(role in numbers.DATE_PARTS for role, _ in term.values):
        node.add("time", numbers.date_entity(draft, term), "date")
