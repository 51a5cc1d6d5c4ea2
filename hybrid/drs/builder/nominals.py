"""Numbers and the nouns that they count."""

from __future__ import annotations

from hybrid.drs.builder.tree import Tree, Word
from hybrid.symbolic.lexicon import Lexicon


def amounts(tree: Tree, lexicon: Lexicon) -> None:
    """A number before a noun is its cardinality, and takes along its bound. One after it is a label: *Room 8*."""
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
            _bound(tree, head)
        else:
            _bound(tree, word)


def _bound(tree: Tree, noun: Word) -> None:
    for word in noun.all("advmod", "amod"):
        if tree.form(word.at + 1) in ("than", "to") and len(word.words) == 1:
            word.lemma, word.words = f"{word.form}-{tree.form(word.at + 1)}", (word.at, word.at + 1)
            word.tag = "RB"
