"""Numerals, their bounds, and the nouns that they count."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from hybrid.drs.builder.tree import Tree, Word
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.numerals import numeral_value

_LONGEST_BOUND = 3


def numerals(tree: Tree, lexicon: Lexicon) -> None:
    """*Two hundred and five*, *1.5 million*."""
    for first, last in _number_spans(tree, lexicon):
        forms = [form for form in tree.forms[first : last + 1] if form not in ("-", "and")]
        if value := numeral_value(forms, lexicon):
            is_negative = _is_minus(tree, first - 1)
            _number(tree.fuse(first - is_negative, last), "-" * is_negative + value)
        else:
            for word in tree.by_place[first : last + 1]:
                _number(word, numeral_value([word.form], lexicon))


def _is_minus(tree: Tree, at: int) -> bool:
    """A hyphen that touches the number after it, and no word before it."""
    tokens = tree.tokens
    is_attached = tree.form(at) in ("-", "−") and tokens[at].end == tokens[at + 1].start
    return is_attached and tree.forms[at + 1][0].isdecimal() and (at == 0 or tokens[at - 1].end < tokens[at].start)


def _number(word: Word | None, value: str | None) -> None:
    if word and value:
        word.number, word.pos, word.tag = value, "n", "CD"


def _is_numeral(tree: Tree, word: Word, lexicon: Lexicon) -> bool:
    if word.tag == "CD":
        return not word.is_gone and len(word.words) == 1
    is_multiple = word.tag == "NN" and tree.form(word.at - 1)[:1].isdecimal() and lexicon.word("multiple", word.form)
    return bool(is_multiple) and not word.is_gone


def _number_spans(tree: Tree, lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    places = {word.at for word in tree.by_place if _is_numeral(tree, word, lexicon)}
    for at in places.copy():
        joint = tree.form(at + 1)
        is_joined = lexicon.word("multiple", tree.forms[at]) if joint == "and" else joint == "-"
        if is_joined and at + 2 in places and tree.forms[at].isalpha():
            places.add(at + 1)
    for _, run in groupby(enumerate(sorted(places)), key=lambda pair: pair[1] - pair[0]):
        span = [at for _, at in run]
        yield span[0], span[-1]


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
