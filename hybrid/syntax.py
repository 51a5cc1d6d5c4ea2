"""The companion parse: words with their tags and lemmas, the Universal Dependencies tree, and names."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hybrid.errors import UsageError
from hybrid.tokens import Token

NO_HEAD = -1


class Lexeme(NamedTuple):
    """A syntactic word. `form` is the text from `start` to `end`, with its quotes and accents normalised."""

    form: str
    start: int
    end: int
    lemma: str
    upos: str
    xpos: str
    head: int
    """An index into the sentence's words, or `NO_HEAD` for the root."""
    relation: str


class Entity(NamedTuple):
    """A name, from its `first` word to its `last`."""

    first: int
    last: int
    kind: str
    """person, place, organization or other."""
    type: str = ""
    """Its type in AMR, such as `city`, where that is known."""


class Syntax(NamedTuple):
    text: str
    words: tuple[Lexeme, ...]
    entities: tuple[Entity, ...] = ()
    id: str | None = None

    def tokens(self) -> list[Token]:
        """The words as the network takes them. Of words that share their text, as in *del*, it takes the first."""
        tokens: list[Token] = []
        for number, word in enumerate(self.words, 1):
            if not (word.form and 0 <= word.start < word.end <= len(self.text)):
                raise UsageError(f"word {number} has no form, or no place in the text")
            if not tokens or tokens[-1].end <= word.start:
                tokens.append(Token(*word[:3]))
        heads = range(NO_HEAD, len(self.words))
        if any(word.head not in heads for word in self.words) or len(list(self.top_down())) < len(self.words):
            raise UsageError("the words' heads do not form a tree")
        return tokens

    def children(self) -> list[list[int]]:
        """Each word's dependents, in order. The last list, at index `NO_HEAD`, holds the root."""
        children: list[list[int]] = [[] for _ in range(len(self.words) + 1)]
        for index, word in enumerate(self.words):
            children[word.head].append(index)
        return children

    def top_down(self) -> Iterator[int]:
        """The words that hang from the root, each after its head."""
        children = self.children()
        queue = children[NO_HEAD].copy()
        for index in queue:
            yield index
            queue += children[index]
