"""What every measure shares.

A measure is written once, over a matrix of weights with one row for each sample and one column for each problem.
A row of ones gives the plain score. A row of resampling counts gives a bootstrap replicate, so intervals need no loop.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from pan_evaluator.arrays import Bools, Floats

NON_ANSWER = 0.5


class Measure:
    """Decorates a weighted definition so that `measure(truth, scores)` gives one number, NaN where undefined."""

    def __init__(self, weighted: Callable[[Bools, Floats, Floats], Floats]) -> None:
        self.weighted = weighted
        self.__doc__ = weighted.__doc__

    def __call__(self, truth: ArrayLike, scores: ArrayLike) -> float:
        same = np.asarray(truth, dtype=bool)
        return float(self.weighted(same, np.asarray(scores, dtype=float), np.ones((1, len(same))))[0])


def ratio(part: Floats, whole: Floats, *, empty: float = np.nan) -> Floats:
    """`part / whole`, and `empty` where `whole` is zero."""
    return np.divide(part, whole, out=np.full(np.shape(part), empty, dtype=float), where=whole != 0)


def mean(values: Floats | Bools, weights: Floats) -> Floats:
    return ratio(weights @ values, weights.sum(axis=1))


def harmonic_mean(first: Floats, second: Floats) -> Floats:
    return ratio(2 * first * second, first + second, empty=0)
