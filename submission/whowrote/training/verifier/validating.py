"""Fits a model on a user's writers, and tries it on writers who are left out of that fit."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.methods.verifier.own_genre import VALIDATED, OwnGenre
from whowrote.methods.verifier.scored import ScoredModel, Step
from whowrote.progress import tracked
from whowrote.scoring.tallies import Tallies, plain_tokens
from whowrote.scoring.trials import Trials
from whowrote.text.languages.pack import LanguagePack
from whowrote.training.verifier import fit_step

_FOLDS = 5
_DISPUTED_TEXTS = 12  # of one writer at most, so that the prolific do not decide the figures
_MOST_KNOWN = 5
_CASES_EACH_WAY = 120  # with few texts, each is tried several times to reach this
_WORTH_OF_A_WRITER = 6  # in independent cases: those that share texts tell less than their number suggests


class _Case(NamedTuple):
    known: tuple[int, ...]
    disputed: int
    known_writer: int
    writer: int


@dataclass(frozen=True)
class Validated:
    genre: OwnGenre
    step: Step
    trials: Trials
    writers: Ints  # of each trial's disputed text


def _cases(fold: dict[int, list[int]], rounds: int) -> Iterator[_Case]:
    """Each text against some others by its writer, and against as many by each of two other writers of the fold."""
    draw, writers = random.Random(0), list(fold)
    for place, (writer, texts) in enumerate(fold.items()):
        for disputed in texts[:_DISPUTED_TEXTS] * rounds:
            rest = [text for text in texts if text != disputed]
            size = draw.randint(1, min(len(rest) or 1, _MOST_KNOWN))
            rivals = (writers[(place + draw.randrange(1, len(writers))) % len(writers)] for _ in range(2))
            for known_writer, pool in ((writer, rest), *((rival, fold[rival]) for rival in rivals)):
                if pool:
                    yield _Case(tuple(sorted(draw.sample(pool, min(size, len(pool))))), disputed, known_writer, writer)


def _calibration(found: Floats, same: Bools, worth: float) -> Step:
    """Likeness never counts against one writer. If it seems to, the labels are wrong, and the model says nothing."""
    step = fit_step(found, same, worth)
    return step if step.slope > 0 else Step(0, 0)


def fit_and_try(
    writers: Sequence[Sequence[str]], pack: LanguagePack, base: ScoredModel, say: Callable[[str], None]
) -> Validated:
    """The texts are own prose, long enough for a verdict, and share no passage. At least four writers have two."""
    texts = [text for own in writers for text in own]
    owners = np.repeat(np.arange(len(writers)), list(map(len, writers)))
    tokens, background = plain_tokens(texts, pack), base.scorer.backgrounds(pack.code)
    tallies, words = Tallies.of(tokens, background.vocabularies), np.array([len(text.split()) for text in texts])

    # Those with one text are dealt last, so that every fold has cases of both kinds.
    order = sorted(range(len(writers)), key=lambda writer: len(writers[writer]) < 2)
    folds = min(_FOLDS, sum(len(own) > 1 for own in writers) // 2)
    cases, found, fold_of_case = [], [], []
    for number in tracked(range(folds), folds, "folds of writers", say):
        fold = {writer: np.flatnonzero(owners == writer).tolist() for writer in order[number::folds]}
        others = tallies.pooled([np.flatnonzero(~np.isin(owners, list(fold))).tolist()])
        own = list(dict.fromkeys(_cases(fold, -(-_CASES_EACH_WAY // len(texts)))))
        sides = [side for case in own for side in (case.known, [case.disputed])]
        found.append(base.scorer.weigh(tallies, sides, background.joined(VALIDATED, others)).weighing.log_ratios)
        cases += own
        fold_of_case += [number] * len(own)

    raw, same = np.concatenate(found).astype(float), np.array([case.known_writer == case.writer for case in cases])
    worth, held_out = min(1, _WORTH_OF_A_WRITER * len(writers) / len(cases)), np.zeros(len(cases))
    for rows in (np.equal(fold_of_case, number) for number in range(folds)):
        held_out[rows] = base.stepped(raw[rows], _calibration(raw[~rows], same[~rows], worth))
    shorter = np.array([min(words[list(case.known)].sum(), words[case.disputed]) for case in cases], np.int64)
    trials = Trials(held_out.round(3), same, shorter, np.full(len(cases), pack.code))
    genre = OwnGenre.of(tokens, background)
    return Validated(genre, _calibration(raw, same, worth), trials, np.array([case.writer for case in cases]))
