"""A short cut for graphs that differ only in the order of their nodes, whose symmetries can mislead the bound."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from hybrid.scoring.problem import Indices, Problem

_MOST_ROUNDS = 5000
_ODD = np.uint64(0x9E3779B97F4A7C15)


def guess_isomorphism(problem: Problem) -> Indices | None:
    """Pair the nodes by colour refinement, singling out one pair whenever a colour stays shared. Never backtracks."""
    size = problem.shape[0]
    if size != problem.shape[1] or not np.array_equal(np.sort(problem.gold[0]), np.sort(problem.system[0])):
        return None
    keys, sources, targets = np.hstack((problem.gold, problem.system + np.array([[0], [size], [size]])))
    outward = _mix(keys.astype(np.uint64))
    inward = _mix(outward)
    colours, known = np.zeros(2 * size, np.uint64), 0
    for _ in range(_MOST_ROUNDS):
        refined = _mix(colours)
        np.add.at(refined, sources, _mix(colours[targets] + outward))
        np.add.at(refined, targets, _mix(colours[sources] + inward))
        colours = refined
        gold, system = colours[:size].argsort(), colours[size:].argsort()
        if not np.array_equal(colours[gold], colours[size + system]):
            return None
        (shared,) = (colours[gold[1:]] == colours[gold[:-1]]).nonzero()
        if not len(shared):
            return gold * size + system
        if size - len(shared) == known:
            colours[[gold[shared[0]], size + system[shared[0]]]] += _ODD
        known = size - len(shared)
    return None


def _mix(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    for _ in range(2):
        values = (values + _ODD) * _ODD
        values ^= values >> np.uint64(29)
    return values
