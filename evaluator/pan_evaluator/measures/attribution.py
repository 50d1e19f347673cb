"""Measures over authors. Truth and predictions are arrays of class numbers."""

from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Bools, Floats, Ints
from pan_evaluator.measures.base import ratio


@dataclass(frozen=True)
class Tally:
    """Weighted numbers of texts, with one row for each sample and one column for each class."""

    actual: Floats
    predicted: Floats
    correct: Floats

    @classmethod
    def of(cls, truth: Ints, predicted: Ints, weights: Floats) -> "Tally":
        classes = max(truth.max(), predicted.max()) + 1

        def count(labels: Ints, rows: Floats) -> Floats:
            return np.array([np.bincount(labels, row, classes) for row in rows])

        return cls(count(truth, weights), count(predicted, weights), count(truth, weights * (truth == predicted)))

    def accuracy(self) -> Floats:
        return ratio(self.correct.sum(axis=1), self.actual.sum(axis=1))

    def macro_precision(self, classes: Bools) -> Floats:
        """Mean over `classes` of correct / predicted; a class that is never predicted scores 0."""
        return _macro(self.correct, self.predicted, classes)

    def macro_recall(self, classes: Bools) -> Floats:
        """Mean over `classes` of correct / actual."""
        return _macro(self.correct, self.actual, classes)

    def macro_f1(self, classes: Bools) -> Floats:
        """Mean over `classes` of each one's F1."""
        return _macro(2 * self.correct, self.actual + self.predicted, classes)


def _macro(part: Floats, whole: Floats, classes: Bools) -> Floats:
    return ratio((ratio(part, whole, empty=0) * classes).sum(axis=1), classes.sum(axis=1))
