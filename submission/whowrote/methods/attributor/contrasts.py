"""Sets each candidate's score against the others'. A row is a text, and a column a candidate."""

import numpy as np

from pan_evaluator.arrays import Floats


def lead(scores: Floats) -> Floats:
    """Each score less the best other in its row."""
    if scores.shape[1] < 2:
        return np.zeros_like(scores)
    second, best = np.split(np.partition(scores, -2, axis=1)[:, -2:], 2, axis=1)
    return scores - np.where(scores == best, second, best)


def rivals_mean(scores: Floats) -> Floats:
    """For each score, the mean of the others in its row."""
    return (scores.sum(axis=1, keepdims=True) - scores) / max(1, scores.shape[1] - 1)
