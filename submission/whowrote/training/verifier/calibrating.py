"""Fits the calibrator for cohorts, on PAN's corpora and on inputs of many shapes that are drawn from the others."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression

from pan_evaluator.arrays import Bools, Floats
from whowrote.methods.verifier.cohorts import cohorts
from whowrote.methods.verifier.scored import weigh_cases
from whowrote.scoring.calibration import Calibrator, Measurements
from whowrote.scoring.scorer import Scorer
from whowrote.text.languages import PACKS
from whowrote.training.corpora.drawing import Drawer, Recipe
from whowrote.training.corpora.writings import WriterCorpus
from whowrote.training.labelled import LabelledCorpus
from whowrote.training.scorer.scenarios import Scenario

_DRAWN_INPUTS = 300
_MIXED_SHARE = 0.25
_SMALL_INPUTS = (5, 10, 20, 40)
_PAN_WEIGHT = 4  # real problems are few, and they are what the drawn ones imitate
_TEMPERINGS = np.linspace(0.3, 1, 15)


@dataclass(frozen=True)
class _Input:
    corpus: LabelledCorpus
    scenario: Scenario
    weight: float


def _draw(corpus: WriterCorpus, problems: int, draw: random.Random) -> LabelledCorpus:
    words, known = draw.choice((150, 300, 500, 800, 1500, 3000)), draw.choice(((1,), (1,), (1, 2, 3), (1, 2, 3, 4, 5)))
    spread, tries, writers = draw.choice((1.2, 1.5, 2.2)), draw.choice((1, 1, 6)), draw.choice((6, 12, 30, 100, None))
    return Drawer(
        corpus, Recipe((words, words), known, spread, tries, writers, reuse=False), str(draw.random())
    ).corpus(problems)


def _inputs(scenarios: Sequence[Scenario], pan: Sequence[LabelledCorpus]) -> Iterator[_Input]:
    draw = random.Random(0)
    lacking = {own.pool.corpus.name: own for own in scenarios if not own.is_familiar}
    for corpus in (corpus for corpus in pan if corpus.name in lacking):
        yield _Input(corpus, lacking[corpus.name], _PAN_WEIGHT)
        for size in _SMALL_INPUTS:
            yield _Input(
                corpus.only(draw.sample(range(len(corpus.problems)), size)), lacking[corpus.name], _PAN_WEIGHT / 2
            )
    named = [scenario for scenario in scenarios if scenario.pool.corpus.names_are_people]
    for scenario in draw.choices(named, [scenario.weight for scenario in named], k=_DRAWN_INPUTS):
        corpus = _draw(scenario.pool.corpus, draw.choice((4, 8, 15, 30, 60, 100, 100)), draw)
        if scenario.others and draw.random() < _MIXED_SHARE:
            corpus += _draw(draw.choice(scenario.others).corpus, draw.choice((1, 4, 10, len(corpus.problems))), draw)
        if corpus.problems:
            yield _Input(corpus, scenario, 1)


def _fit(measurements: Measurements, truth: Bools, weights: Floats) -> Calibrator:
    context = measurements.context
    context_range = np.stack((context.min(axis=0), context.mean(axis=0), context.max(axis=0)))
    slopes = np.zeros((measurements.evidence.shape[1], 1 + measurements.modifiers.shape[1]))
    blank = Calibrator(measurements.evidence.mean(axis=0), context_range, slopes, np.zeros(1 + context.shape[1]))
    centred = blank.context(measurements)
    products = (measurements.evidence - blank.evidence_mean)[:, :, None] * centred[:, None, : slopes.shape[1]]
    design = np.hstack((products.reshape(len(truth), -1), centred[:, 1:]))
    # Columns that hardly vary in this training set must not be blown up into large weights.
    scale = np.maximum(design.std(axis=0), 1e-3)
    regression = LogisticRegression(C=0.1, solver="newton-cholesky").fit(design / scale, truth, sample_weight=weights)
    found = regression.coef_[0] / scale
    intercepts = np.append(regression.intercept_, found[slopes.size :])
    return replace(blank, slopes=found[: slopes.size].reshape(slopes.shape), intercepts=intercepts)


def fit_calibrator(scorer: Scorer, scenarios: Sequence[Scenario], pan: Sequence[LabelledCorpus]) -> Calibrator:
    """It is scaled down as far as its results on genres that it was not fitted on ask."""
    parts, columns = [], []
    for given in _inputs(scenarios, pan):
        problems, source = given.corpus.problems, given.scenario.pool.corpus
        weigh = partial(weigh_cases, scorer=scorer, background=given.scenario.background)
        for cohort in (own for own in cohorts(problems, PACKS[source.language], weigh)[2] if own.trust.any()):
            parts.append(cohort.measurements)
            # The problems of one input are not independent, so a small input counts for more than its size.
            weights = given.weight * cohort.trust * (1 + 10 / len(problems))
            columns.append(
                (np.array(given.corpus.same_author)[cohort.positions], weights, np.full(len(weights), source.genre))
            )
    measurements = Measurements.join(parts)
    truth, weights, genres = map(np.concatenate, zip(*columns, strict=True))
    # A score is a probability at even prior odds, whatever the share of yes in training.
    weights *= weights.sum() / 2 / np.bincount(truth, weights)[truth.astype(int)]
    held_out = np.zeros(len(truth))
    for rows in (genres == genre for genre in np.unique(genres)):
        held_out[rows] = _fit(measurements.select(~rows), truth[~rows], weights[~rows]).unbounded(
            measurements.select(rows)
        )
    best = min(_TEMPERINGS, key=lambda factor: weights @ np.logaddexp(0, np.where(truth, -factor, factor) * held_out))
    return _fit(measurements, truth, weights).stepped(best)
