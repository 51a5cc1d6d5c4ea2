"""The pairing problem as an integer program, solved by HiGHS."""

from __future__ import annotations

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from hybrid.scoring.problem import Indices, Problem

_MOST_VARIABLES = 12_000
_BRANCH_BUDGET = 200_000
"""Branch-and-bound nodes times variables."""
_MOST_CUT_ROUNDS = 20
_TOLERANCE = 1e-4


def solve_program(problem: Problem, best: Indices, upper: int, *, fractional: bool = False) -> tuple[Indices, int]:
    """Improve on a pairing and its bound, as far as the limits allow.

    There is a binary variable for each cell that can gain anything, and a continuous one for each couple. The
    problem's constraint is added only where a solution breaks it. If cells may be `fractional`, the answer comes
    several times sooner, but its bound may be loose.
    """
    cells = np.union1d(problem.gains.nonzero()[0], problem.ends)
    couples = problem.ends.shape[1]
    variables = len(cells) + couples
    if variables > _MOST_VARIABLES:
        return best, upper

    def at_most(limit: int, rows: Indices, columns: Indices, values: Indices | None = None) -> LinearConstraint:
        entries = np.ones(len(rows)) if values is None else values.astype(float)
        return LinearConstraint(coo_array((entries, (rows, columns)), shape=(rows.max() + 1, variables)), ub=limit)

    rules = [at_most(1, nodes, np.arange(len(cells))) for nodes in np.divmod(cells, problem.shape[1])]
    for rivals in problem.rivals() if couples else ():
        # Of the couples that are rivals in a cell at most one counts, and none unless the cell is chosen.
        _, first, row = np.unique(rivals, return_index=True, return_inverse=True)
        columns = np.r_[len(cells) + np.tile(np.arange(couples), 2), cells.searchsorted(problem.ends.ravel()[first])]
        rules.append(at_most(0, np.r_[row, np.arange(len(first))], columns, np.repeat([1, -1], [len(row), len(first)])))

    for _ in range(_MOST_CUT_ROUNDS):
        result = milp(
            -np.r_[problem.gains[cells], np.ones(couples)],
            constraints=rules,
            integrality=np.repeat([int(not fractional), 0], [len(cells), couples]),
            bounds=Bounds(0, 1),
            options={"node_limit": _BRANCH_BUDGET // variables, "mip_rel_gap": 0, "presolve": not fractional},
        )
        if result.x is None or (fractional and not result.success):
            break
        upper = min(upper, int(_TOLERANCE - (result.fun if fractional else result.mip_dual_bound)))
        solution = cells[result.x[: len(cells)] > 0.5]
        best = max(best, problem.legal(solution), key=problem.value)
        if problem.constraint is None or problem.value(best) >= upper:
            break
        broken = solution[problem.constraint.clash(solution, solution).any(axis=1)]
        if not len(broken):
            break
        # A cell excludes all its clashing cells; those of one gold node also exclude each other.
        culprit, other = problem.constraint.clash(broken, cells).nonzero()
        _, first, row = np.unique(
            culprit * problem.shape[0] + cells[other] // problem.shape[1], return_index=True, return_inverse=True
        )
        rules.append(
            at_most(1, np.r_[row, np.arange(len(first))], np.r_[other, cells.searchsorted(broken)[culprit[first]]])
        )
    return best, upper
