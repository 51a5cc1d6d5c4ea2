"""Determiners, negative words and amounts."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, GROUP, Link, Sketch, Term

_NOUN_PHRASE_TAGS = ("JJ", "JJR", "JJS", "NN", "NNP", "CD", "RB", "VBN", "VBG")


def determiners(sketch: Sketch, lexicon: Lexicon) -> None:
    """Articles vanish; demonstratives and quantifiers become modifiers."""
    for term in sketch.terms:
        words = term.take_values("determiner")
        if term.pos != "n" or (term.concept and term.operator != GROUP):
            continue
        if not words and not term.operator and not term.is_modifier:
            words = _determiner_before(sketch, term)
        for symbol in [link.target for link in term.links]:
            if symbol.lemma in ("quantity", "amount") and symbol.word != symbol.lemma:
                words.append(symbol.word or "many")
                sketch.drop(symbol)
        for word in words:
            is_said_already = word == term.word or any(link.target.word == word for link in term.links)
            if word == "no":
                _negate_noun(sketch, term)
            elif (template := lexicon.word("determiner", word)) and not is_said_already:
                term.modify(template)


def _determiner_before(sketch: Sketch, noun: Term) -> list[str]:
    at = (noun.words[0] if noun.words else noun.at) - 1
    while sketch.tag(at) in _NOUN_PHRASE_TAGS:
        at -= 1
    return [sketch.form(at)] if sketch.tag(at) == "DT" else []


def _negate_noun(sketch: Sketch, noun: Term) -> None:
    """*No* negates a box in Boxer. Where the box has no main verb to bear that, the noun does."""
    for scope in noun.scopes:
        while scope.owner and scope.owner.operator == "prop" and not scope.owner.backlinks and scope.parent:
            scope = scope.parent
        if scope.owner and scope.owner.operator == "not" and scope.owner.word in ("no", ""):
            verbs = (term for term in scope.terms if term.pos == "v" and not term.operator)
            if any(verb.tag not in ("VBG", "VBN") or sketch.tag(verb.at - 1).startswith("VB") for verb in verbs):
                return
            scope.owner.operator = "prop"
    noun.modify(":polarity -")


def negative_words(sketch: Sketch, lexicon: Lexicon) -> None:
    """*Nothing* and *nobody* are concepts in AMR, and *other* is no inequality."""
    for term in sketch.terms:
        if term.operator != "not":
            continue
        box = term.boxes[0]
        only = box.first if len(box.terms) == 1 else None
        if lexicon.word("pronoun", term.word) and term.word != "neither":
            term.operator = "prop"
        elif only and only.operator == COPULA and not only.words and only.links and sketch.tokens:
            subject, other = only.links[0].target, only.links[-1].target
            for gone in (only, term, *([] if other.words or other.links else [other])):
                sketch.drop(gone)
            if subject.word == "others":
                subject.settle("other", "grammar: pronoun others")


def bounds(sketch: Sketch, lexicon: Lexicon) -> None:
    """*More than*, *about* and the like operate on the number after them."""
    for link in sketch.links:
        noun, word = link.source, link.target
        if link.slot != "modifier" or word not in sketch:
            continue
        for number in [own.target for own in word.links if own.word == "than"]:
            if number.value("quant") and number.lemma in ("", "thing") and not noun.value("quant"):
                noun.values += number.values
                sketch.drop(number)
        bound = lexicon.word("bound", f"{word.lemma}-than" if sketch.form(word.at + 1) == "than" else word.lemma)
        if bound and noun.value("quant") and word.at <= noun.at:
            noun.values += [(bound, amount) for amount in noun.take_values("quant")]
            sketch.merge(noun, word)


def compared_numbers(sketch: Sketch, lexicon: Lexicon) -> None:
    """In *more than ten years*, Boxer may make *more* the head."""
    for link in sketch.links:
        word, noun = link.source, link.target
        if link.word == "than" and word.lemma in ("more", "less", "fewer") and noun.value("quant"):
            bound = "more-than" if word.lemma == "more" else "less-than"
            noun.values += [(bound, amount) for amount in noun.take_values("quant")]
            for scope in word.scopes:
                sketch.put(noun, scope)
            sketch.merge(noun, word)


def partitives(sketch: Sketch, lexicon: Lexicon) -> None:
    """In *a lot of birds* and *a kind of bird*, the second noun is the head."""
    for term in sketch.terms:
        role = lexicon.word("partitive", term.lemma) if term.pos == "n" and not term.names else None
        if role and (inner := whole_of(term)) and not inner.target.concept:
            head = inner.target
            inner.cut()
            term.pass_backlinks(head)
            for link in [link for link in term.links if link.word]:
                link.move(source=head)
            for scope in term.scopes:
                sketch.put(head, scope)
            head.link(role, term)
            unit = lexicon.word("multiple", term.lemma) if term.tag == "NNS" else None
            term.settle(f"multiple :op1 {unit}" if unit else term.lemma, "partitive")


def whole_of(part: Term) -> Link | None:
    return next((link for link in part.links if link.word == "of" and link.target.pos == "n"), None)
