"""Coordination and parataxis: a group takes the place of its first member, with what the members share."""

from __future__ import annotations

from hybrid.drs.builder.tree import SUBJECTS, Tree, Word, place
from hybrid.symbolic.lexicon import Lexicon

_MARKS = (".", "?", "!", ":", ";", ",")
_SHARED_AFTER = ("obj", "obl", "nmod", "advcl", "relcl", "acl", "parataxis")
_STACKED = ("amod", "relcl")
_MOST_CHANGES = 3
"""How often a list may change its conjunction. Each change is a level of nesting."""


def coordinate(tree: Tree, lexicon: Lexicon) -> None:
    words = tree.words
    for word in words:
        if word.relation in ("advmod", "cc") and not word.children and lexicon.word("conjunction", word.form):
            _connective(tree, word)
    for word in words:
        if word.is_gone:
            continue
        if word.children and (later := word.all("conj")):
            if word.relation in _STACKED and all(_is_plain_conjunct(member) for member in later):
                for member in later:
                    word.head.adopt(member, word.relation)
            else:
                word = _conjoin(tree, word, sorted(later, key=place), lexicon)
        if word.children and (later := word.all("parataxis")):
            word = _juxtapose(tree, word, later, lexicon)
        if word.relation == "root" or word.is_quote:
            _open(tree, word, lexicon)


def _is_plain_conjunct(member: Word) -> bool:
    """In *a weak and poor state*, or with two relative clauses, each simply modifies the noun."""
    is_whole = member.head.relation == "amod" or member.child(*SUBJECTS) is not None
    return is_whole and (not member.conjunction or member.conjunction.form == "and")


def _connective(tree: Tree, adverb: Word) -> None:
    """*However* joins clauses as *but* does. *So* and *yet* do only at the start of one."""
    clause = adverb.head
    opens = tree.form(adverb.at - 1) in ("", '"', "and", "-", *_MARKS) and adverb.at + 1 != clause.at
    if (clause.relation in ("root", "conj", "parataxis") or clause.is_quote) and (
        opens or adverb.form not in ("so", "yet")
    ):
        clause.conjunction = adverb
        adverb.remove()


def _group(tree: Tree, first: Word, lemma: str, at: int | None) -> Word:
    group = tree.add(first, "", lemma, "r", () if at is None else (at,))
    group.is_group, group.tag = True, first.tag
    first.yield_to(group)
    first.hand_marker(group)
    first.relation = "member"
    return group


def _conjoin(tree: Tree, first: Word, later: list[Word], lexicon: Lexicon) -> Word:
    """A conjunct without a conjunction has that of the next one that has any: *a, b or c*."""
    joiners: list[Word | None] = []
    for member in reversed(later):
        joiners.append(member.conjunction or (joiners[-1] if joiners else None))
    group, changes = None, 0
    for member, joiner in zip(later, reversed(joiners), strict=True):
        lemma = joiner.form if joiner and lexicon.word("joiner", joiner.form) else "and"
        if group is None or (lemma != group.lemma and changes < _MOST_CHANGES):
            group = _group(tree, group or first, lemma, joiner.at if joiner else None)
            changes += 1
        group.adopt(member, "member")
        if member.marker and (member.marker == group.marker or not member.is_clause):
            member.marker = ""
    assert group is not None
    _share(group, first, later)
    return group


def _share(group: Word, first: Word, later: list[Word]) -> None:
    """UD hangs what all the conjuncts share on the first."""
    bare = [member for member in later if not member.child(*SUBJECTS) and not member.is_existential]
    for child in first.children.copy():
        if child.relation in SUBJECTS:
            is_shared = bool(bare) and (bare[0] is later[0] or not bare[0].is_clause)
        elif child.at > later[-1].at:
            is_shared = child.relation in _SHARED_AFTER
        else:
            is_shared = child.relation in ("parataxis", "discourse") or (child.relation == "advcl" and bool(bare))
        if is_shared:
            group.adopt(child)
    if len(bare) == len(later) and all(not member.auxiliaries and member.tag == first.tag for member in later):
        for member in later:
            member.is_passive = first.is_passive and not member.child("obj")
        if group.lemma in ("and", "or", "nor"):
            group.auxiliaries, first.auxiliaries = first.auxiliaries, ()


def _juxtapose(tree: Tree, first: Word, others: list[Word], lexicon: Lexicon) -> Word:
    """The word or the strongest mark between the first two clauses stands for their conjunction."""
    members = sorted([first, *others], key=place)
    joiner = members[1].conjunction
    if joiner and lexicon.word("joiner", joiner.form):
        group = _group(tree, first, joiner.form, joiner.at)
    else:
        start = members[0].at
        between = tree.forms[start : members[1].at]
        group = _group(tree, first, "and", next((start + between.index(m) for m in _MARKS if m in between), None))
    for member in others:
        group.adopt(member, "member")
    group.children.sort(key=place)
    return group


def _open(tree: Tree, clause: Word, lexicon: Lexicon) -> None:
    """A conjunction that opens a sentence makes a group of one."""
    if clause.conjunction and lexicon.word("conjunction", clause.conjunction.form):
        _group(tree, clause, clause.conjunction.form, clause.conjunction.at)
    elif clause.marker and clause.is_clause and lexicon.word("conjunction", clause.marker):
        _group(tree, clause, clause.marker, clause.marker_words[0]).marker = ""
