"""Learns feature weights, chooses decision makers among them, and sets their thresholds."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

import numpy as np
from scipy.optimize import nnls

from pan_evaluator.arrays import Bools, Floats, Ints
from pan_evaluator.measures import c_at_1
from whowrote.methods.papers.knn.committee import KNOWN_TEXT_RANGES, Committee, known_text_range
from whowrote.methods.papers.knn.features import FEATURES
from whowrote.methods.papers.knn.neighbours import Memory, Search
from whowrote.problems import NON_ANSWER
from whowrote.training.knn.settings import KnnSettings

_FIRST_STEP, _LAST_STEP = 1.0, 0.2  # the most that the logarithm of a weight moves
_FIXED_THRESHOLDS = ((0.35, 0.65), (0.40, 0.60), (0.45, 0.55))  # the paper does not give its own
_MARGINS = np.linspace(0, 0.2, 9)
_MIN_PROBLEMS_FOR_THRESHOLDS = 30
_MIN_PROBLEMS_ELSEWHERE = 50
_ROUNDS = 3
_MAX_DISTANCES, _MIN_QUERIES = 4_000_000, 200  # on a large corpus, the cost is taken over a sample


def descend(search: Search, truth: Bools, weights: Floats, steps: int) -> Floats:
    """The best weights on a gradient descent from `weights`. The cost jumps whenever a neighbour changes."""
    best, lowest = weights, np.inf
    for step in np.geomspace(_FIRST_STEP, _LAST_STEP, steps):
        cost, gradient = search.cost(weights, truth)
        if cost < lowest:
            best, lowest = weights, cost
        # Descending on the logarithms keeps the weights positive.
        slope = weights * (gradient - gradient @ weights)
        weights = weights * np.exp(-step * slope / max(np.abs(slope).max(), 1e-12))
        weights /= weights.sum()
    return best


def _choose(pool: int, count: int, loss: Callable[[list[int]], float]) -> list[int]:
    """Adds, one at a time, the decision maker that helps the others most. Then each seat is contested again."""
    chosen: list[int] = []
    count = min(count, pool)
    for _ in range(_ROUNDS * count):
        if len(chosen) == count:
            del chosen[0]
        chosen.append(min((new for new in range(pool) if new not in chosen), key=lambda new: loss([*chosen, new])))
    return chosen


def by_coverage(probabilities: Floats, truth: Bools, count: int) -> tuple[list[int], Floats]:
    """As published: each problem should be a hit for a majority (3 of 5), and all have the same say."""
    hits = (probabilities > NON_ANSWER) == truth

    def shortfall(makers: list[int]) -> float:
        # The root favours covering a problem fully. The error settles the many ties.
        missing = np.maximum(count // 2 + 1 - hits[makers].sum(axis=0), 0)
        return float(np.sqrt(missing).sum() + np.mean((probabilities[makers].mean(axis=0) > NON_ANSWER) != truth))

    chosen = _choose(len(hits), count, shortfall)
    return chosen, np.full(len(chosen), 1 / len(chosen))


def by_probability(probabilities: Floats, truth: Bools, count: int) -> tuple[list[int], Floats]:
    """The decision makers, and the say for each, whose mean probability has the least squared error."""

    def shares(makers: list[int]) -> Floats:
        found = nnls(probabilities[makers].T, truth.astype(float))[0] + 1e-9
        return found / found.sum()

    def error(makers: list[int]) -> float:
        return float(np.mean((shares(makers) @ probabilities[makers] - truth) ** 2))

    chosen = _choose(len(probabilities), count, error)
    return chosen, shares(chosen)


def learn_thresholds(probabilities: Floats, truth: Bools) -> tuple[float, float]:
    """The band of non-answers with the best c@1; among equals, the narrowest."""
    if len(truth) < _MIN_PROBLEMS_FOR_THRESHOLDS:
        return NON_ANSWER, NON_ANSWER

    def merit(band: tuple[float, float]) -> tuple[float, float]:
        low, high = band
        return c_at_1(
            truth, np.where((low < probabilities) & (probabilities < high), NON_ANSWER, probabilities)
        ), low - high

    return max(product(NON_ANSWER - _MARGINS, NON_ANSWER + _MARGINS), key=merit)


def _same_corpus(rows: Ints, corpora: Ints) -> Bools:
    """The neighbours to bar. Problems of one corpus share texts, and weights that exploit this serve no other."""
    same = corpora[rows, None] == corpora
    return same & (np.sum(~same, axis=1, keepdims=True) >= _MIN_PROBLEMS_ELSEWHERE)


def fit_committee(memory: Memory, corpora: Ints, served: Bools, settings: KnnSettings) -> Committee:
    """The committee for the `served` problems of the memory. `corpora` numbers each problem's corpus."""
    random = np.random.default_rng(settings.seed)
    rows = random.permutation(np.flatnonzero(served))[: max(_MIN_QUERIES, _MAX_DISTANCES // len(served))]
    points, truth = memory.points[rows], memory.same_author[rows]
    barred = _same_corpus(rows, corpora) if settings.leave_out == "corpus" else None
    # Among three neighbours the gradient is blind to all other problems, and mostly noise.
    wider = replace(memory, neighbours=max(settings.neighbours, settings.descent_neighbours))
    search, descent = Search(points, memory, barred), Search(points, wider, barred)
    starts = random.dirichlet(np.ones(len(FEATURES)), settings.starts)
    pool = np.array([descend(descent, truth, start, settings.steps) for start in starts])
    probabilities = np.array([search.vote(weights)[0] for weights in pool])
    select = by_coverage if settings.selection == "coverage" else by_probability
    chosen, shares = select(probabilities, truth, settings.makers)
    if settings.thresholds == "fixed":
        return Committee(pool[chosen], shares, np.array(_FIXED_THRESHOLDS))
    mean = shares @ probabilities[chosen]
    ranges = [known_text_range(points) == number for number in range(len(KNOWN_TEXT_RANGES))]
    return Committee(pool[chosen], shares, np.array([learn_thresholds(mean[own], truth[own]) for own in ranges]))
