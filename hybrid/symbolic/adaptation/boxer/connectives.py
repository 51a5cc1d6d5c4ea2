"""Words that stand over a whole clause: conjunctions and auxiliaries."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import UNPLACED, Scope, Sketch


def connectives(sketch: Sketch, lexicon: Lexicon) -> None:
    """A conjunction that opens a sentence is an adverb in Boxer; in AMR it stands over the whole sentence."""
    for term in sketch.terms:
        if term.pos in ("r", "a") and term.backlinks and not term.links and lexicon.word("conjunction", term.lemma):
            if term.lemma == "so" and (
                sketch.form(term.at - 1) not in ("", ",", "and", ";") or term.backlinks[0].source.pos != "v"
            ):
                continue
            if term.lemma == "yet" and sketch.form(term.at - 1) not in ("", ",", "and", ";"):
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
        clause = next(
            (link for link in term.links if link.label[0].isupper() and not link.word and link.target.boxes), None
        )
        if clause is None or term.pos not in ("v", "a") or term.boxes or not clause.target.boxes:
            continue
        before_to = "to" in sketch.forms[term.at + 1 : term.at + 3] or not term.words
        key = f"{term.word or term.lemma}-to" if term.lemma in ("go", "use") else f"{term.lemma}-to"
        word = key if before_to and lexicon.word("modal", key) else term.word if term.tag == "MD" else term.lemma
        if lexicon.word("modal", word):
            inner = clause.target
            clause.cut()
            for link in [
                link for link in term.links if link.label[0].isupper() and not link.word and link.slot != "modifier"
            ]:
                link.cut()
            term.operator, term.word, term.lemma, term.pos = "pos", word, "", ""
            term.boxes = [Scope(term)]
            for scope in inner.scopes:
                scope.terms.remove(inner)
            inner.scopes = []
            sketch.put(inner, term.boxes[0])
