"""Question words and personal pronouns."""

from __future__ import annotations

from hybrid.symbolic.lexicon import NOTHING, Lexicon
from hybrid.symbolic.sketch import GROUP, PERSONAL_PRONOUNS, UNPLACED, Sketch, Term

_STAND_INS = {
    "male": "he",
    "female": "she",
    "thing": "it",
    "neuter": "it",
    "person": "person",
    "group": "they",
    "pro": "it",
}


def question_words(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        if "?" not in term.take_values("Name"):
            continue
        amounts = [link.target for link in term.links if link.target.lemma in ("quantity", "amount")]
        is_symbol = term.sense or not term.words
        role = lexicon.word("question", term.word) or (lexicon.word("question", term.lemma) if is_symbol else None)
        for amount in amounts:
            sketch.drop(amount)
        if amounts or (role is None and term.lemma):
            term.modify(":quant amr-unknown" if amounts else ":mod amr-unknown")
            term.take_values("determiner")
            continue
        # Without a question mark it is a free relative, as in *what they are looking for*.
        is_relative = sketch.is_tagged and term.at > 0 and not sketch.has_form("?", term.at)
        term.settle("thing" if is_relative else "amr-unknown", "question word")
        for link in term.backlinks:
            if role and role != NOTHING and link.slot in ("", "modifier") and not link.word:
                link.label, link.slot = role, ""


def pronouns(sketch: Sketch, lexicon: Lexicon) -> None:
    """Boxer has one symbol for *I*, *you* and *we*, and `male` even for *my*. The token tells them apart."""
    for term in sketch.terms:
        if term.concept or term.names or term.operator or term.pos not in ("n", "a"):
            continue
        is_stand_in = _is_stand_in(term)
        word = term.word if term.words else _possessive(sketch, lexicon, term)
        concept = lexicon.word("pronoun", word) if term.pos == "n" or is_stand_in else None
        if concept is None and is_stand_in and not term.values and (not sketch.tokens or term.lemma != "thing"):
            concept = _STAND_INS[term.lemma]
        if concept:
            term.settle(concept, f"grammar: pronoun {word}" if word else "pronoun")
            term.pos, term.word = "n", word
            term.take_values("determiner")
            term.at = term.at if term.words else max([link.at for link in term.backlinks], default=UNPLACED)
        elif term.lemma == "thing" and sketch.is_tagged and not (term.words or term.values or term.links):
            term.lemma = ""  # the unspoken subject of an infinitive


def _is_stand_in(term: Term) -> bool:
    """Whether its symbol is Boxer's for a pronoun, and not the plain word."""
    if term.lemma not in _STAND_INS or (term.pos == "a" and term.incoming("modifier")):
        return False
    return bool(term.sense) or (not term.words and term.lemma in ("male", "female", "pro"))


def _possessive(sketch: Sketch, lexicon: Lexicon, owner: Term) -> str:
    """The pronoun of a referent that has no token: it stands on the relation, or before the noun that is owned."""
    word = next((link.word for link in owner.backlinks if lexicon.word("pronoun", link.word)), "")
    if word or owner.lemma not in _STAND_INS or [link.label for link in owner.backlinks] != ["of"]:
        return word
    before = map(sketch.form, range(owner.backlinks[0].source.at - 1, -1, -1))
    return next(filter(lexicon.words("possessive").__contains__, before), "")


def possessives(sketch: Sketch, lexicon: Lexicon) -> None:
    """Boxer's `of` also stands for *'s* and for *my*."""
    for link in sketch.links:
        is_pronoun = link.target.concept in PERSONAL_PRONOUNS and (link.word != "of" or link.at == UNPLACED)
        if link.label == "of" and (is_pronoun or link.word in ("'s", "'") or lexicon.word("possessive", link.word)):
            link.word, link.slot = "'s", ""


def corefer(sketch: Sketch, lexicon: Lexicon) -> None:
    """Like pronouns of one sentence are one node, and a third person takes an earlier argument that fits it."""
    seen: dict[str, Term] = {}
    for term in sorted([term for term in sketch.terms if term.concept], key=lambda term: term.at):
        if term.concept in PERSONAL_PRONOUNS and term.rule != "imperative" and term.word:
            first = seen.get(term.concept) or _antecedent(sketch, lexicon, term) or term
            seen[term.concept] = first
            sketch.merge(first, term)


def _antecedent(sketch: Sketch, lexicon: Lexicon, pronoun: Term) -> Term | None:
    clauses = [link.source for link in pronoun.backlinks if link.slot in ("object", "first")]
    is_object = bool(clauses) and "self" not in pronoun.word
    is_person = pronoun.concept in ("he", "she")
    if pronoun.concept in ("i", "you", "we") or (is_person and (is_object or pronoun.word == "him")):
        return None
    # An object that is not reflexive is none of its own verb's arguments.
    rivals = {link.target for clause in clauses for link in clause.links} if is_object else set()
    slots = ("subject", "sole") if is_person else ("subject", "sole", "object", "first")
    nouns = [link.target for link in sketch.links if link.slot in slots and link.target not in rivals]
    earlier = (term for term in nouns if UNPLACED < term.at < pronoun.at and _agrees(lexicon, term, pronoun.concept))
    return max(earlier, key=lambda term: term.at, default=None)


def _agrees(lexicon: Lexicon, noun: Term, pronoun: str | None) -> bool:
    if noun.pos != "n" or (noun.concept and noun.operator != GROUP):
        return False
    if noun.tag in ("NNS", "NNPS") or noun.operator == GROUP:
        return pronoun == "they"
    if lexicon.noun_class(noun.lemma) in ("person", "animal") or noun.kind in ("per", "person"):
        return pronoun in ("he", "she") and lexicon.word("gender", noun.lemma) in (None, pronoun)
    return pronoun == "it"
