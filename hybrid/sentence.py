"""What goes into the parser, and what comes out."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from hybrid.errors import LimitError, Place, UsageError
from hybrid.graph import Graph
from hybrid.limits import MOST_TOKENS, check_size
from hybrid.resolve.derivation import Derivation
from hybrid.syntax import Syntax
from hybrid.tokens import Token, tokenize

if TYPE_CHECKING:
    from hybrid.drs.structure import Drs

MODES = ("auto", "neural", "symbolic", "hybrid")
ERG_RELEASES = ("2025", "1214")


class Sentence(NamedTuple):
    """A sentence to parse, with the id for its graph and its place for an error."""

    text: str
    id: str | None = None
    place: Place | None = None
    syntax: Syntax | None = None
    """The user's words and tree, in place of the model's."""
    drs: object = None
    """The user's DRS, in place of the builder's."""
    offset: int | None = None
    """Where it starts in its document."""

    def tokens(self) -> list[Token]:
        """The user's words, or else the tokeniser's. A sentence past the limits is refused."""
        if not isinstance(self.text, str):
            raise UsageError(f"a sentence must be a string, not {type(self.text).__name__}")
        check_size(self.text)
        tokens = self.syntax.tokens() if self.syntax else tokenize(self.text, most=MOST_TOKENS + 1)
        if len(tokens) > MOST_TOKENS:
            raise LimitError(f"the sentence has more than {MOST_TOKENS:,} tokens; split it")
        if self.syntax and self.syntax.text != self.text:
            raise UsageError("the syntax belongs to another text")
        return tokens


class Request(NamedTuple):
    frameworks: tuple[str, ...]
    mode: str = "auto"
    syntax: bool = False
    """Whether to return the companion parse."""
    derivations: bool = False
    """Whether to return the machine's actions."""
    drs: bool = False
    """Whether to return the DRS."""
    erg: str = "2025"
    """The release of the English Resource Grammar whose labels an EDS gets."""
    wiki: bool = True
    """Whether an AMR's names keep their `:wiki`."""


class Parse(NamedTuple):
    """All that was asked about one sentence."""

    sentence: Sentence
    graphs: Mapping[str, Graph]
    """By framework, in the order of the request."""
    syntax: Syntax | None = None
    derivations: Mapping[str, Derivation] | None = None
    """Of the graphs that the network made."""
    drs: Drs | None = None
    doubts: Mapping[str, float] | None = None
    """For each graph that the network made, how many wrong links it expects for each word."""
