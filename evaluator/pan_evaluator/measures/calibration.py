"""How far scores can be taken at their word as probabilities."""

import numpy as np
from numpy.typing import ArrayLike

from pan_evaluator.arrays import Bools, Floats
from pan_evaluator.measures.base import Measure, mean, ratio

# A wrong 0 or 1 would cost infinitely many bits. With this floor it costs about 20.
LEAST_PROBABILITY = 1e-6


@Measure
def cllr(truth: Bools, scores: Floats, weights: Floats) -> Floats:
    """Log-likelihood-ratio cost in bits, both classes weighing the same (Brümmer and du Preez 2006).

    A score is read as LR / (1 + LR). 0 is perfect and always saying 0.5 costs 1. Undefined if the truth has one class.
    """
    bits = -np.log2(np.maximum(np.where(truth, scores, 1 - scores), LEAST_PROBABILITY))
    same, different = (ratio(weights @ (bits * side), weights @ side) for side in (truth, ~truth))
    return (same + different) / 2


def cllr_min(truth: ArrayLike, scores: ArrayLike) -> float:
    """Cllr after the best recalibration that keeps the scores' order: pooling adjacent violators."""
    from scipy.optimize import isotonic_regression  # slow to import

    same = np.asarray(truth, dtype=bool)
    if same.all() or not same.any():
        return np.nan
    level = np.unique(np.asarray(scores, dtype=float), return_inverse=True)[1]
    weights = 1 / np.where(same, same.sum(), (~same).sum())
    totals = np.bincount(level, weights)
    return cllr(same, isotonic_regression(np.bincount(level, weights * same) / totals, weights=totals).x[level])


@Measure
def brier(truth: Bools, scores: Floats, weights: Floats) -> Floats:
    """One minus the mean squared error (Brier 1950): PAN takes the complement so that higher is better."""
    return 1 - mean((scores - truth) ** 2, weights)
