"""Determiners, negative words and amounts."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, GROUP, Sketch, Term

_NOUN_PHRASE_TAGS = ("JJ", "JJR", "JJS", "NN", "NNP", "CD", "RB", "VBN", "VBG")


def determiners(sketch: Sketch, lexicon: Lexicon) -> None:
    """Articles vanish; demonstratives and quantifiers become modifiers."""
    for term in sketch.terms:
        words = [word for role, word in term.values if role == "determiner"]
        term.values = [pair for pair in term.values if pair[0] != "determiner"]
        if term.pos != "n" or (term.concept and term.operator != GROUP):
            continue
        at = (term.words[0] if term.words else term.at) - 1
        while sketch.tag(at) in _NOUN_PHRASE_TAGS and not words:
            at -= 1
        if (
            not words
            and sketch.tag(at) == "DT"
            and not term.operator
            and not any(link.slot == "modifier" for link in term.backlinks)
        ):
            words = [sketch.form(at)]
        for link in [
            link
            for link in term.links
            if link.target.lemma in ("quantity", "amount") and link.target.word != link.target.lemma
        ]:
            words.append(link.target.word or "many")
            sketch.drop(link.target)
        for word in words:
            is_said_already = word == term.word or any(link.target.word == word for link in term.links)
            if word == "no":
                _negate_noun(sketch, term)
            elif (template := lexicon.word("determiner", word)) and not is_said_already:
                term.modify(template)


def _negate_noun(sketch: Sketch, noun: Term) -> None:
    """*No* negates a box in Boxer. Where the box has no verb to bear that, the noun does."""
    for scope in noun.scopes:
        if scope.owner and scope.owner.operator == "not" and scope.owner.word in ("no", ""):
            if any(
                term.pos == "v"
                and not term.operator
                and (term.tag not in ("VBG", "VBN") or sketch.tag(term.at - 1)[:2] == "VB")
                for term in scope.terms
            ):
                return
            scope.owner.operator = "prop"
    noun.modify(":polarity -")


def negative_words(sketch: Sketch, lexicon: Lexicon) -> None:
    """*Nothing* and *nobody* are concepts in AMR, and *other* is no inequality."""
    for term in sketch.terms:
        if term.operator != "not":
            continue
        inside = term.boxes[0].terms
        if lexicon.word("pronoun", term.word) and term.word != "neither":
            term.operator = "prop"
        elif len(inside) == 1 and inside[0].operator == COPULA and not inside[0].words and sketch.tokens:
            subject, other = (link.target for link in inside[0].links)
            for gone in (inside[0], term, *([] if other.words or other.links else [other])):
                sketch.drop(gone)
            if subject.word == "others":
                subject.settle("other", "grammar: pronoun others")


def amounts(sketch: Sketch, lexicon: Lexicon) -> None:
    """*More than*, *about* and the like operate on the number after them."""
    for term in sketch.terms:
        if term not in sketch:
            continue
        for link in term.links.copy():
            word = link.target
            if link.slot != "modifier":
                continue
            bound = next((own for own in word.links if own.word == "than" and own.target.value("quant")), None)
            if bound and bound.target.lemma in ("", "thing") and not term.value("quant"):
                term.values += bound.target.values
                sketch.drop(bound.target)
            phrase = f"{word.lemma}-than" if "than" in (sketch.form(word.at + 1),) else word.lemma
            if (concept := lexicon.word("bound", phrase)) and (number := term.value("quant")) and word.at <= term.at:
                term.values.remove(("quant", number))
                term.values.append((concept, number))
                sketch.merge(term, word)
        for link in term.links.copy():
            number = link.target.value("quant")
            if link.word == "than" and number and term.lemma in ("more", "less", "fewer"):
                counted = link.target
                counted.values[counted.values.index(("quant", number))] = (
                    "more-than" if term.lemma == "more" else "less-than",
                    number,
                )
                for scope in term.scopes:
                    sketch.put(counted, scope)
                sketch.merge(counted, term)


def partitives(sketch: Sketch, lexicon: Lexicon) -> None:
    """In *a lot of birds* and *a kind of bird*, the second noun is the head."""
    for term in sketch.terms:
        role = lexicon.word("partitive", term.lemma) if term.pos == "n" and not term.names else None
        inner = next((link for link in term.links if link.word == "of" and link.target.pos == "n"), None)
        if role and inner and not inner.target.concept:
            head = inner.target
            inner.cut()
            for link in term.backlinks.copy():
                link.move(target=head)
            for link in [link for link in term.links if link.word]:
                link.move(source=head)
            for scope in term.scopes:
                sketch.put(head, scope)
            head.link(role, term)
            term.settle(
                term.lemma
                if term.tag != "NNS" or not lexicon.word("multiple", term.lemma)
                else f"multiple :op1 {lexicon.word('multiple', term.lemma)}",
                "partitive",
            )
