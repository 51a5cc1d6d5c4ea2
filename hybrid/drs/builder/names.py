"""Names, each as one word, and the titles before them."""

from __future__ import annotations

from hybrid.drs.builder.tree import Tree, Word
from hybrid.symbolic.lexicon import NOTHING, Lexicon

_CLASSES = {"person": "per", "place": "geo", "organization": "org"}
_LONGEST_TAIL = 4


def names(tree: Tree, lexicon: Lexicon) -> None:
    """The tagged names first, and then any other run of proper nouns."""
    for first, last, kind, type in tree.entities:
        inside = tree.by_place[max(first, 0) : last + 1]
        is_adjective = len(inside) == 1 and inside[0].pos == "a" and lexicon.demonyms.get(inside[0].form)
        if inside and not is_adjective and not any(word.date or word.kind for word in inside):
            _name(tree, inside[0].at, inside[-1].at, type or _CLASSES.get(kind, "nam"))
    proper = [word for word in reversed(tree.by_place) if word.tag in ("NNP", "NNPS") and not word.kind]
    for word in sorted(proper, key=lambda word: word.relation in ("compound", "amod", "flat")):
        if not word.is_gone:
            _proper_noun(tree, word, lexicon)


def _proper_noun(tree: Tree, word: Word, lexicon: Lexicon) -> None:
    name = word.head
    is_before_name = bool(name.kind) and word.at + 1 == name.words[0]
    title = lexicon.word("title", word.form.rstrip(".")) if is_before_name else None
    first, last = _extent(tree, word)
    if title == NOTHING:
        _name(tree, word.at, name.words[-1], "per")
    elif title or (is_before_name and name.kind in ("per", "person") and lexicon.noun_class(word.lemma) == "person"):
        word.tag, word.lemma = "NN", title or word.lemma
    elif is_before_name and name.kind not in ("per", "person"):
        _name(tree, first, name.words[-1], name.kind)
    elif first == last and _is_common_noun(tree, word, lexicon):
        word.tag = "NN"
    else:
        _name(tree, first, last, "nam")


def _is_common_noun(tree: Tree, word: Word, lexicon: Lexicon) -> bool:
    """A capital does not make a name of a noun that the tagger of names has passed over."""
    is_known = (lexicon.noun_class(word.lemma) or word.pos == "a") and not lexicon.word("weekday", word.form)
    return bool(tree.entities and is_known and not lexicon.noun_class(f"{word.form}.name"))


def _extent(tree: Tree, word: Word) -> tuple[int, int]:
    """A proper noun with the capitalised modifiers before it, and the rest of its name after it."""
    first = last = word.at
    while first and (before := tree.by_place[first - 1]).relation in ("compound", "amod"):
        is_capitalised = before.tag == "NNP" or (first > 1 and tree.tokens[first - 1].form[0].isupper())
        if before.is_gone or before.kind or not is_capitalised or not first <= before.head.at <= word.at:
            break
        first -= 1
    for after in tree.by_place[last + 1 : last + _LONGEST_TAIL + 1]:
        if after.is_gone or after.kind or after.relation not in ("flat", "nummod") or after.head is not word:
            break
        last += 1
    return first, last


def _name(tree: Tree, first: int, last: int, kind: str) -> None:
    if word := tree.fuse(first, last):
        word.kind, word.pos = kind, "n"
        word.tag = word.tag if word.tag == "NNPS" else "NNP"
