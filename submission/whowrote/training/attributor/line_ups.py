"""Fits the network that turns a line-up's features into log likelihood ratios."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from whowrote.methods.attributor.line_up import LineUp
from whowrote.methods.attributor.model import Network
from whowrote.methods.attributor.verdicts import NOBODY, LineUpTrials, probabilities, verdicts
from whowrote.scoring.scorer import Scorer
from whowrote.scoring.tallies import plain_tokens
from whowrote.scoring.trials import Trials
from whowrote.text.languages import PACKS
from whowrote.training.attributor.fitting import fit_choice
from whowrote.training.corpora.catalogue import GENRE_FOLDS
from whowrote.training.corpora.drawing import Drawer, Recipe
from whowrote.training.labelled import LabelledAttribution
from whowrote.training.scorer.scenarios import Scenario

_DRAWS = 500  # of a scenario, which then gives several line-ups
_SIZES = (2, 2, 3, 4, 4, 6, 10, 20)
_WORDS = {(100, 700): 6, (100, 3000): 3, (500, 8000): 1}  # the range of a text's length, and how often it is drawn
_WORDS_OF_BOOKS = {(200, 8000): 1, (1000, 30_000): 1}
_UNFAMILIAR_WEIGHT = 2  # a user's genre is more often new than in the background


@dataclass(frozen=True)
class LineUpExample:
    features: Floats
    writers: Ints
    words: Ints
    scenario: Scenario

    @classmethod
    def of(cls, labelled: LabelledAttribution, scorer: Scorer, scenario: Scenario) -> "LineUpExample":
        problem, pack = labelled.problem, PACKS[scenario.pool.corpus.language]
        line_up = LineUp(problem.candidates.values(), len(problem.candidates), pack, scorer, scenario.background)
        return cls(
            line_up.features(line_up.tally(plain_tokens(problem.unknown, pack))),
            np.array([list(problem.candidates).index(name) if name else NOBODY for name in labelled.truth]),
            np.array([len(text.split()) for text in problem.unknown]),
            scenario,
        )


def draw_line_ups(scorer: Scorer, scenarios: Sequence[Scenario]) -> Iterator[LineUpExample]:
    draw = random.Random(0)
    for scenario in draw.choices(scenarios, [scenario.weight for scenario in scenarios], k=_DRAWS):
        lengths = _WORDS_OF_BOOKS if scenario.pool.chunked.has_books else _WORDS
        [words] = draw.choices(list(lengths), list(lengths.values()))
        drawer = Drawer(scenario.pool.corpus, Recipe(words, (1, 2, 3, 4, 6, 10), spread=1), str(draw.random()))
        for size in draw.sample(_SIZES, 4):
            if labelled := drawer.line_up(size, 10):
                yield LineUpExample.of(labelled, scorer, scenario)


def _fit(examples: Sequence[LineUpExample]) -> Network:
    weights = [np.full(len(own.words), 1.0 if own.scenario.is_familiar else _UNFAMILIAR_WEIGHT) for own in examples]
    features, writers = [own.features for own in examples], np.concatenate([own.writers for own in examples])
    return fit_choice(features, writers, np.concatenate(weights), open_set=True, hidden=16, decay=1)


def fit_line_ups(examples: Sequence[LineUpExample]) -> tuple[Network, LineUpTrials]:
    tried: list[tuple[LineUpExample, Floats]] = []
    for fold in GENRE_FOLDS:
        if inside := [own for own in examples if own.scenario.pool.corpus.genre in fold]:
            network = _fit([own for own in examples if own.scenario.pool.corpus.genre not in fold])
            tried += [(own, network(own.features)) for own in inside]
    log_ratios = np.concatenate([found.ravel() for _, found in tried])
    is_writer = np.concatenate([(own.writers[:, None] == np.arange(found.shape[1])).ravel() for own, found in tried])
    columns = [
        (
            np.full(len(found), found.shape[1]),
            own.words,
            np.full(len(found), own.scenario.pool.corpus.language),
            own.writers,
            *(verdicts(probabilities(found, open_set=open_set)) for open_set in (True, False)),
        )
        for own, found in tried
    ]
    bounds = Trials(log_ratios, is_writer, np.empty(0, np.int64), np.empty(0, str)).bounds()
    return _fit(examples), LineUpTrials(*[*map(np.concatenate, zip(*columns, strict=True)), bounds])
