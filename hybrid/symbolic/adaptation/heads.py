"""Which clauses each box asserts. A DRS lists its conditions flat, but an AMR needs a head."""

from __future__ import annotations

from bisect import bisect_right
from itertools import pairwise
from operator import attrgetter

from hybrid.symbolic.adaptation.main_clauses import main_clauses
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, UNPLACED, Scope, Sketch, Term

_FINITE_TAGS = ("VBZ", "VBD", "VBP", "MD")
_RELATIVE_TAGS = ("WDT", "WP", "WP$")
_BETWEEN_AUXILIARY_AND_VERB = ("RB", "RBR", "RBS", "PRP", "VB", "VBN", "VBG")
_BETWEEN_COPULA_AND_ADJECTIVE = (*_BETWEEN_AUXILIARY_AND_VERB, "JJ", "CC", ",")
_PLACE = attrgetter("at")
_SEPARATORS = (".", "?", "!", "but", "yet", "or", "nor", "so", "and", ":", ";", ",")


def discourse_relations(sketch: Sketch, lexicon: Lexicon) -> None:
    """A coordinating relation becomes the second clause's joiner; a subordinating one, its subordinator."""
    for link in [link for term in sketch.terms if term.boxes for link in term.links]:
        first, second = link.source, link.target
        if second.boxes and (entry := lexicon.word("discourse", link.label.lower())):
            kind, _, word = entry.partition(" ")
            link.cut()
            if kind == "join":
                second.joiner = word or second.joiner
            else:
                main, subordinate = (first, second) if kind == "second" else (second, first)
                main.link(word, subordinate, word)


def relative_clauses(sketch: Sketch, lexicon: Lexicon) -> None:
    """By a relative pronoun, or by an object that comes before the subject and is some other verb's too."""
    if not sketch.is_tagged:
        return
    clauses = [term for term in sketch.terms if term.pos in ("v", "a") and not term.backlinks]
    clauses.sort(key=_PLACE)
    for at, token in enumerate(sketch.tokens):
        if token.tag in _RELATIVE_TAGS or (sketch.forms[at] == "that" and sketch.tag(at - 1) in ("NN", "NNS")):
            index = bisect_right(clauses, at, key=_PLACE)
            clause = clauses[index] if index < len(clauses) else None
            if clause and any(UNPLACED < link.target.at < at and link.target.pos == "n" for link in clause.links):
                clause.is_dependent = True
    for clause in clauses:
        subject, gap = clause.slot("subject"), clause.slot("object")
        if subject and gap and clause.pos == "v" and UNPLACED < gap.target.at < subject.target.at < clause.at:
            clause.is_dependent |= len(gap.target.backlinks) > 1 and not gap.target.concept


def find_heads(sketch: Sketch, lexicon: Lexicon) -> None:
    """Work from the innermost boxes out, so that an operator knows where its clause stands."""
    terms = sketch.top.all_terms() + sketch.presupposed.all_terms()
    for scope in reversed([sketch.top, *(box for term in terms for box in term.boxes)]):
        scope.heads = _heads(sketch, scope)
        if scope.owner and scope.heads and (scope is scope.owner.boxes[-1] or scope.owner.operator == "or"):
            _stand_for(sketch, scope.owner, scope.heads[0])
        for first, second in pairwise(scope.heads):
            second.joiner = second.joiner or _separator(sketch, first, second)
    sketch.top.heads = sketch.top.heads or _heads(sketch, sketch.presupposed)[:1]


def _stand_for(sketch: Sketch, operator: Term, head: Term) -> None:
    """An operator takes its clause's place in the sentence, and what points at the clause from outside."""
    operator.at, operator.tag = head.at, operator.tag if operator.tag == "MD" else head.tag
    operator.is_tensed |= operator.operator in ("pos", "nec") or _is_finite(sketch, head)
    operator.joiner, head.joiner = operator.joiner or head.joiner, ""
    is_argument = not head.is_predicate and bool(head.backlinks or head.holder)
    operator.is_dependent = head.is_dependent or (is_argument and not operator.backlinks)
    for link in head.backlinks.copy() if head.is_predicate and operator.operator != "prop" else ():
        if not link.source.is_within(operator):
            link.move(target=operator)


def _heads(sketch: Sketch, scope: Scope) -> list[Term]:
    free = [term for term in scope.terms if _is_free(sketch, scope, term)]
    clauses = [term for term in free if term.is_predicate and not term.is_dependent]
    if not clauses and scope.owner and (scope.owner.operator in ("pos", "nec") or scope.owner.backlinks):
        clauses = [term for term in free if term.is_predicate]
    finite = [term for term in clauses if _is_finite(sketch, term)]
    if not finite and scope is sketch.top and (noun := _noun_with_participle(scope, clauses)):
        return [noun]
    if chosen := finite or clauses[:1]:
        if len(chosen) == 1:
            return chosen
        if sketch.is_tagged:
            return sorted(chosen, key=lambda term: (term.at, term.order))
        return main_clauses(sketch, sorted(chosen, key=lambda term: term.order))

    nouns = [term for term in free if not term.is_predicate]
    if unused := [noun for noun in nouns if not noun.backlinks]:
        return sorted(unused, key=_PLACE)
    antecedents = [link.target for term in free for link in term.links[:1] if scope in link.target.scopes]
    described = [link.source for link in scope.links[:1] if scope.owner and link.source in sketch]
    return (nouns or antecedents or free or described)[:1]


def _is_free(sketch: Sketch, scope: Scope, term: Term) -> bool:
    """Whether it says something, and depends on nothing else in its box."""
    for link in term.backlinks:
        if scope is sketch.top or link.slot == "modifier" or not link.source.scopes or scope in link.source.scopes:
            return False
    if term.holder or (not term.links and term.is_blank):
        return False
    return not term.boxes or any(box.heads for box in term.boxes)


def _noun_with_participle(scope: Scope, clauses: list[Term]) -> Term | None:
    """The head of *a girl riding a horse*."""
    if not any(term.tag in ("VBG", "VBN") for term in clauses):
        return None
    subjects = (term.slot("subject", "sole", "object") for term in clauses)
    nouns = [link.target for link in subjects if link and link.target.at < link.source.at]
    return min(nouns, key=_PLACE) if nouns and scope in nouns[0].scopes else None


def _is_finite(sketch: Sketch, term: Term) -> bool:
    is_boxer_copula = term.operator == COPULA and not term.sense
    if term.is_tensed or term.tag in _FINITE_TAGS or is_boxer_copula or (term.boxes and not term.tag):
        return True
    at = term.at - 1
    while sketch.tag(at) in (_BETWEEN_COPULA_AND_ADJECTIVE if term.pos == "a" else _BETWEEN_AUXILIARY_AND_VERB):
        at -= 1
    if term.tag == "VB":
        return sketch.tag(at) != "TO"
    if sketch.tag(at) == "CC":
        sharing = {other.source for link in term.links for other in link.target.backlinks}
        earlier = [other for other in sharing if other.tag == term.tag and other.at < term.at]
        return bool(earlier) and _is_finite(sketch, min(earlier, key=lambda other: (other.at, other.order)))
    return sketch.tag(at) in _FINITE_TAGS and (term.pos != "a" or sketch.tokens[at].lemma == "be")


def _separator(sketch: Sketch, first: Term, second: Term) -> str:
    """The strongest mark or conjunction between two clauses."""
    if sketch.is_tagged:
        return next((form for form in _SEPARATORS if sketch.has_form(form, first.at + 1, second.at)), "and")
    if sketch.text and UNPLACED not in (first.at, second.at):
        start, end = sketch.tokens[first.at].start, sketch.tokens[second.at].start
        return next((mark for mark in ".?!" if sketch.text.find(f"{mark} ", start, end) >= 0), "and")
    return "and"
