"""The parts of a graph: disjoint sets of nodes, and what a node leads to."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Partition(Generic[T]):
    """Union-find; an item never seen is in a set of its own."""

    def __init__(self, pairs: Iterable[tuple[T, T]] = ()) -> None:
        self._parent: dict[T, T] = {}
        for first, second in pairs:
            self.join(first, second)

    def find(self, item: T) -> T:
        parent = self._parent
        root = item
        while root in parent:
            root = parent[root]
        while item != root:
            parent[item], item = root, parent[item]
        return root

    def join(self, first: T, second: T) -> bool:
        """Merge two sets under the first one's representative; False if they were one already."""
        first, second = self.find(first), self.find(second)
        if first != second:
            self._parent[second] = first
        return first != second


def reachable(starts: Iterable[T], neighbours: Mapping[T, Sequence[T]]) -> dict[T, None]:
    """The starts and all that they lead to, depth first, as an ordered set.

    >>> list(reachable([0], {0: [1, 3], 1: [2, 0], 4: [0]}))
    [0, 1, 2, 3]
    """
    found: dict[T, None] = {}
    pending = list(starts)[::-1]
    while pending:
        if (item := pending.pop()) not in found:
            found[item] = None
            pending += reversed(neighbours.get(item, ()))
    return found
