"""A paired test between two systems."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hybrid.errors import UsageError
from hybrid.scoring.bootstrap import f1_of, percentile_interval, random_draws
from hybrid.scoring.totals import Score


class Comparison(NamedTuple):
    difference: float
    """The first system's F1 less the second's."""
    interval: tuple[float, float]
    """Its 95% paired bootstrap interval."""
    p_value: float
    """Two-sided, by approximate randomisation: each item's two results swap places at random."""

    def __str__(self) -> str:
        low, high = self.interval
        interval = f"95% interval {100 * low:+.2f} to {100 * high:+.2f}"
        return f"Difference in F1: {100 * self.difference:+.2f} ({interval}), p = {self.p_value:.3f}"


def compare(first: Score, second: Score) -> Comparison:
    """Test whether two systems differ, from their scores against the same gold graphs."""
    if not (isinstance(first, Score) and isinstance(second, Score)):
        raise UsageError("a paired test needs two results of hybrid.score")
    if first.metric != second.metric or [item.gold for item in first.items] != [item.gold for item in second.items]:
        raise UsageError("a paired test needs two scores by the same metric against the same gold graphs")
    ours, theirs = (np.array([item.counts[:3] for item in score.items]) for score in (first, second))
    moved = np.concatenate([swaps @ (theirs - ours) for swaps in random_draws(2, len(ours), first.seed)])
    by_chance = f1_of(ours.sum(axis=0) + moved) - f1_of(theirs.sum(axis=0) - moved)
    difference = first.f1 - second.f1
    as_large = np.count_nonzero(np.abs(by_chance) >= abs(difference) - 1e-12)
    interval = percentile_interval(first.resampled_f1() - replace(second, seed=first.seed).resampled_f1())
    return Comparison(difference, interval, float((as_large + 1) / (len(by_chance) + 1)))
