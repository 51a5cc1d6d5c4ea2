"""Resampling the items of a score."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

_RESAMPLES = 1000
_RESAMPLES_AT_ONCE = 50


def random_draws(limit: int, size: int, seed: int) -> Iterator[NDArray[np.int64]]:
    """Rows of `size` random numbers below `limit`, a few rows at a time to keep memory small."""
    random = np.random.default_rng(seed)
    return (random.integers(limit, size=(_RESAMPLES_AT_ONCE, size)) for _ in range(_RESAMPLES // _RESAMPLES_AT_ONCE))


def f1_of(totals: NDArray[np.int64]) -> NDArray[np.float64]:
    """For rows of gold, system and matched counts."""
    return np.asarray(2 * totals[..., 2] / np.maximum(totals[..., 0] + totals[..., 1], 1))


def percentile_interval(values: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.quantile(values, (0.025, 0.975))
    return float(low), float(high)
