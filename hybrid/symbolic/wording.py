"""The words of a DRS's text, indexed so that a rule can ask about them for each referent of a long text."""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import pairwise

_WORD = re.compile(r"\w+")


class Wording:
    __slots__ = ("_alphabetical", "_first_places", "_found", "_offsets", "_pairs", "lower", "words")

    def __init__(self, text: str) -> None:
        self.lower = text.replace("İ", "i").lower()
        """Of the same length as the text, which İ alone would change."""
        self.words: list[str] = _WORD.findall(self.lower.replace("no one", "nobody"))
        self._first_places = dict(zip(reversed(self.words), range(len(self.words) - 1, -1, -1), strict=True))
        self._alphabetical: list[tuple[str, int]] = []
        self._pairs: set[tuple[str, str]] = set()
        self._offsets: dict[str, int] = {}
        self._found: dict[str, int | None] = {}

    def said(self, *words: str) -> str | None:
        """The first of these words that the text has."""
        found = self._first_places.keys() & words
        return min(found, key=self._first_places.__getitem__) if found else None

    def has_pair(self, first: str, second: str) -> bool:
        if first not in self._first_places or second not in self._first_places:
            return False
        self._pairs = self._pairs or set(pairwise(self.words))
        return (first, second) in self._pairs

    def only_place(self, prefix: str) -> int | None:
        """Where the word stands that starts in this way, unless there are several."""
        ordered = self._alphabetical = self._alphabetical or sorted(
            zip(self.words, range(len(self.words)), strict=True)
        )
        index = bisect_left(ordered, (prefix,))
        places = [at for word, at in ordered[index : index + 2] if word.startswith(prefix)]
        return places[0] if len(places) == 1 else None

    def find(self, phrase: str) -> int | None:
        """The offset of a lower-case phrase's first occurrence that is not inside a word."""
        if phrase not in self._found:
            self._found[phrase] = self._search(phrase)
        return self._found[phrase]

    def _search(self, phrase: str) -> int | None:
        text, start = self.lower, 0
        self._offsets = self._offsets or {word[0]: word.start() for word in reversed(list(_WORD.finditer(text)))}
        for word in _WORD.finditer(phrase):  # the phrase cannot come before any of its words does
            start = max(start, self._offsets.get(word[0], len(text) + len(phrase)) - word.start())
        while (at := text.find(phrase, start)) >= 0:
            end = at + len(phrase)
            if not _WORD.search(text[max(at - 1, 0) : at] + text[end : end + 1]):
                return at
            start = at + 1
        return None
