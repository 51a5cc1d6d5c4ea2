"""The search behind Smatch and MRP: pair two graphs' nodes, one to one, so that the most facts agree."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hybrid.errors import LimitError

MOST_NODES = 5000
_MOST_ALIKE = 15_000_000
"""Pairs of a gold and a system fact with one key. So many take some two gigabytes."""

Indices = NDArray[np.intp]
Fact = tuple[Hashable, int, int]
"""A key and the two nodes that it relates. A fact about one node names it twice."""


class Constraint(NamedTuple):
    """Limits on a pairing. A *cell* is a gold node with a system node, numbered `gold * system_nodes + system`."""

    allowed: NDArray[np.bool_]
    """[gold, system]"""
    clash: Callable[[Indices, Indices], NDArray[np.bool_]]
    """[cell, cell]: which cells of one list cannot be chosen along with which of another. It is symmetric."""


class Problem:
    """What each cell gains alone, and the *couples*: a gold and a system edge that agree if both their ends pair."""

    def __init__(
        self,
        gold: Collection[Fact],
        system: Collection[Fact],
        shape: tuple[int, int],
        constraint: Constraint | None = None,
    ) -> None:
        if max(shape) > MOST_NODES:
            raise LimitError(f"a graph has {max(shape):,} nodes; the limit for scoring is {MOST_NODES:,}")
        self.shape, self.constraint = shape, constraint
        self.size = shape[0] * shape[1]
        keys: dict[Hashable, int] = {}
        # Rows of key, source and target. A key is odd where the fact relates two different nodes.
        self.gold, self.system = (
            np.array([(2 * keys.setdefault(key, len(keys)) + (a != b), a, b) for key, a, b in facts], np.intp)
            .reshape(-1, 3)
            .T
            for facts in (gold, system)
        )
        if np.bincount(self.gold[0], minlength=2 * len(keys))[self.system[0]].sum() > _MOST_ALIKE:
            raise LimitError(
                f"the graphs have over {_MOST_ALIKE:,} pairs of like labels, which is the limit for scoring"
            )
        golds, systems = (self.gold[0][:, None] == self.system[0]).nonzero()
        ends = self.gold[1:, golds] * shape[1] + self.system[1:, systems]
        if constraint is not None:
            possible = constraint.allowed.ravel()[ends].all(axis=0)
            golds, systems, ends = golds[possible], systems[possible], ends[:, possible]
        is_edge = ends[0] != ends[1]
        self.gains = np.bincount(ends[0, ~is_edge], minlength=self.size)
        self.ends: Indices = ends[:, is_edge]
        """[source or target, couple]: the cell at each end."""
        self.gold_edges, self.system_edges = golds[is_edge], systems[is_edge]

    def chosen(self, cells: Indices) -> NDArray[np.bool_]:
        mask = np.zeros(self.size, bool)
        mask[cells] = True
        return mask

    def value(self, cells: Indices) -> int:
        """How many facts agree under a pairing."""
        source, target = self.chosen(cells)[self.ends]
        return int(self.gains[cells].sum() + np.count_nonzero(source & target))

    def support(self, cells: Indices) -> Indices:
        """What each cell would gain, given the others of a pairing."""
        return self.gains + np.bincount(self.ends[self.chosen(cells)[self.ends][::-1]], minlength=self.size)

    def rivals(self) -> tuple[Indices, Indices]:
        """Two numberings of the couples' ends, flattened. Ends with one number share a cell and exclude each other.

        In the first they share the gold edge, and in the second the system edge.
        """
        side = np.arange(2)[:, None]
        by_gold = (2 * self.gold_edges + side) * self.shape[1] + self.ends % self.shape[1]
        by_system = (2 * self.system_edges + side) * self.shape[0] + self.ends // self.shape[1]
        return by_gold.ravel(), by_system.ravel()

    def legal(self, cells: Indices) -> Indices:
        """A pairing without the cells that gain nothing or break the constraint."""
        if self.constraint is None:
            return cells
        support = self.support(cells)
        cells = cells[support[cells] > 0]
        clashes, support = self.constraint.clash(cells, cells), support[cells]
        counts, kept = clashes.sum(axis=1), np.ones(len(cells), bool)
        while len(cells) and counts[worst := (counts / support).argmax()] > 0:
            counts -= clashes[worst]
            counts[worst], kept[worst] = 0, False
        return cells[kept]
