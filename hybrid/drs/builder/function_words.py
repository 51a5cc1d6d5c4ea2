"""Function words leave the tree, and become marks on their heads."""

from __future__ import annotations

from collections.abc import Callable

from hybrid.drs.builder.tree import WH_TAGS, Tree, Word
from hybrid.symbolic.lexicon import Lexicon

_NEGATORS = ("not", "n't", "never")


def absorb(tree: Tree, lexicon: Lexicon) -> None:
    for word in tree.words:
        if word.pos == "n" and not word.kind and word.tag != "NNS":
            word.is_pronoun = word.tag.startswith("PRP") or bool(lexicon.word("pronoun", word.form))
        if word.relation == "discourse" and not word.kind and not word.number:
            word.pos = "r"
        if word.is_passive and word.relation in ("nsubj", "csubj", "aux"):
            word.is_passive, word.head.is_passive = False, True
        rule = _RULES.get(word.relation)
        if rule and not word.kind and word.head is not tree.root and rule(word, word.head, lexicon):
            word.remove()


def _marker(word: Word, head: Word, lexicon: Lexicon) -> bool:
    """Of several, the first counts, unless together they are one preposition: *for him to go*, *from behind*."""
    if word.tag == "POS":
        head.marker, head.marker_words = "'s", word.words
    elif head.marker and lexicon.prepositions.get(phrase := f"{head.marker} {word.form}"):
        head.marker, head.marker_words = phrase, head.marker_words + word.words
    elif not head.marker or (head.marker, word.form) == ("for", "to"):
        head.marker, head.marker_words = word.form, word.words
    return True


def _determiner(word: Word, head: Word, lexicon: Lexicon) -> bool:
    """The last is the determiner proper. Those before it, and *which*, stay as modifiers."""
    word.pos, word.is_pronoun = "a", False
    if word.tag in WH_TAGS or word.children or any(other.at > word.at for other in head.all("det")):
        return False
    head.determiner = word
    return True


def _auxiliary(word: Word, head: Word, lexicon: Lexicon) -> bool:
    head.auxiliaries += (word,)
    return True


def _adverb(word: Word, head: Word, lexicon: Lexicon) -> bool:
    """Negation takes its scope among the auxiliaries."""
    if word.form not in _NEGATORS:
        return False
    for other in (head, *head.children) if word.form == "not" else ():
        if other.form == "only" and other.at == word.at + 1:  # *not only* is half of a conjunction
            other.relation = "fixed"
            return True
    return _auxiliary(word, head, lexicon)


def _conjunction(word: Word, head: Word, lexicon: Lexicon) -> bool:
    head.conjunction = head.conjunction or word
    return True


def _particle(word: Word, head: Word, lexicon: Lexicon) -> bool:
    word.relation, word.pos = "advmod", "r"
    if head.pos != "v" or not lexicon.concept(f"{head.lemma}-{word.lemma}.v"):
        return not lexicon.word("adverb", word.lemma)
    head.lemma, head.words = f"{head.lemma}-{word.lemma}", head.words + word.words
    return True


def _expletive(word: Word, head: Word, lexicon: Lexicon) -> bool:
    """*There is* has a complement and no subject."""
    if word.form == "there" and head.lemma == "be" and (subject := head.child("nsubj")):
        subject.relation, head.is_existential = "obj", True
    return True


def _continuation(word: Word, head: Word, lexicon: Lexicon) -> bool:
    """The rest of a fixed phrase that the lexicon lacks."""
    return True


_RULES: dict[str, Callable[[Word, Word, Lexicon], bool]] = {
    "case": _marker,
    "mark": _marker,
    "det": _determiner,
    "aux": _auxiliary,
    "advmod": _adverb,
    "cc": _conjunction,
    "prt": _particle,
    "expl": _expletive,
    "fixed": _continuation,
}


def subordinators(tree: Tree, lexicon: Lexicon) -> None:
    """The adverbs that work as prepositions: *when he left*, *a week ago*, *where he sat*."""
    for word in tree.words:
        if word.form in ("ago", "later", "earlier") and word.at:
            _postposition(word, tree.by_place[word.at - 1], lexicon)
        if word.relation != "advmod" or word.is_gone:
            continue
        head = word.head
        if word.tag == "WRB" and head.relation == "advcl" and not head.marker:
            head.marker, head.marker_words = word.form, word.words
            word.remove()
        elif word.tag == "WRB" and (clause := word.child("relcl", "advcl")) and head.pos == "v" and not clause.marker:
            word.yield_to(clause)
            clause.relation, clause.marker, clause.marker_words = "advcl", word.form, word.words
            word.remove()


def _postposition(word: Word, measure: Word, lexicon: Lexicon) -> None:
    if (
        measure.is_gone
        or measure.marker
        or not (lexicon.units.get(measure.lemma) or lexicon.word("period", measure.lemma))
    ):
        return
    if measure.head is word:
        word.yield_to(measure)
        measure.relation = "obl" if measure.relation == "advmod" else measure.relation
    measure.marker, measure.marker_words = word.form, word.words
    word.remove()
