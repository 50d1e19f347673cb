"""What both methods share around their scores: the order of the texts, the open-set thresholds, the probabilities."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Floats
from pan_evaluator.files.errors import InputError
from whowrote.methods.base import CLOSED_NOTICE
from whowrote.methods.papers.bagging.evidence import AuthorScores
from whowrote.methods.papers.bagging.samples import Samples
from whowrote.methods.papers.bagging.settings import BaggingSettings
from whowrote.problems import Attribution, AttributionProblem
from whowrote.scoring.probability import softmax
from whowrote.text.languages import choose_pack

_OWN_TEXTS_REJECTED, _OUTSIDERS_REJECTED = 0.1, 0.7
_SHARPNESSES = np.geomspace(0.05, 10, 40)  # logits to one spread of the scores
_ROUNDING = 1e-5


def thresholds(evidence: AuthorScores) -> NDArray[np.float64]:
    """For each author, the score that nine in ten of their validation texts reach, or less if that stops outsiders.

    Passages of a work that was trained on get every vote, which no new work does. An outsider's work is always new.
    """
    if not len(evidence.truth):
        raise InputError("the known texts are too short to set thresholds for an open set")
    own = evidence.validation[np.arange(len(evidence.truth)), evidence.truth]
    by_author = (own[evidence.truth == author] for author in range(evidence.unknown.shape[1]))
    usual = [np.quantile(scores if len(scores) else own, _OWN_TEXTS_REJECTED) for scores in by_author]
    return np.minimum(usual, np.quantile(evidence.outsiders.max(axis=1), _OUTSIDERS_REJECTED)) - _ROUNDING


def _sharpness(evidence: AuthorScores) -> float:
    """The factor from scores to logits that fits the validation texts best."""
    texts, authors = evidence.validation.shape
    if not texts:
        return 1.0
    # Softened as in Platt's scaling, so that a few texts without an error do not give certainty.
    targets = (texts * np.eye(authors)[evidence.truth] + 1) / (texts + authors)
    candidates = _SHARPNESSES / evidence.spread
    return max(candidates, key=lambda factor: np.sum(targets * np.log(softmax(factor * evidence.validation) + 1e-300)))


def probabilities(evidence: AuthorScores, *, open_set: bool) -> Floats:
    """Texts by authors. An open set has one more column, which leads if the best author misses their threshold."""
    scores = evidence.unknown.astype(float)
    if open_set:
        scores = np.column_stack((scores, thresholds(evidence)[scores.argmax(axis=1)]))
    return softmax(_sharpness(evidence) * scores)


def answer(
    problem: AttributionProblem,
    settings: BaggingSettings,
    judge: Callable[[Samples], AuthorScores],
    say: Callable[[str], None],
) -> list[Attribution]:
    # Random draws and ties follow the order of the texts, so that order comes from the texts alone.
    known = {name: sorted(texts) for name, texts in problem.candidates.items()}
    names, unknown = sorted(known, key=known.__getitem__), sorted(set(problem.unknown))
    if len(names) < 2:
        raise InputError("bagging needs at least two candidates")
    if problem.open_set is None:
        say(CLOSED_NOTICE)
    pack = choose_pack(chain(*known.values()), problem.language)
    samples = Samples.of([known[name] for name in names], unknown, pack, settings)
    evidence = judge(replace(samples, is_open=bool(problem.open_set)))
    labels = [*names, None] if problem.open_set else names
    answers = {
        text: Attribution.of(dict(zip(labels, row.tolist(), strict=True)))
        for text, row in zip(unknown, probabilities(evidence, open_set=bool(problem.open_set)), strict=True)
    }
    return [answers[text] for text in problem.unknown]
