"""What the DM rules need of one sentence of Redwoods."""

from __future__ import annotations

from typing import NamedTuple

from hybrid.graph import Anchor, Graph


class TaggedToken(NamedTuple):
    start: int
    end: int
    tag: str


class Analysis(NamedTuple):
    eds: Graph
    """Its nodes are numbered from 0."""
    tokens: list[TaggedToken]
    entries: list[Anchor]
    """The extent of each lexical entry, which may have several tokens."""
    signatures: list[dict[str, str]]
    """For each node, the sort of the variable in each of its roles in the MRS, such as `{"ARG0": "e", "ARG1": "x"}`."""
