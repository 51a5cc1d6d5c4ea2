"""Several words that AMR treats as one: complex prepositions, fixed phrases, phrasal and light verbs."""

from __future__ import annotations

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, Link, Sketch, Term

_LONGEST_PHRASE = 4


def join_prepositions(sketch: Sketch, lexicon: Lexicon) -> None:
    """*In front of* comes as *in* a noun with an *of*, and *because of* as an adverb beside an *of*."""
    by_token = sketch.by_token()
    ranks = {term: rank for rank, term in enumerate(sketch.terms)}
    for link in [link for link in sketch.links if link.at > 0]:
        for start in range(max(link.at - _LONGEST_PHRASE + 1, 0), link.at):
            phrase = " ".join(sketch.forms[start : link.at + 1])
            if lexicon.prepositions.get(phrase) and link in link.source.links:
                link.word = phrase
                inside = [term for at in range(start, link.at) for term in by_token.get(at, ()) if term in sketch]
                for term in sorted(inside, key=ranks.__getitem__):
                    if not term.boxes and term is not link.target and term.operator != COPULA:
                        _absorb(sketch, term, link)
                break


def _absorb(sketch: Sketch, term: Term, link: Link) -> None:
    """Remove a word of a complex preposition; what it held passes to what held it."""
    inward = term.backlinks[0] if term.backlinks else None
    outward = term.slot("subject", "sole", "clause", "object")
    if inward:
        governor = inward.source
    elif outward and (term.pos == "a" or term.is_tensed) and term.scopes:
        term.operator, term.lemma, term.pos, outward.slot = COPULA, "be", "v", "subject"
        return
    elif outward:
        governor = outward.target
    else:
        return
    if link.source is term:
        sketch.merge(governor, term)
    else:
        sketch.drop(term)


def join_phrases(sketch: Sketch, lexicon: Lexicon) -> None:
    """*At last*, *each other*, *grown - ups*: the words' terms become one."""
    forms = sketch.forms
    by_token = {term.at: term for term in sketch.terms if not term.operator and len(term.words) == 1}
    start = 0
    while start < len(forms) - 1:
        length, lemma, pos = _phrase_at(sketch, lexicon, start, by_token)
        inside = [by_token[at] for at in range(start, start + length) if at in by_token and by_token[at] in sketch]
        if inside:
            _fuse(sketch, inside, lemma, pos, range(start, start + length))
        start += length if inside else 1


def _phrase_at(sketch: Sketch, lexicon: Lexicon, start: int, by_token: dict[int, Term]) -> tuple[int, str, str]:
    if not lexicon.opens_phrase(sketch.forms[start]):
        return 0, "", ""
    for end in range(min(start + _LONGEST_PHRASE, len(sketch.forms)), start + 1, -1):
        *words, last = (form for form in sketch.forms[start:end] if form != "-")
        if not words or sketch.forms[end - 1] == "-":
            continue
        final = by_token.get(end - 1)
        if lexicon.word("adverb", phrase := "-".join([*words, last])) and sketch.tag(end) not in ("NN", "NNS"):
            return end - start, phrase, "r"
        has_name = any(by_token[at].names for at in range(start, end) if at in by_token)
        if final and final.pos == "n" and not has_name and lexicon.concept(f"{'-'.join([*words, final.lemma])}.n"):
            return end - start, "-".join([*words, final.lemma]), "n"
    return 0, "", ""


def _fuse(sketch: Sketch, terms: list[Term], lemma: str, pos: str, span: range) -> None:
    *others, kept = terms
    if pos == "r" and any(term.pos == "v" for term in terms):
        return
    for other in others:
        if pos == "n" or not kept.is_modifier:
            sketch.merge(kept, other)
        else:
            sketch.drop(other)
    kept.lemma, kept.pos, kept.words, kept.names = lemma, pos, tuple(span), []
    kept.values = [pair for pair in kept.values if pos == "n"]
    if pos == "r":
        kept.word = lemma
        for link in kept.backlinks:
            link.label, link.word, link.slot = "modifier", "", "modifier"


def join_verbs(sketch: Sketch, lexicon: Lexicon) -> None:
    """*Give up* is one frame; in *take a bath* the noun is the verb."""
    for verb in sketch.terms:
        if verb.pos != "v" or verb.operator or verb not in sketch:
            continue
        for link in verb.links.copy():
            other = link.target
            if link.slot == "modifier" and not other.links and lexicon.concept(f"{verb.lemma}-{other.lemma}.v"):
                verb.lemma = f"{verb.lemma}-{other.lemma}"
                sketch.drop(other)
            elif (
                link.word
                and link.at == verb.at + 1
                and not verb.slot("object")
                and lexicon.concept(f"{verb.lemma}+{link.word}.v")
            ):
                verb.lemma, link.word, link.slot = f"{verb.lemma}+{link.word}", "", "object"
                if sole := verb.slot("sole"):
                    sole.slot = "subject"
            elif (
                link.slot == "object"
                and other.pos == "n"
                and lexicon.concept(f"{verb.lemma}+{other.lemma}.v")
                and len(other.backlinks) == 1
            ):
                verb.lemma = f"{verb.lemma}+{other.lemma}"
                other.values = []
                sketch.merge(verb, other)
            else:
                continue
            break
