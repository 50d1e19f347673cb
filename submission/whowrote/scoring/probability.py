"""From log odds to probabilities. SciPy has both functions, but takes longer to import than a case takes to judge."""

import numpy as np
from numpy.typing import ArrayLike

from pan_evaluator.arrays import Floats


def sigmoid(log_odds: ArrayLike) -> Floats:
    return np.exp(-np.logaddexp(0, np.negative(log_odds, dtype=np.float64)))


def softmax(logits: Floats) -> Floats:
    """Along the last axis."""
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
