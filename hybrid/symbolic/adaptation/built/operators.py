"""Questions, and the negations that AMR keeps as words."""

from __future__ import annotations

from hybrid.symbolic.lexicon import NOTHING, Lexicon
from hybrid.symbolic.sketch import GROUP, Sketch, Term

_UNKNOWN = "amr-unknown"


def operators(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in [term for term in sketch.terms if term.operator]:
        if term.operator == "not" and lexicon.word("pronoun", term.word):
            term.operator = "prop"  # *nothing* is a concept
        elif term.operator == "not" and term.word == "never":
            _add_word(sketch, term, ":time", "ever")
        elif term.operator == GROUP and term.take_values("Name"):
            term.conjunction = ""
            term.settle("amr-choice", "alternative question")
        elif term.operator == "question" and term.word == "?":
            _polar_question(sketch, term)
        elif term.operator == "question" and lexicon.word("modal", term.word):
            term.operator = "pos"  # *whether* wraps its clause, as a modal does


def _polar_question(sketch: Sketch, question: Term) -> None:
    """*Isn't it late?* denies nothing."""
    head = question.boxes[0].first
    if head and head.operator == "not" and head.word in ("n't", "not"):
        head.operator = "prop"
        _add_word(sketch, question, ":ARG1-of", "request-confirmation-91")
    else:
        _add_word(sketch, question, ":polarity", _UNKNOWN)


def _add_word(sketch: Sketch, operator: Term, role: str, concept: str) -> None:
    word = sketch.add("", None, operator.at)
    word.settle(concept, f"operator {operator.word}")
    operator.link(role, word)


def wh_words(sketch: Sketch, lexicon: Lexicon) -> None:
    """One that asks is `amr-unknown`. Any other is a thing, or exclaims: *how tall he is!*"""
    for term in sketch.terms:
        if term.tag[:1] != "W" or term.operator:
            continue
        is_asked = bool(term.take_values("Name"))
        term.settle(_UNKNOWN if is_asked else lexicon.word("wh", term.word) or "thing", "question word")
        for link in [link for link in term.backlinks if link.slot == "modifier"]:
            host = link.source
            if host.lemma in ("many", "much") and is_asked:
                _ask_amount(sketch, host)
            elif term.word == "how" and host.pos in ("a", "r") and host.at == term.at + 1:
                link.label, link.slot = ":degree", ""
                term.concept = _UNKNOWN if is_asked else "so"
            else:
                role = lexicon.word("question", term.word) or NOTHING
                link.label, link.slot = ":mod" if role == NOTHING else role, ""
            term.lemma = ""


def _ask_amount(sketch: Sketch, many: Term) -> None:
    many.settle(_UNKNOWN, "question word")
    many.lemma = ""
    for link in many.links.copy():
        if link.target.word == "how":
            sketch.drop(link.target)
    for link in many.backlinks:
        if link.slot == "modifier":
            link.label, link.slot = ":quant", ""
