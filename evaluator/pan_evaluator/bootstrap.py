"""Resampling, and the intervals and tests that follow from it (Efron and Tibshirani 1993)."""

from collections.abc import Iterator, Sequence

import numpy as np

from pan_evaluator.arrays import Floats

RESAMPLES = 1000
SEED = 0
_ROWS_AT_ONCE = 40  # Bounds memory. It divides RESAMPLES.

Interval = tuple[float, float]


def resampled_weights(sizes: Sequence[int]) -> Iterator[list[Floats]]:
    """Batches of weights, one matrix for each group: how often a resample of that group draws each of its problems.

    The seed is fixed, so every run on one truth meets the same resamples. That is what pairs the tests.
    """
    random = np.random.default_rng(SEED)
    for _ in range(RESAMPLES // _ROWS_AT_ONCE):
        draws = [random.integers(size, size=(_ROWS_AT_ONCE, size)) for size in sizes]
        yield [np.array([np.bincount(row, minlength=len(row)) for row in rows], dtype=float) for rows in draws]


def interval(replicates: Floats) -> Interval | None:
    """The central 95% of the replicates in which the measure is defined."""
    defined = replicates[~np.isnan(replicates)]
    if not len(defined):
        return None
    low, high = np.quantile(defined, [0.025, 0.975])
    return float(low), float(high)


def p_value(differences: Floats) -> float | None:
    """Two-sided: twice the share of paired replicates in which the difference vanishes or changes sign."""
    defined = differences[~np.isnan(differences)]
    if not len(defined):
        return None
    against = min(np.count_nonzero(defined <= 0), np.count_nonzero(defined >= 0))
    return min(1.0, float(2 * (against + 1) / (len(defined) + 1)))
