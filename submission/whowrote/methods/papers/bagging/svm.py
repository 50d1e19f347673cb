"""One-against-one linear SVMs, many at once.

This is LibSVM's problem and its algorithm (Fan, Chen and Lin 2005), but each step is taken for every model and
every pair of authors together. Thousands of tiny problems then cost a few array operations, not a call each.
"""

from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Bools, Floats, Ints

TOLERANCE = 0.1  # of the margin, which is 1. LibSVM goes on to 0.001, which changes a few votes but not the accuracy.
_MAX_STEPS_PER_TEXT = 25
_STEPS_BETWEEN_CHECKS = 6
_FAR = np.float32(1e30)


def _solve(kernel_rows: Floats, blocks: Ints, starts: Ints, diagonal: Floats, limits: Floats) -> tuple[Floats, Floats]:
    """The signed dual coefficients and the bias of each binary problem.

    A problem's first half of texts is the positive class. `limits` holds C for a text and 0 for padding. The
    kernel of problem p's text t with its two authors' texts is `kernel_rows[starts[p, t] + blocks[p]]`.
    """
    signs = np.repeat(np.array([1, -1], np.float32), limits.shape[1] // 2)
    coefficients, biases = np.zeros_like(limits), np.zeros(len(limits), np.float32)
    live = np.arange(len(limits))
    residual = np.tile(signs, (len(limits), 1))  # label less output, without the bias
    headroom, footroom = limits * (signs > 0), limits * (signs < 0)  # how far a coefficient can rise, and fall
    # Added to the residual, these hide the texts that cannot rise, and those that cannot fall.
    no_rise, no_fall = (headroom == 0) * -_FAR, (footroom == 0) * _FAR
    rounds = _MAX_STEPS_PER_TEXT * len(signs) // _STEPS_BETWEEN_CHECKS
    for rounds_left in range(rounds, -1, -1):
        own = np.arange(len(live))
        for _ in range(_STEPS_BETWEEN_CHECKS):
            up = (residual + no_rise).argmax(axis=1)
            up_row = kernel_rows.take(starts[own, up, None] + blocks, axis=0).reshape(residual.shape)
            gap = np.maximum(residual[own, up, None] - (residual + no_fall), 0)
            curvature = np.maximum(diagonal[own, up, None] + diagonal - 2 * up_row, 1e-6)
            down = (gap * gap / curvature).argmax(axis=1)
            step = np.minimum(gap[own, down] / curvature[own, down], np.minimum(headroom[own, up], footroom[own, down]))
            for text, change in ((up, step), (down, -step)):
                headroom[own, text] = above = headroom[own, text] - change
                footroom[own, text] = below = footroom[own, text] + change
                no_rise[own, text], no_fall[own, text] = (above <= 0) * -_FAR, (below <= 0) * _FAR
            up_row -= kernel_rows.take(starts[own, down, None] + blocks, axis=0).reshape(residual.shape)
            residual -= step[:, None] * up_row
        highest, lowest = (residual + no_rise).max(axis=1), (residual + no_fall).min(axis=1)
        done = (highest - lowest < TOLERANCE) | (rounds_left == 0)
        coefficients[live[done]] = np.where(signs > 0, footroom[done], -headroom[done])
        biases[live[done]] = (highest[done] + lowest[done]) / 2
        if done.all():
            break
        if done.any():
            live, blocks, starts = live[~done], blocks[~done], starts[~done]
            state = (residual, diagonal, headroom, footroom, no_rise, no_fall)
            residual, diagonal, headroom, footroom, no_rise, no_fall = (array[~done] for array in state)
    return coefficients, biases


@dataclass(frozen=True)
class Machines:
    """Fitted models. In the duel of authors a and b, a wins if its side's weighted kernel sum is the greater."""

    subsets: Ints  # models by features
    centre: Floats
    texts: Floats  # models by training texts by features
    pulls: Floats  # [model, a, b]: the weights of a's texts in its duel with b
    biases: Floats  # [model, a, b]

    def predict(self, rows: Floats, absent: Ints | None = None) -> Ints:
        """For each model and row, the author who wins the most duels.

        `absent` names, for each row, an author whose duels do not count, or -1. No other duel has seen their texts.
        """
        models, authors, _, texts = self.pulls.shape
        kernel = self.texts @ (rows - self.centre).T[self.subsets]
        sides = self.pulls @ kernel.reshape(models, authors, texts, len(rows))
        sides += self.biases[..., None]
        won = sides > sides.transpose(0, 2, 1, 3)
        if absent is not None and absent.max(initial=-1) >= 0:
            present = np.arange(authors)[:, None] != absent
            won &= present[:, None] & present
            won[:, np.arange(authors), np.arange(authors)] = present  # so that a lone author beats the absent one
        return np.sum(won, axis=2, dtype=np.int16).argmax(axis=1)


@dataclass(frozen=True)
class TrainingSet:
    """Texts by author, padded to one number for each author. Centred, which single precision needs."""

    columns: Floats  # features by authors by texts
    present: Bools  # authors by texts
    centre: Floats
    spread: Floats  # each feature's variance

    @classmethod
    def of(cls, rows: Floats, authors: Ints) -> "TrainingSet":
        sizes = np.bincount(authors)
        present = np.arange(sizes.max()) < sizes[:, None]
        centre = rows.mean(axis=0)
        columns = np.zeros((rows.shape[1], *present.shape), np.float32)
        columns[:, present] = (rows[np.argsort(authors, kind="stable")] - centre).T
        return cls(columns, present, centre, rows.var(axis=0))

    def fit(self, subsets: Ints, cost: float) -> Machines:
        """A model for each subset of features. `cost` is C for texts whose features' variances sum to 1."""
        (models, width), (authors, texts) = subsets.shape, self.present.shape
        features = self.columns[subsets].reshape(models, width, -1)
        scaled = features.transpose(0, 2, 1) / np.maximum(self.spread[subsets].sum(axis=1), 1e-20)[:, None, None]
        kernel = scaled @ features

        first, second = np.triu_indices(authors, 1)
        pairs = np.tile(np.column_stack((first, second)), (models, 1))
        members = (pairs[:, :, None] * texts + np.arange(texts)).reshape(len(pairs), -1)
        places = members + np.repeat(np.arange(models) * authors * texts, len(first))[:, None]
        diagonal = kernel.diagonal(axis1=1, axis2=2).ravel()[places]
        limits = np.float32(cost) * self.present.ravel()[members]
        coefficients, biases = _solve(kernel.reshape(-1, texts), pairs, places * authors, diagonal, limits)

        pulls = np.zeros((models, authors, authors, texts), np.float32)
        by_side = np.abs(coefficients).reshape(models, len(first), 2, texts)
        pulls[:, first, second], pulls[:, second, first] = by_side[:, :, 0], by_side[:, :, 1]
        offsets = np.zeros((models, authors, authors), np.float32)
        offsets[:, first, second] = biases.reshape(models, -1)
        return Machines(subsets, self.centre, scaled, pulls, offsets)
