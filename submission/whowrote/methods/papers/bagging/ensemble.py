"""Fits the S x M base models and collects their votes (the paper's section 5)."""

from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from whowrote.methods.papers.bagging.samples import Samples, Split
from whowrote.methods.papers.bagging.settings import BaggingSettings
from whowrote.methods.papers.bagging.svm import TrainingSet
from whowrote.workers import in_threads

Votes = Ints  # models by texts: the author voted for

COSTS = (100.0, 10.0, 1.0)  # on a tie, the first
_PILOT_MODELS = 16
_NUMBERS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Ballots:
    """The votes of one split's models."""

    split: Split
    subsets: Ints  # each model's features
    unknown: Votes
    validation: Votes
    outsiders: Votes  # in an open set: on the validation texts again, as if their own authors were no candidates
    training: Votes  # on no text, unless asked for


def draw_subsets(models: int, width: int, features: int, random: np.random.Generator) -> Ints:
    return np.array([random.choice(features, width, replace=False) for _ in range(models)])


def vote(
    training: TrainingSet, subsets: Ints, cost: float, rows: Floats, jobs: int = 1, absent: Ints | None = None
) -> Votes:
    """Fits a model on each subset of features, and has it vote on the rows: on each, for anyone but its `absent`."""
    authors, texts = len(training.present), training.present.size
    models_at_once = max(1, _NUMBERS_AT_ONCE // (texts * (texts + subsets.shape[1])))
    rows_at_once = max(1, _NUMBERS_AT_ONCE // (models_at_once * (authors**2 + texts + subsets.shape[1])))

    def of_batch(first: int) -> Votes:
        machines = training.fit(subsets[first : first + models_at_once], cost)
        blocks = np.array_split(np.arange(len(rows)), len(rows) // rows_at_once + 1)
        return np.hstack([machines.predict(rows[own], None if absent is None else absent[own]) for own in blocks])

    return np.vstack(list(in_threads(of_batch, range(0, len(subsets), models_at_once), jobs)))


def training_set(samples: Samples, split: Split) -> TrainingSet:
    return TrainingSet.of(samples.known[split.training], samples.authors[split.training])


def choose_cost(samples: Samples, plan: list[tuple[Split, Ints]], jobs: int = 1) -> float:
    """The C with which a few of each split's models get the most validation texts right."""
    hits = np.zeros(len(COSTS))
    for split, subsets in plan:
        training, pilots = training_set(samples, split), subsets[: max(1, _PILOT_MODELS // len(plan))]
        rows, truth = samples.known[split.validation], samples.authors[split.validation]
        hits += [np.sum(vote(training, pilots, cost, rows, jobs) == truth) for cost in COSTS]
    return COSTS[hits.argmax()]


def plan_models(samples: Samples, settings: BaggingSettings) -> list[tuple[Split, Ints]]:
    """Each split, with its models' features."""
    random, features = np.random.default_rng(settings.seed), samples.known.shape[1]
    splits = list(samples.splits(settings.S, random))
    subsets = [draw_subsets(settings.M, width, features, random) for width in settings.widths(features)]
    return list(zip(splits, subsets, strict=True))


def cast_ballots(
    samples: Samples, split: Split, subsets: Ints, cost: float, jobs: int = 1, *, on_training: bool = False
) -> Ballots:
    nothing = split.training[:0]
    outsiders = split.validation if samples.is_open else nothing
    known = (split.validation, outsiders, split.training if on_training else nothing)
    parts = (samples.unknown, *(samples.known[rows] for rows in known))
    edges = np.cumsum([len(part) for part in parts])
    absent = np.full(edges[-1], -1)
    absent[edges[1] : edges[2]] = samples.authors[outsiders]
    votes = vote(training_set(samples, split), subsets, cost, np.concatenate(parts), jobs, absent)
    return Ballots(split, subsets, *np.split(votes, edges[:-1], axis=1))


def collect_ballots(
    samples: Samples, settings: BaggingSettings, jobs: int = 1, *, on_training: bool = False
) -> list[Ballots]:
    plan = plan_models(samples, settings)
    cost = choose_cost(samples, plan, jobs)
    return [cast_ballots(samples, split, subsets, cost, jobs, on_training=on_training) for split, subsets in plan]
