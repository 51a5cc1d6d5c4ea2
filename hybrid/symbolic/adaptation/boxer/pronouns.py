"""Question words and personal pronouns."""

from __future__ import annotations

from hybrid.symbolic.lexicon import NOTHING, Lexicon
from hybrid.symbolic.sketch import GROUP, UNPLACED, Sketch, Term

_STAND_INS = {
    "male": "he",
    "female": "she",
    "thing": "it",
    "neuter": "it",
    "person": "person",
    "group": "they",
    "pro": "it",
}
_PERSONAL = ("i", "you", "he", "she", "it", "we", "they")


def question_words(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        if ("Name", "?") not in term.values:
            continue
        term.values.remove(("Name", "?"))
        amounts = [link.target for link in term.links if link.target.lemma in ("quantity", "amount")]
        role = lexicon.word("question", term.word) or (
            lexicon.word("question", term.lemma) if term.sense or not term.words else None
        )
        for amount in amounts:
            sketch.drop(amount)
        if amounts or (role is None and term.lemma):
            term.modify(":quant amr-unknown" if amounts else ":mod amr-unknown")
            term.values = [pair for pair in term.values if pair[0] != "determiner"]
            continue
        # Without a question mark it is a free relative, as in *what they are looking for*.
        is_relative = sketch.is_tagged and "?" not in sketch.forms[max(term.at, 0) :] and term.at > 0
        term.settle("thing" if is_relative else "amr-unknown", "question word")
        for link in term.backlinks if role and role != NOTHING else ():
            if link.slot in ("", "modifier") and not link.word:
                link.label, link.slot = role or "", ""


def pronouns(sketch: Sketch, lexicon: Lexicon) -> None:
    """Boxer has one symbol for *I*, *you* and *we*, and `male` even for *my*. The token tells them apart."""
    for term in sketch.terms:
        if term.concept or term.names or term.operator or term.pos not in ("n", "a"):
            continue
        word = (
            term.word
            if term.words
            else next((link.word for link in term.backlinks if lexicon.word("pronoun", link.word)), "")
        )
        if (
            not word
            and term.lemma in _STAND_INS
            and sketch.tokens
            and len(term.backlinks) == 1
            and term.backlinks[0].label == "of"
        ):
            owned = term.backlinks[0].source
            word = next(
                (form for form in reversed(sketch.forms[: max(owned.at, 0)]) if lexicon.word("possessive", form)), ""
            )
        is_modifier = term.pos == "a" and any(
            link.slot == "modifier" and link.label == "modifier" for link in term.backlinks
        )
        is_stand_in = (
            term.lemma in _STAND_INS
            and not is_modifier
            and bool(term.sense or (not term.words and term.lemma in ("male", "female", "pro")))
        )
        concept = lexicon.word("pronoun", word) if term.pos == "n" or is_stand_in else None
        if concept is None and is_stand_in and not term.values and (not sketch.tokens or term.lemma != "thing"):
            concept = _STAND_INS[term.lemma]
        if term.lemma == "thing" and sketch.is_tagged and not (concept or term.words or term.values or term.links):
            term.lemma = ""  # the unspoken subject of an infinitive
        if concept:
            term.settle(concept, f"grammar: pronoun {word}" if word else "pronoun")
            term.pos, term.word = "n", word
            term.values = [pair for pair in term.values if pair[0] != "determiner"]
            if term.at == UNPLACED:
                term.at = max([link.at for link in term.backlinks], default=UNPLACED)
    for term in sketch.terms:
        for link in term.labelled("of"):
            if (
                (link.target.concept in _PERSONAL and (link.word != "of" or link.at == UNPLACED))
                or link.word in ("'s", "'")
                or lexicon.word("possessive", link.word)
            ):
                link.word, link.slot = "'s", ""


def corefer(sketch: Sketch, lexicon: Lexicon) -> None:
    """Like pronouns of one sentence are one node, and a third person takes an earlier subject that fits it."""
    seen: dict[str, Term] = {}
    for term in sorted(sketch.terms, key=lambda term: term.at):
        if term.concept in _PERSONAL and term.rule != "imperative" and term.word:
            first = seen.get(term.concept) or _antecedent(sketch, lexicon, term) or term
            seen[term.concept] = first
            sketch.merge(first, term)


def _antecedent(sketch: Sketch, lexicon: Lexicon, pronoun: Term) -> Term | None:
    if pronoun.concept in ("i", "you", "we") or (pronoun.word in ("it", "him", "them")):
        return None
    fitting = []
    for term in sketch.terms:
        if term.pos == "n" and (not term.concept or term.operator == GROUP) and UNPLACED < term.at < pronoun.at:
            is_plural = term.tag in ("NNS", "NNPS") or term.operator == GROUP
            is_person = lexicon.noun_class(term.lemma) in ("person", "animal") or term.kind == "per"
            fits = is_plural if pronoun.concept == "they" else not is_plural and is_person == (pronoun.concept != "it")
            gender = lexicon.word("gender", term.lemma)
            is_object = (
                any(link.slot in ("object", "first") for link in pronoun.backlinks) and "self" not in pronoun.word
            )
            if (
                fits
                and not is_object
                and gender in (None, pronoun.concept)
                and any(link.slot in ("subject", "sole") for link in term.backlinks)
            ):
                fitting.append(term)
    return max(fitting, key=lambda term: term.at, default=None)
