"""Words that stand over a whole clause: conjunctions and auxiliaries."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import UNPLACED, Scope, Sketch, Term


def connectives(sketch: Sketch, lexicon: Lexicon) -> None:
    """A conjunction that opens a sentence is an adverb in Boxer; in AMR it stands over the whole sentence."""
    for term in sketch.terms:
        if (
            term.pos not in ("r", "a")
            or not term.backlinks
            or term.links
            or not lexicon.word("conjunction", term.lemma)
        ):
            continue
        # These two are plain adverbs except at the start of a clause.
        opens_clause = sketch.form(term.at - 1) in ("", ",", "and", ";")
        if term.lemma in ("so", "yet") and not (
            opens_clause and (term.lemma == "yet" or term.backlinks[0].source.pos == "v")
        ):
            continue
        host = min((link.source for link in term.backlinks), key=lambda source: source.at)
        scope = _clause_scope(host.scopes[0] if host.scopes else sketch.top, sketch)
        if any(other.is_predicate and UNPLACED < other.at < term.at for other in scope.terms):
            host.joiner = term.lemma
        else:
            scope.connective = term.lemma
        sketch.drop(term)


def _clause_scope(scope: Scope, sketch: Sketch) -> Scope:
    while scope.owner and not (scope.owner.operator == "prop" and scope.owner.backlinks) and scope.parent:
        scope = scope.parent
    return sketch.top if scope is sketch.presupposed else scope


def auxiliaries(sketch: Sketch, lexicon: Lexicon) -> None:
    """Modal verbs, *going to* and *used to* take a clause in Boxer, and at most wrap it in AMR."""
    for term in sketch.terms:
        if term.pos not in ("v", "a") or term.boxes:
            continue
        clause = next((link.target for link in term.arguments if link.target.boxes), None)
        word = _modal_word(sketch, lexicon, term)
        if clause and word and not term.is_within(clause):
            for link in term.arguments:
                link.cut()
            term.operator, term.word, term.lemma, term.pos, term.boxes = "pos", word, "", "", [Scope(term)]
            sketch.take_out(clause)
            sketch.put(clause, term.boxes[0])


def _modal_word(sketch: Sketch, lexicon: Lexicon, term: Term) -> str | None:
    """The word's key among the modals, if it has one."""
    keys = [term.word if term.tag == "MD" else term.lemma]
    if "to" in sketch.forms[term.at + 1 : term.at + 3] or not term.words:
        keys.insert(0, f"{term.word if term.word and term.lemma in ('go', 'use') else term.lemma}-to")
    return next((key for key in keys if lexicon.word("modal", key)), None)
