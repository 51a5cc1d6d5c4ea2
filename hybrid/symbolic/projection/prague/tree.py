"""A dependency tree that the rules may rearrange, and the facts about words that they go by."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from hybrid.graph import Anchor
from hybrid.symbolic.lexicon import shipped_lexicon
from hybrid.symbolic.tables import CACHED_KEYS, shipped_table
from hybrid.syntax import NO_HEAD, Syntax

SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass", "nsubj:outer", "csubj:outer")
_FUNCTORS = shipped_table("functors")
_YEAR = re.compile(r"(1[5-9]|20)\d\ds?")


@lru_cache(maxsize=CACHED_KEYS)
def listed(kind: str, *words: str) -> str | None:
    """The value in `functors.tsv` for the first of the words that has one."""
    return next(filter(None, (_FUNCTORS.get(f"{kind} {word}") for word in words)), None)


@dataclass(eq=False, slots=True)
class Item:
    """A word. One that coordinates or apposes has `members`, and stands in the tree where they stood."""

    index: int
    form: str
    lemma: str
    upos: str
    xpos: str
    relation: str
    anchor: Anchor
    head: Item | None = field(default=None, repr=False)
    children: list[Item] = field(default_factory=list, repr=False)
    borrowed: list[tuple[str, Item]] = field(default_factory=list, repr=False)
    """Dependents that hang elsewhere, each with its relation to this word: shared ones, and controllers."""
    raised: list[Item] = field(default_factory=list, repr=False)
    """Children that are arguments only of a verb below."""
    members: list[Item] = field(default_factory=list, repr=False)
    marker: str = ""
    """Its preposition or subordinator."""
    functor: str = ""
    """Set where the construction settles it."""
    is_passive: bool = False

    def having(self, *relations: str) -> list[Item]:
        return [child for child in self.children if child.relation in relations] if self.children else []

    def dependents(self) -> list[tuple[str, Item]]:
        return [*((child.relation, child) for child in self.children), *self.borrowed]

    def filling(self, *relations: str) -> list[Item]:
        """Like `having`, but with the borrowed dependents."""
        return [item for relation, item in self.dependents() if relation in relations]

    def leaves(self) -> list[Item]:
        """The words that it stands for: the effective ones, in Prague's terms."""
        leaves, pending = [], [self]
        while pending:
            item = pending.pop()
            pending += reversed(item.members)
            leaves += [] if item.members else [item]
        return leaves

    def subtree(self) -> list[Item]:
        """It and all below it, each after its head."""
        items = [self]
        for item in items:
            items += item.members + item.children
        return items

    def detach(self) -> None:
        if self.head is not None:
            self.head.children.remove(self)
        self.head = None

    def attach(self, head: Item, relation: str | None = None) -> None:
        self.detach()
        self.head, self.relation = head, relation or self.relation
        head.children.append(self)
        head.children.sort(key=lambda child: child.index)

    def replace(self, old: Item, moved: list[Item]) -> None:
        """Take the place of a word, which leaves the tree, and take over some of its dependents."""
        if old.head is not None:
            self.attach(old.head, old.relation)
        old.detach()
        for child in moved.copy():
            if child is not self:
                child.attach(self)

    @property
    def is_verb(self) -> bool:
        return self.xpos.startswith(("VB", "MD"))

    @property
    def noun_class(self) -> str:
        lemma, lexicon = self.lemma.lower(), shipped_lexicon()
        is_date = self.upos == "PROPN" and (
            lexicon.word("month", self.form.rstrip(".")) or lexicon.word("weekday", lemma)
        )
        if is_date or _YEAR.fullmatch(self.form):
            return "time"
        return listed("class", self.form, lemma) or lexicon.noun_class(lemma)


class Tree:
    """A sentence's words, in order, under a root that is no word."""

    def __init__(self, syntax: Syntax) -> None:
        self.root = Item(NO_HEAD, "", "", "", "", "", (0, 0))
        self.words = [
            Item(index, word.form.lower(), word.lemma, word.upos, word.xpos, word.relation, (word.start, word.end))
            for index, word in enumerate(syntax.words)
        ]
        for item, word in zip(self.words, syntax.words, strict=True):
            item.head = self.root if word.head == NO_HEAD else self.words[word.head]
            item.head.children.append(item)

    def bottom_up(self) -> Iterator[Item]:
        """The words that are in the tree, each before its head. Those that leave it meanwhile are skipped."""
        return (item for item in reversed(self.root.subtree()[1:]) if item.head is not None)

    def before(self, item: Item) -> Item:
        """The word before a phrase, or its first if that is a punctuation mark. The root precedes all."""
        first = min(below.index for below in item.subtree())
        return self.words[first] if self.words[first].upos == "PUNCT" else self.words[first - 1] if first else self.root
