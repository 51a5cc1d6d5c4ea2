"""Complex prepositions and the fixed phrases that the lexicon lists, each as one word."""

from __future__ import annotations

from hybrid.drs.builder.tree import Tree, Word
from hybrid.symbolic.lexicon import Lexicon

_LONGEST_PHRASE = 4


def phrases(tree: Tree, lexicon: Lexicon) -> None:
    """*In front of*, *at last*, *each other*, *grown-ups*."""
    for word in tree.by_place[:-1]:
        if word.is_gone or not lexicon.opens_phrase(word.form):
            continue
        ends = []
        stem = word.form
        for last in tree.by_place[word.at + 1 : word.at + _LONGEST_PHRASE + 1]:
            if last.form != "-":
                ends.append(last.at)
                if not lexicon.opens_phrase(stem := f"{stem} {last.form}"):
                    break
        for end in reversed(ends):
            if _phrase(tree, tree.by_place[word.at : end + 1], lexicon):
                break


def _phrase(tree: Tree, span: list[Word], lexicon: Lexicon) -> bool:
    *parts, last = span
    forms = [word.form for word in parts if word.form != "-"]
    stem, spaced = "-".join(forms), " ".join([*forms, last.form])
    if lexicon.prepositions.get(spaced) and last.relation in ("case", "mark", "fixed"):
        return _is_plain(span) and _preposition(tree, span, spaced)
    is_in_noun_phrase = last.relation in ("amod", "det", "compound", "case") or tree.form(last.at + 1) == "of"
    if lexicon.word("adverb", f"{stem}-{last.form}") and not is_in_noun_phrase:
        lemma, pos = f"{stem}-{last.form}", "r"
    elif last.pos in "na" and lexicon.concept(f"{stem}-{last.lemma}.{last.pos}"):
        lemma, pos = f"{stem}-{last.lemma}", last.pos
    elif len(forms) < len(parts) and lexicon.concept(f"{stem}-{last.form.removesuffix('s')}.n"):
        lemma, pos = f"{stem}-{last.form.removesuffix('s')}", "n"
    else:
        return False
    outward = sum(not word.is_gone and word.head not in span for word in span)
    if not _is_plain(span) or (outward > 1 and pos != "r") or not (word := tree.fuse(span[0].at, last.at)):
        return False
    word.lemma, word.form, word.pos, word.number = lemma, lemma, pos, ""
    word.tag = {"r": "RB", "a": "JJ"}.get(pos) or ("NNS" if last.form.endswith("s") else "NN")
    if pos == "r" and word.relation in ("obl", "nmod", "case", "cc", "mark", "discourse"):
        word.relation = "advmod"
    return True


def _is_plain(span: list[Word]) -> bool:
    return all(word.form == "-" or not (word.is_gone or word.kind or word.date or len(word.words) > 1) for word in span)


def _preposition(tree: Tree, span: list[Word], phrase: str) -> bool:
    """UD may make the object depend on a word of the preposition, as on *front*."""
    last = span[-1]
    marker = last.head if last.relation == "fixed" else last
    noun, relation = marker.head, marker.relation
    if noun in span or noun is tree.root or relation not in ("case", "mark"):
        return False
    if noun.head in span and noun.head.pos != "v":
        noun.head.yield_to(noun)
        noun.relation = "obl" if noun.relation == "advmod" else noun.relation
    elif any(word in span for word in noun.ancestors()):
        return False
    for word in span:
        if word is not marker and not word.is_gone:
            word.remove(noun)
    marker.lemma, marker.form, marker.words = phrase, phrase, tuple(word.at for word in span)
    return True
