"""The weighted nearest-neighbour vote (the paper's equations 2 and 5) and the gradient of its cost (3 and 4)."""

from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.methods.papers.knn.features import Points

# Features have unit variance and weights sum to 1, so two problems at random lie about 1.4 apart.
LANGUAGE_PENALTY = 0.1
_SAME_PROBLEM = 1e-6  # a smaller squared distance, before weighting, is rounding error
_BARRED = 1e100  # too far to have a vote; finite, for infinity marks a neighbour already taken
_TINY = 1e-9


@dataclass(frozen=True)
class Memory:
    """The training problems."""

    points: Points
    same_author: Bools
    neighbours: int


def _squared_distances(queries: Floats, stored: Floats, weights: Floats) -> Floats:
    """All of them in one matrix product."""
    left = np.column_stack((-2 * queries * weights, queries**2 @ weights, np.ones(len(queries))))
    right = np.column_stack((stored, np.ones(len(stored)), stored**2 @ weights))
    return left @ right.T


class Search:
    """Some problems against a memory, under any weights.

    A problem is never its own neighbour. That makes training leave-one-out, and keeps a run from reading
    a stored label back.
    """

    def __init__(self, queries: Points, memory: Memory, barred: Bools | None = None) -> None:
        self._memory = memory
        stored = memory.points.values
        scale = np.where(stored.std(axis=0) > _TINY, stored.std(axis=0), 1)
        self._queries, self._stored = ((values - stored.mean(axis=0)) / scale for values in (queries.values, stored))
        self._penalties = LANGUAGE_PENALTY * (queries.languages[:, None] != memory.points.languages)
        self._penalties[_squared_distances(self._queries, self._stored, np.ones(len(scale))) < _SAME_PROBLEM] = _BARRED
        if barred is not None:
            self._penalties[barred] = _BARRED

    def _nearest(self, weights: Floats) -> Ints:
        distances = _squared_distances(self._queries, self._stored, weights)
        np.sqrt(np.abs(distances, out=distances), out=distances)
        distances += self._penalties
        rows, nearest = np.arange(len(distances)), []
        for _ in range(min(self._memory.neighbours, len(self._stored))):  # for a few, quicker than partitioning
            nearest.append(distances.argmin(axis=1))
            distances[rows, nearest[-1]] = np.inf
        return np.column_stack(nearest)

    def vote(self, weights: Floats) -> tuple[Floats, Floats]:
        """Each problem's probability of one author, and its derivative by each weight."""
        nearest = self._nearest(weights)
        gaps = (self._queries[:, None] - self._stored[nearest]) ** 2
        roots = np.sqrt(gaps @ weights + _TINY)
        votes = 1 / (roots + np.take_along_axis(self._penalties, nearest, axis=1))
        labels = self._memory.same_author[nearest]
        total = votes.sum(axis=1) + _TINY  # with no neighbour at all, the probability is 0.5
        probabilities = ((votes * labels).sum(axis=1) + _TINY / 2) / total
        by_distance = -(votes**2) * (labels - probabilities[:, None]) / total[:, None]
        return probabilities, np.einsum("pn,pnf->pf", by_distance / (2 * roots), gaps)

    def cost(self, weights: Floats, truth: Bools) -> tuple[float, Floats]:
        """The mean squared error of the probabilities, and its gradient."""
        probabilities, derivatives = self.vote(weights)
        errors = probabilities - truth
        return float(np.mean(errors**2)), 2 * errors @ derivatives / len(errors)
