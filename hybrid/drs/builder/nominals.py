"""Numbers and the nouns that they count."""

from __future__ import annotations

from hybrid.drs.builder.tree import Tree, Word
from hybrid.symbolic.lexicon import Lexicon

_LONGEST_BOUND = 3


def bounds(tree: Tree, lexicon: Lexicon) -> None:
    """*More than*, *up to* and *about* modify the number after them, wherever the tree has put them."""
    for number in tree.words:
        if not number.number or number.is_gone:
            continue
        end = number.words[0] - (tree.form(number.words[0] - 1) in ("$", "£", "€"))
        for start in range(max(end - _LONGEST_BOUND, 0), end):
            phrase, span = "-".join(tree.forms[start:end]), tree.by_place[start:end]
            is_preposition = len(span) == 1 and span[0].relation == "case" and phrase != "about"
            if lexicon.word("bound", phrase) and not is_preposition and not any(w.is_gone or w.kind for w in span):
                _bound(tree.fuse(start, end - 1), number, phrase)
                break


def _bound(word: Word | None, number: Word, phrase: str) -> None:
    if word:
        if word in number.ancestors():
            word.yield_to(number if number.head is word else next(w for w in number.ancestors() if w.head is word))
        for child in word.children.copy():
            word.head.adopt(child)
        number.adopt(word, "advmod")
        word.lemma, word.form, word.pos, word.tag = phrase, phrase, "r", "RB"


def amounts(tree: Tree, lexicon: Lexicon) -> None:
    """A number before a noun is its cardinality. One after it is a label: *Room 8*."""
    for word in tree.words:
        head = word.head
        if not word.number or word.number_words:
            continue
        unit = lexicon.word("unit", head.form) or head.lemma
        is_unit = bool(lexicon.units.get(unit))
        is_counting = word.relation in ("nummod", "compound") and head.pos == "n" and (word.at < head.at or is_unit)
        if is_counting and not (head.number or head.kind or head.date or word.child("conj", "nmod")):
            head.number, head.number_words, head.lemma = word.number, word.words, unit
            word.remove()
