"""Adjectives, adverbs and their degrees."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Sketch, Term


def attach_adjectives(sketch: Sketch, lexicon: Lexicon) -> None:
    """An adjective is a state of its own in Boxer. One that stands by its noun becomes the noun's modifier."""
    for term in sketch.terms:
        subject = term.slot("subject") if term.pos == "a" and term.lemma != "identical" else None
        if subject is None or term.backlinks:
            continue
        noun = subject.target
        if term.words:
            is_attributive = not term.is_tensed and (
                term.at < noun.at or (term.scopes == noun.scopes and not _follows_copula(sketch, term))
            )
        else:
            is_attributive = (
                not term.is_tensed
                and term.scopes == noun.scopes
                and (len(noun.backlinks) > 1 or term.scopes[0] is not sketch.top)
            )
        if is_attributive:
            for link in [link for link in term.links if link.slot == "subject"]:
                link.cut()
                link.target.add_modifier(term)


def _follows_copula(sketch: Sketch, term: Term) -> bool:
    at = term.at - 1
    while sketch.tag(at) in ("RB", "RBR", "RBS", "JJ", "CC", ",", "PRP"):
        at -= 1
    return at >= 0 and sketch.tokens[at].lemma == "be"


def attach_adverbs(sketch: Sketch, lexicon: Lexicon) -> None:
    """In *the most beautiful thing* and *turned more rapidly*, Boxer gives the adverb to the noun or the verb."""
    by_token = {term.at: term for term in sketch.terms if term.pos in ("a", "r") and term.words}
    for at, adverb in by_token.items():
        following = by_token.get(at + 1)
        if following is None or following.tag[:2] not in ("JJ", "RB"):
            continue
        is_degree = lexicon.word("degree", adverb.lemma) or ":degree" in (lexicon.word("adverb", adverb.lemma) or "")
        for link in adverb.backlinks.copy():
            is_misplaced = is_degree or (link.source.pos == "n" and adverb.word.endswith("ly"))
            if link.slot == "modifier" and link.source is not following and is_misplaced:
                link.move(source=following)


def degrees(sketch: Sketch, lexicon: Lexicon) -> None:
    """Comparatives and superlatives, by ending or by adverb."""
    for term in sketch.terms:
        if term.pos not in ("a", "r") or term not in sketch:
            continue
        if (
            term.tag in ("JJR", "RBR", "JJS", "RBS")
            and not lexicon.word("degree", term.word)
            and not lexicon.word("adverb", term.word)
        ):
            term.degree = "more" if term.tag.endswith("R") else "most"
            term.lemma = lexicon.word("positive", term.word) or term.lemma
        for link in term.links.copy():
            degree = lexicon.word("degree", link.target.lemma) if link.slot == "modifier" else None
            needs_clause = degree == "so" and not term.slot("clause")
            if degree and not needs_clause and term.lemma not in ("much", "many"):
                term.degree, term.degree_words = degree, link.target.words
                sketch.merge(term, link.target)
        if not term.degree and sketch.form(term.at - 1) == "too" and term.pos == "a":
            term.degree = "too"
        if (
            not term.degree
            and any(link.word == "than" for link in term.links)
            and term.lemma not in ("more", "less", "other", "rather")
        ):
            term.degree = "more"


def ages(sketch: Sketch, lexicon: Lexicon) -> None:
    """*Six years old* is an age, whichever of its words Boxer makes the head."""
    olds = [term for term in sketch.terms if term.lemma == "old" and not term.degree]
    by_token = sketch.by_token() if olds else {}
    for old in olds:
        years = next((term for term in by_token.get(old.at - 1, ()) if term in sketch), None)
        if years is None or not (lexicon.units.get(years.lemma) or "").startswith("temporal"):
            continue
        for link in years.backlinks.copy():
            link.cut()
        if subject := old.slot("subject"):
            old.settle("age-01", "age")
            subject.label, subject.slot = ":ARG1", ""
            old.link(":ARG2", years)
        elif old.backlinks:
            old.backlinks[0].source.link(":age", years)
            sketch.drop(old)
