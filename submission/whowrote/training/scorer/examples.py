"""Labelled comparisons from every scenario, for the combiner to be fitted on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.scoring.combiner import coverage
from whowrote.scoring.comparison import Comparisons, Weighting, compare
from whowrote.training.scorer.batches import SideBatch, batch_with_reference, mixed_batch, plain_batch
from whowrote.training.scorer.scenarios import Scenario

_BATCHES = 2600
_MIXED_SHARE, _SUPPLIED_SHARE = 0.2, 0.15
_PAIRS = 120  # of each answer, from one batch
_AMPLE_PAIRS = 20  # a batch with fewer one-writer pairs counts for less
_WORDS_A_TOKEN = 0.87


class Situation(IntEnum):
    FAMILIAR = 0
    UNFAMILIAR = 1
    SUPPLIED = 2
    UNLIKE_GENRES = 3
    ACROSS_GENRES = 4  # unlike genres in which some writers have texts, so that both answers occur


@dataclass(frozen=True)
class PairExamples:
    evidence: Floats
    context: Floats
    same_author: Bools
    weights: Floats
    words: NDArray[np.int64]
    reserved: Ints  # how many of the two sides are by reserved writers
    situations: Ints
    corpora: NDArray[np.str_]
    genres: NDArray[np.str_]
    languages: NDArray[np.str_]

    @property
    def comparisons(self) -> Comparisons:
        return Comparisons(self.evidence, self.context)

    def only(self, rows: Bools | Ints) -> "PairExamples":
        return PairExamples(*(column[rows] for column in vars(self).values()))


def _examples(
    batch: SideBatch, scenario: Scenario, situation: Situation, weighting: Weighting, generator: np.random.Generator
) -> PairExamples:
    if situation is Situation.UNLIKE_GENRES:
        one, two = (own & batch.unlike_genres for own in (batch.one_writer, batch.two_writers))
        if one.any():
            # Two writers must be in the same two genres as one, or the genres would tell the answer.
            situation, two = Situation.ACROSS_GENRES, two & (batch.one_corpus.astype(int) @ one @ batch.one_corpus > 0)
        chances = [one.astype(float), two.astype(float)]
        counts, worth = [min(_PAIRS, int(own.sum()) // 2) for own in chances], 1.0
    else:
        chances = list(batch.pair_weights())
        counts = [min(_PAIRS, batch.one_writer.sum() // 2, batch.two_writers.sum())] * 2
        worth = min(1, counts[0] / _AMPLE_PAIRS) * _PAIRS / max(1, counts[0])
    cells = [
        generator.choice(own.size, count, p=own.ravel() / own.sum())
        for own, count in zip(chances, counts, strict=True)
        if count
    ]
    pairs = np.divmod(np.concatenate([np.zeros(0, int), *cells]), len(batch.writers))
    found = compare(batch.profiles, batch.profiles, weighting.of(scenario.background), pairs)
    words = (_WORDS_A_TOKEN * np.minimum(*batch.tokens[np.array(pairs)])).astype(np.int64)
    reserved = np.array([writer in scenario.reserved for writer in batch.writers])[np.array(pairs)].sum(axis=0)
    corpus = scenario.pool.corpus
    labels = (np.full(len(words), label) for label in (situation, corpus.name, corpus.genre, corpus.language))
    return PairExamples(*found, batch.one_writer[pairs], worth * coverage(found.context), words, reserved, *labels)


def draw_examples(scenarios: Sequence[Scenario], weighting: Weighting) -> PairExamples:
    draw, generator, parts = random.Random(1), np.random.default_rng(1), []
    for scenario in draw.choices(scenarios, [scenario.weight for scenario in scenarios], k=_BATCHES):
        if draw.random() < _MIXED_SHARE:
            situation, batch = Situation.UNLIKE_GENRES, mixed_batch(scenario, draw)
        elif not scenario.is_familiar and draw.random() < _SUPPLIED_SHARE:
            situation, batch = Situation.SUPPLIED, batch_with_reference(scenario, draw)
        else:
            situation, batch = (
                Situation.FAMILIAR if scenario.is_familiar else Situation.UNFAMILIAR,
                plain_batch(scenario, draw),
            )
        if batch:
            parts.append(_examples(batch, scenario, situation, weighting, generator))
    return PairExamples(*(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])))
