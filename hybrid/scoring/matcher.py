"""The matcher: a cheap bound first, then an integer program for what the bound leaves open.

Effort is limited by counts of work, never by the clock, so that results repeat.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from hybrid.scoring.isomorphism import guess_isomorphism
from hybrid.scoring.problem import Constraint, Fact, Indices, Problem
from hybrid.scoring.program import solve_program

_SMALL_GRAPH = 40
_MOST_ROUNDS = 250
_ROUND_BUDGET = 200_000_000
"""Rounds times the cells and couples that each one visits."""
_PATIENCE = 8
_TOLERANCE = 1e-6


class Match(NamedTuple):
    pairs: dict[int, int]
    """From gold nodes to system nodes."""
    matched: int
    upper: int
    """No pairing matches more facts. It equals `matched` where the pairing is proven best."""


def match(
    gold: Collection[Fact], system: Collection[Fact], shape: tuple[int, int], constraint: Constraint | None = None
) -> Match:
    """The best pairing of `shape[0]` gold nodes with `shape[1]` system nodes. Neither side may repeat a fact."""
    if not gold or not system:
        return Match({}, 0, 0)
    if len(gold) == len(system) and set(gold) == set(system):
        return Match({node: node for node in range(min(shape))}, len(gold), len(gold))
    problem = Problem(gold, system, shape, constraint)
    twin = guess_isomorphism(problem) if min(shape) > _SMALL_GRAPH else None
    if twin is not None and problem.value(twin := problem.legal(twin)) == len(gold):
        cells, upper = twin, len(gold)
    else:
        cells, upper = _Relaxation(problem).refine()
    if constraint is not None and problem.value(cells) < upper:
        # The relaxation ignores the constraint, so most often the pairing is right and only the bound is too high.
        _, upper = solve_program(problem, cells, upper, fractional=True)
    if problem.value(cells) < upper:
        cells, upper = solve_program(problem, cells, upper)
    return Match(dict(divmod(cell, shape[1]) for cell in cells.tolist()), problem.value(cells), upper)


def _assign(problem: Problem, profit: NDArray[np.float64]) -> Indices:
    rows, columns = linear_sum_assignment(profit.reshape(problem.shape), maximize=True)
    return rows * problem.shape[1] + columns


class _Relaxation:
    """A Lagrangian bound. Each couple's credit is shared between its ends, which then pair independently.

    That leaves a linear assignment, whose value bounds the true one whatever the shares. They start at a half.
    Each round moves credit away from the ends that were chosen without their other end.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        # A cell can use only as many edges of one label as its poorer node has, so group the rivals by that node's.
        by_gold, by_system = problem.rivals()
        gold_is_poorer = np.bincount(by_gold)[by_gold] >= np.bincount(by_system)[by_system]
        groups = np.where(gold_is_poorer, 2 * by_gold, 2 * by_system + 1)
        self._order = groups.argsort(kind="stable")
        groups = groups[self._order]
        is_first = np.ones(len(groups), bool)
        is_first[1:] = groups[1:] != groups[:-1]
        self._starts = is_first.nonzero()[0]
        self._group = is_first.cumsum() - 1
        self._cell = problem.ends.ravel()[self._order]
        self._climbed_from: set[bytes] = set()

    def refine(self) -> tuple[Indices, int]:
        """The best pairing met, and the least bound."""
        problem, cell, starts, group = self._problem, self._cell, self._starts, self._group
        group_cell = cell[starts]
        other_end = self._order.argsort()[(self._order + len(cell) // 2) % max(len(cell), 1)]
        shares = np.full(len(cell), 0.5)
        best, lower, upper = cell[:0], 0, np.inf
        pace, stalled = 1.0, 0
        for _ in range(max(min(_MOST_ROUNDS, _ROUND_BUDGET // (problem.size + len(cell))), 1)):
            credit = np.maximum.reduceat(shares, starts)
            profit = problem.gains + np.bincount(group_cell, credit, problem.size).astype(float, copy=False)
            cells = _assign(problem, profit)
            bound = profit[cells].sum()
            chosen = problem.chosen(cells)[cell]
            whole = chosen & chosen[other_end]
            if problem.gains[cells].sum() + np.count_nonzero(whole) // 2 > lower:
                best, lower = self._better(cells, best, lower, bound)
            stalled = stalled + 1 if bound >= upper else 0
            upper = min(upper, bound)
            if upper + _TOLERANCE < lower + 1:
                break
            if stalled == _PATIENCE:
                best, lower = self._better(cells, best, lower, bound)
                pace, stalled = pace / 2, 0

            # Among rivals of equal credit, one whose other end was chosen too is the one in use.
            claim = shares + _TOLERANCE * whole
            used = chosen & (claim == np.maximum.reduceat(claim, starts)[group])
            use = used / np.maximum(np.add.reduceat(used, starts, dtype=float), 1)[group]
            excess = use - use[other_end]
            norm = excess @ excess / 2
            if norm < _TOLERANCE:
                break
            shares -= pace * (bound - lower) / norm * excess
            np.minimum(np.maximum(shares, 0, out=shares), 1, out=shares)
        return best, int(upper + _TOLERANCE)

    def _better(self, cells: Indices, best: Indices, lower: int, bound: float) -> tuple[Indices, int]:
        """Climb from a pairing, each node following its paired neighbours; return the result if it beats `best`."""
        if cells.tobytes() in self._climbed_from:
            return best, lower
        self._climbed_from.add(cells.tobytes())
        problem, reached = self._problem, -1
        while (value := problem.value(legal := problem.legal(cells))) > reached:
            reached = value
            if value > lower:
                best, lower = legal, value
            if value + 1 > bound + _TOLERANCE:
                break
            cells = _assign(problem, problem.support(legal) + 0.25 * problem.chosen(legal))
        return best, lower
