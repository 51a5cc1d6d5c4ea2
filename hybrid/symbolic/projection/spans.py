"""The stretches of words that a node of EDS or DM may cover, each with a name that a table can give."""

from __future__ import annotations

from collections.abc import Callable

from hybrid.resolve.fragments import Span
from hybrid.symbolic.projection.skeleton import Skeleton
from hybrid.syntax import NO_HEAD

_OUTSIDE_MARKED = frozenset({"punct", "cc", "cc:preconj", "cop", "aux", "nsubj", "discourse", "advcl", "obl", "expl"})
_OUTSIDE_PHRASE = _OUTSIDE_MARKED | {"case", "mark"}
_OUTSIDE_BARE = _OUTSIDE_PHRASE | {"det", "det:predet", "nmod:poss"}
_OUTSIDE_COMPOUND = _OUTSIDE_BARE | {"amod", "nummod", "advmod"}
_OUTSIDE_CLOSE = frozenset({"punct", "conj", "appos", "parataxis", "advcl", "case", "list"})


class Phrases:
    """Where each word's phrase starts and ends, without the punctuation around it."""

    def __init__(self, skeleton: Skeleton) -> None:
        self._skeleton = skeleton
        self.lefts, self.rights = list(range(len(skeleton.heads))), list(range(len(skeleton.heads)))
        self.heads = [word if head == NO_HEAD else head for word, head in enumerate(skeleton.heads)]
        for word in reversed(list(skeleton.syntax.top_down())):
            if skeleton.relations[word] != "punct":
                head = self.heads[word]
                self.lefts[head] = min(self.lefts[head], self.lefts[word])
                self.rights[head] = max(self.rights[head], self.rights[word])

    def left(self, word: int, outside: frozenset[str]) -> int:
        """The start of a phrase, inside its last dependent of certain relations."""
        start = word
        for child in reversed(self._skeleton.children[word]):
            if child < word and (relation := self._skeleton.relations[child]) != "punct":
                if relation in outside:
                    break
                start = self.lefts[child]
        return start

    def right(self, word: int) -> int:
        """The end of a phrase, before its conjuncts and the like."""
        end = word
        for child in self._skeleton.children[word]:
            if child > word and (relation := self._skeleton.relations[child]) != "punct":
                if relation in _OUTSIDE_CLOSE:
                    break
                end = self.rights[child]
        return end

    def glued(self, word: int, step: int) -> int:
        """The end of a hyphenated word."""
        tokens = self._skeleton.tokens
        while 0 <= word + step < len(tokens):
            first, second = tokens[min(word, word + step)], tokens[max(word, word + step)]
            if first.end != second.start or not {first.form, second.form} & {"-", "/"}:
                break
            word += step
        return word

    def span(self, word: int, first: str, last: str) -> Span:
        start, end = min(FIRSTS[first](self, word), word), max(LASTS[last](self, word), word)
        return max(start, 0), min(end, len(self.heads) - 1)


FIRSTS: dict[str, Callable[[Phrases, int], int]] = {
    "word": lambda phrases, word: word,
    "hyphenated": lambda phrases, word: phrases.glued(word, -1),
    "phrase": lambda phrases, word: phrases.left(word, _OUTSIDE_PHRASE),
    "bare": lambda phrases, word: phrases.left(word, _OUTSIDE_BARE),
    "compound": lambda phrases, word: phrases.left(word, _OUTSIDE_COMPOUND),
    "marked": lambda phrases, word: phrases.left(word, _OUTSIDE_MARKED),
    "all": lambda phrases, word: phrases.lefts[word],
    "head.phrase": lambda phrases, word: phrases.left(phrases.heads[word], _OUTSIDE_PHRASE),
    "head.all": lambda phrases, word: phrases.lefts[phrases.heads[word]],
    "head": lambda phrases, word: phrases.heads[word],
    "previous": lambda phrases, word: word - 1,
    "previous2": lambda phrases, word: word - 2,
}
LASTS: dict[str, Callable[[Phrases, int], int]] = {
    "word": lambda phrases, word: word,
    "hyphenated": lambda phrases, word: phrases.glued(word, 1),
    "phrase": lambda phrases, word: phrases.right(word),
    "all": lambda phrases, word: phrases.rights[word],
    "head": lambda phrases, word: phrases.heads[word],
    "head.phrase": lambda phrases, word: phrases.right(phrases.heads[word]),
    "head.all": lambda phrases, word: phrases.rights[phrases.heads[word]],
    "next": lambda phrases, word: word + 1,
}
