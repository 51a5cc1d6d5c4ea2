"""Clauses, in any dialect: discourse relations, which clauses each box asserts, and their moods."""

from __future__ import annotations

from itertools import pairwise

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, UNPLACED, Scope, Sketch, Term

_FINITE_TAGS = ("VBZ", "VBD", "VBP", "MD")
_RELATIVE_TAGS = ("WDT", "WP", "WP$")
_SEPARATORS = (".", "?", "!", "but", "yet", "or", "nor", "so", "and", ":", ";", ",")


def discourse_relations(sketch: Sketch, lexicon: Lexicon) -> None:
    """A coordinating relation becomes the second clause's joiner; a subordinating one, its subordinator."""
    for term in sketch.terms:
        for link in term.links.copy():
            entry = lexicon.word("discourse", link.label.lower()) if link.target.boxes and term.boxes else None
            if entry is None:
                continue
            kind, _, word = entry.partition(" ")
            link.cut()
            if kind == "join":
                link.target.joiner = word or link.target.joiner
            else:
                main, subordinate = (term, link.target) if kind == "second" else (link.target, term)
                main.link(word, subordinate, word)


def find_heads(sketch: Sketch, lexicon: Lexicon) -> None:
    """Work from the innermost boxes out, so that an operator knows where its clause stands."""
    _mark_relative_clauses(sketch)
    scopes = [sketch.top]
    for scope in scopes:
        scopes += [
            box
            for term in scope.terms + (sketch.presupposed.terms if scope is sketch.top else [])
            for box in term.boxes
        ]
    for scope in reversed(scopes):
        scope.heads = _heads(sketch, scope)
        owner = scope.owner
        if owner and scope.heads and (scope is owner.boxes[-1] or owner.operator == "or"):
            head = scope.heads[0]
            owner.at, owner.tag = head.at, owner.tag if owner.tag == "MD" else head.tag
            owner.is_tensed = (
                owner.is_tensed or head.is_tensed or owner.operator in ("pos", "nec") or _is_finite(sketch, head)
            )
            owner.joiner, head.joiner = owner.joiner or head.joiner, ""
            owner.is_dependent = head.is_dependent or (not head.is_predicate and not owner.backlinks and _is_used(head))
            # What points at the clause points at all that wraps it.
            for link in head.backlinks.copy() if head.is_predicate and owner.operator != "prop" else ():
                if not _is_within(link.source, owner):
                    link.move(target=owner)
        for first, second in pairwise(scope.heads):
            second.joiner = second.joiner or _separator(sketch, first, second)
    if not sketch.top.heads:
        sketch.top.heads = _heads(sketch, sketch.presupposed)[:1]


def _is_within(term: Term, operator: Term) -> bool:
    scope = term.scopes[0] if term.scopes else None
    while scope and scope.owner is not operator:
        scope = scope.parent
    return scope is not None


def _is_used(term: Term) -> bool:
    return bool(term.backlinks or term.holder)


def _heads(sketch: Sketch, scope: Scope) -> list[Term]:
    def is_governed(term: Term) -> bool:
        return any(
            not link.source.scopes or scope in link.source.scopes or link.slot == "modifier" or scope is sketch.top
            for link in term.backlinks
        )

    free = [
        term for term in scope.terms if not is_governed(term) and not term.holder and (not term.is_blank or term.links)
    ]
    free = [term for term in free if not term.boxes or any(box.heads for box in term.boxes)]
    clauses = [term for term in free if term.is_predicate and not term.is_dependent]
    if not clauses and scope.owner and (scope.owner.operator in ("pos", "nec") or scope.owner.backlinks):
        clauses = [term for term in free if term.is_predicate]
    finite = [term for term in clauses if _is_finite(sketch, term)]
    if (
        not finite
        and any(term.tag in ("VBG", "VBN") for term in clauses)
        and (not scope.owner or not scope.owner.backlinks)
    ):
        # A noun with a participle, and no main verb.
        subjects = [
            link.target
            for term in clauses
            if (link := term.slot("subject", "sole", "object")) and link.target.at < term.at
        ]
        if subjects and scope in subjects[0].scopes and scope is sketch.top:
            return [min(subjects, key=lambda term: term.at)]
    if chosen := finite or clauses[:1]:
        chosen.sort(key=lambda term: (term.at, term.order) if sketch.is_tagged else (0, term.order))
        return chosen if sketch.is_tagged else _main_clauses(sketch, chosen)
    nouns = [term for term in free if not term.is_predicate]
    unused = sorted((term for term in nouns if not _is_used(term)), key=lambda term: term.at)
    fallback = nouns or [link.target for term in free for link in term.links[:1] if scope in link.target.scopes] or free
    return unused or fallback[:1] or [link.source for link in scope.links[:1] if link.source in sketch and scope.owner]


def _main_clauses(sketch: Sketch, clauses: list[Term]) -> list[Term]:
    """Without tags: of two clauses that share a participant, one is a relative clause."""
    words = set((sketch.text or "").lower().split())
    may_be_coordinated = not words.isdisjoint({"and", "but"}) and words.isdisjoint({"who", "that", "which"})
    main: list[Term] = []
    for clause in clauses:
        own = {link.target for link in clause.links}
        rival = next(
            (other for other in main if not other.boxes and any(link.target in own for link in other.links)), None
        )
        if rival is None or clause.boxes:
            main.append(clause)
            continue
        shared = min((link.target for link in rival.links if link.target in own), key=lambda term: term.order)
        if may_be_coordinated and shared.order < rival.order and clause.is_tensed and rival.is_tensed:
            main.append(clause)
        elif shared.order < rival.order and not shared.concept and not shared.names:
            main[main.index(rival)] = clause
    return main


def _is_finite(sketch: Sketch, term: Term) -> bool:
    if (
        term.is_tensed
        or term.tag in _FINITE_TAGS
        or (term.operator == COPULA and not term.sense)
        or (term.boxes and not term.tag)
    ):
        return True
    at = term.at - 1
    while sketch.tag(at) in ("RB", "RBR", "RBS", "PRP", "VB", "VBN", "VBG") or (
        term.pos == "a" and sketch.tag(at) in ("JJ", "CC", ",")
    ):
        at -= 1
    if sketch.tag(at) == "CC":
        return term.tag == "VB" or any(
            other.source.tag == term.tag and other.source.at < term.at and _is_finite(sketch, other.source)
            for link in term.links
            for other in link.target.backlinks
        )
    return (sketch.tag(at) in _FINITE_TAGS and (term.pos != "a" or sketch.tokens[at].lemma == "be")) or (
        term.tag == "VB" and sketch.tag(at) != "TO"
    )


def _mark_relative_clauses(sketch: Sketch) -> None:
    if not sketch.is_tagged:
        return
    predicates = sorted(
        (term for term in sketch.terms if term.pos in ("v", "a") and not term.backlinks), key=lambda term: term.at
    )
    for at, token in enumerate(sketch.tokens):
        if token.tag in _RELATIVE_TAGS or (sketch.forms[at] == "that" and sketch.tag(at - 1) in ("NN", "NNS")):
            clause = next((term for term in predicates if term.at > at), None)
            if clause and any(UNPLACED < link.target.at < at and link.target.pos == "n" for link in clause.links):
                clause.is_dependent = True
    for clause in predicates:
        subject, gap = clause.slot("subject"), clause.slot("object")
        if (
            subject
            and gap
            and clause.pos == "v"
            and UNPLACED < gap.target.at < subject.target.at
            and len(gap.target.backlinks) > 1
        ):
            clause.is_dependent = clause.is_dependent or not gap.target.concept


def _separator(sketch: Sketch, first: Term, second: Term) -> str:
    """The strongest mark or conjunction between two clauses."""
    if sketch.is_tagged:
        between = sketch.forms[first.at + 1 : max(second.at, 0)]
    elif first.words and second.words and sketch.text:
        text = sketch.text[sketch.tokens[first.at].start : sketch.tokens[second.at].start]
        between = [mark for mark in ".?!" if f"{mark} " in text]
    else:
        between = []
    return next((separator for separator in _SEPARATORS if separator in between), "and")


def reported_speech(sketch: Sketch, lexicon: Lexicon) -> None:
    """A verb of speech without a clause takes the ones after its colon, or else the ones before its comma."""
    heads = sketch.top.heads
    for index, verb in enumerate(heads):
        if not lexicon.word("speech", verb.lemma) or verb.slot("clause", "second"):
            continue
        before, after = heads[:index], heads[index + 1 :]
        if after and ":" in sketch.forms[verb.at + 1 : max(after[0].at, 0)]:
            said, sketch.top.heads = after, [*before, verb]
        elif before and verb.joiner in (",", "?", "!") and not verb.slot("object"):
            said, sketch.top.heads = before + after, [verb]
        else:
            continue
        quote = sketch.add("", sketch.top, said[0].at)
        quote.operator, quote.boxes = "prop", [Scope(quote)]
        quote.boxes[0].heads = said
        if said[0].at < verb.at:
            quote.boxes[0].connective, sketch.top.connective = sketch.top.connective, ""
        verb.link("Topic", quote).slot = "second" if verb.slot("object") else "clause"
        for link in verb.links:
            link.slot = {"sole": "subject", "object": "first"}.get(link.slot, link.slot)
        return


def moods(sketch: Sketch, lexicon: Lexicon) -> None:
    """Questions and commands, in the main clauses and in quoted speech."""
    has_question_word = any("amr-unknown" in str(term.concept or term.values) for term in sketch.terms)
    for clause in _utterances(sketch, lexicon):
        verb = _innermost(clause)
        subject = verb.slot("subject", "sole")
        if (
            sketch.is_tagged
            and verb.tag in ("VB", "VBP")
            and clause.operator in ("", COPULA, "not", "imp")
            and (not subject or _is_unspoken(subject.target))
        ):
            if sketch.form(verb.at - 1) != "to":
                if subject and subject.target.lemma == "please":
                    verb.modify(":polite +")
                verb.modify(":mode imperative")
                hearer = next((term for term in sketch.terms if term.concept == "you"), None) or (
                    subject.target if subject else sketch.add()
                )
                hearer.settle("you", hearer.rule or "imperative")
                if subject:
                    sketch.merge(hearer, subject.target)
                else:
                    verb.link("Actor", hearer).slot = "subject" if verb.links else "sole"
        elif not has_question_word and _final_mark(sketch, clause) == "?" and not _quotation(sketch, lexicon, clause):
            clause.modify(":polarity amr-unknown")


def _is_unspoken(subject: Term) -> bool:
    return subject.is_blank or subject.lemma == "please" or subject.rule == "imperative"


def _utterances(sketch: Sketch, lexicon: Lexicon) -> list[Term]:
    clauses = list(sketch.top.heads)
    for clause in sketch.top.heads:
        clauses += _quotation(sketch, lexicon, clause)
    return clauses


def _quotation(sketch: Sketch, lexicon: Lexicon, verb: Term) -> list[Term]:
    """The clauses of direct speech that a verb reports."""
    quote = verb.slot("clause", "second") if lexicon.word("speech", verb.lemma) else None
    if quote and quote.target.boxes and (quote.target.at < verb.at or ":" in sketch.forms[verb.at : quote.target.at]):
        return quote.target.boxes[0].heads
    return []


def _innermost(clause: Term) -> Term:
    while clause.boxes and clause.boxes[-1].heads:
        clause = clause.boxes[-1].heads[0]
    return clause


def _final_mark(sketch: Sketch, clause: Term) -> str:
    if sketch.is_tagged:
        return next((form for form in sketch.forms[max(clause.at, 0) :] if form in (".", "?", "!", ":")), "")
    return (sketch.text or "").rstrip(" \"'")[-1:] if clause is sketch.top.heads[-1] else ""


RULES = (discourse_relations, find_heads, reported_speech, moods)
