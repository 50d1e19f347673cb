"""Turns one view's counts into vectors that say how a text departs from a cohort's habits.

Like Burrows's Delta (2002), it sets each frequency against the cohort's mean and spread. The square root steadies the
variance of counts, and the weight for evenness follows Church and Gale (1995).
"""

from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Floats


def unit_rows(matrix: Floats) -> Floats:
    return matrix / norms(matrix)[..., None]


def norms(matrix: Floats) -> Floats:
    return np.sqrt(np.einsum("...i,...i->...", matrix, matrix)) + np.float32(1e-12)


def expected_root(expected: Floats) -> Floats:
    """Close to the mean square root of a Poisson count. Without it, texts of one length would look alike."""
    root = expected + np.float32(0.7)
    return np.divide(expected, np.sqrt(root, out=root), out=root)


@dataclass(frozen=True)
class CohortSpace:
    """Each n-gram's rate in the cohort, its usual level there, and its weight."""

    rates: Floats
    levels: Floats
    weights: Floats

    @classmethod
    def fit(cls, counts: Floats, totals: Floats) -> tuple["CohortSpace", Floats]:
        """The space of a cohort, and the cohort's own vectors."""
        rates = (counts.sum(axis=0) + np.float32(1e-6)) / totals.sum()
        expected = np.outer(totals, rates)
        roots, usual = np.sqrt(counts), expected_root(expected)
        levels = roots.sum(axis=0) / usual.sum(axis=0)
        roots -= np.multiply(usual, levels, out=usual)
        spread = np.sqrt(np.einsum("ij,ij->j", roots, roots) / len(roots)) + np.float32(1e-3)
        # Topic comes in bursts: its words turn up in fewer texts than their frequency predicts.
        texts = np.count_nonzero(counts, axis=0).astype(np.float32)
        texts_by_chance = -np.expm1(np.negative(expected, out=expected), out=expected).sum(axis=0)
        evenness = (texts / texts_by_chance) ** np.float32(0.8) * (texts > 1)
        weights = evenness * np.minimum(rates * totals.mean(), 2) ** np.float32(0.1) / spread
        roots *= weights
        return cls(rates, levels, weights), roots

    def vectors(self, counts: Floats, totals: Floats) -> Floats:
        return (np.sqrt(counts) - self.levels * expected_root(totals[..., None] * self.rates)) * self.weights

    def contrasts(self, quarters: Floats, totals: Floats) -> Floats:
        """Three ways in which each text differs from itself: half against half, and quarter against quarter.

        `quarters` is texts by 4 by n-grams. The rows are on the scale of the texts' own vectors.
        """
        shares = totals / totals.sum(axis=1, keepdims=True)
        halves = np.sqrt((quarters[:, ::2] + quarters[:, 1::2]) / (shares[:, ::2] + shares[:, 1::2])[..., None])
        roots = np.sqrt(quarters / shares[..., None])
        return (
            np.stack((halves[:, 0] - halves[:, 1], roots[:, 0] - roots[:, 1], roots[:, 2] - roots[:, 3])) * self.weights
        )
