"""Numbers and the nouns that they count."""

from __future__ import annotations

from hybrid.drs.builder.tree import Tree, Word
from hybrid.symbolic.lexicon import Lexicon


def amounts(tree: Tree, lexicon: Lexicon) -> None:
    """A number before a noun is its cardinality, and takes along its bound. One after it is a label: *Room 8*."""
    for word in tree.words:
        head = word.head
        if not word.number or word.relation not in ("nummod", "compound") or head.pos != "n":
            continue
        unit = lexicon.word("unit", head.form) or head.lemma
        is_unit = bool(lexicon.units.get(unit))
        if (word.at < head.at or is_unit) and not (head.number or head.date or word.child("conj", "nmod")):
            head.number, head.number_words, head.lemma = word.number, word.words, unit
            _bound(tree, word, head)
            word.remove()


def _bound(tree: Tree, number: Word, noun: Word) -> None:
    for word in number.all("advmod", "amod"):
        if tree.form(word.at + 1) in ("than", "to") and len(word.words) == 1:
            word.lemma, word.words = f"{word.form}-{tree.form(word.at + 1)}", (word.at, word.at + 1)
            word.tag = "RB"
