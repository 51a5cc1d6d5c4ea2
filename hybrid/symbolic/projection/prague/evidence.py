"""What PropBank and DM know that the tree does not: which dependents are arguments, and what adjuncts mean."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hybrid.graph import Graph
from hybrid.symbolic.projection.prague.tree import Item
from hybrid.syntax import Syntax

_DM_COMPLEMENTS = {"ARG2": "ARG1", "ARG3": "ARG2"}
"""DM counts from 1, and PropBank from 0."""


class Argument(NamedTuple):
    """A PropBank role, such as ARG1 or ARGM-TMP, with its first and last word."""

    role: str
    first: int
    last: int


class Proposition(NamedTuple):
    predicate: int
    arguments: Sequence[Argument]


class Evidence:
    def __init__(self, syntax: Syntax, dm: Graph | None, propositions: Iterable[Proposition]) -> None:
        self._arguments = dict(propositions)
        self._dm_roles: dict[tuple[int, int], str] = {}
        if dm is not None:
            word_at = {
                offset: index for index, word in enumerate(syntax.words) for offset in range(word.start, word.end)
            }
            words = {node.id: word_at.get(node.anchors[0][0], -1) for node in dm.nodes}
            self._dm_roles = {(words[edge.source], words[edge.target]): edge.label or "" for edge in dm.edges}

    def role(self, head: Item, item: Item) -> str:
        """PropBank's role or, where it lacks the predicate, that of a complement in DM. Empty if there is none."""
        if head.index not in self._arguments:
            return _DM_COMPLEMENTS.get(self._dm_roles.get((head.index, item.index), ""), "")
        roles = (role for role, first, last in self._arguments[head.index] if first <= item.index <= last)
        return next(roles, "").removeprefix("R-").removeprefix("C-")

    def allows_controller(self, verb: Item, item: Item) -> bool:
        """Whether a word may be the understood subject of an adverbial clause."""
        return verb.index not in self._arguments or self.role(verb, item) in ("ARG0", "ARG1")
