"""How well scores order the problems, whatever the threshold."""

import numpy as np

from pan_evaluator.arrays import Bools, Floats
from pan_evaluator.measures.base import Measure, ratio


@Measure
def auc(truth: Bools, scores: Floats, weights: Floats) -> Floats:
    """Area under the ROC curve: the chance that a same-author problem outscores a different-author one.

    Ties earn half. Undefined if the truth has one class.
    """
    order = np.argsort(scores)
    same, different = order[truth[order]], order[~truth[order]]
    # Column k holds the weight of the k lowest different-author problems.
    lowest = np.zeros((len(weights), len(different) + 1))
    np.cumsum(weights.take(different, axis=1), axis=1, out=lowest[:, 1:])
    below = lowest.take(np.searchsorted(scores[different], scores[same], "left"), axis=1)
    up_to = lowest.take(np.searchsorted(scores[different], scores[same], "right"), axis=1)
    same_weights = weights.take(same, axis=1)
    wins = np.einsum("ij,ij->i", same_weights, below + up_to) / 2
    return ratio(wins, same_weights.sum(axis=1) * lowest[:, -1])


def roc_curve(truth: Bools, scores: Floats) -> tuple[Floats, Floats]:
    """False and true positive rates from (0, 0) to (1, 1), one point for each distinct score."""
    level = np.unique(-scores, return_inverse=True)[1] + 1
    false, true = (np.bincount(level, weights=side).cumsum() for side in (~truth, truth))
    return ratio(false, false[-1]), ratio(true, true[-1])
