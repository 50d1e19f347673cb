"""Fits a user's own model: one small step on top of the shipped verifier's log ratios."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pan_evaluator.arrays import Bools, Floats
from pan_evaluator.files.errors import InputError
from whowrote.methods.base import Options
from whowrote.methods.settings import parse_settings
from whowrote.methods.verifier import log_ratios
from whowrote.methods.verifier.cases import language_of
from whowrote.methods.verifier.scored import Step
from whowrote.methods.verifier.storage import shipped_model, users_file
from whowrote.models import Model
from whowrote.scoring.trials import Trials
from whowrote.training.corpora.splits import problem_groups
from whowrote.training.labelled import LabelledCorpus

_FEW_PROBLEMS = 100
_FOLDS = 5
_PULL = 2  # towards the shipped calibration, worth a handful of problems
_MOST_IN_ONE_GROUP = 0.8


def fit_step(found: Floats, same: Bools, worth: float = 1) -> Step:
    """Logistic regression at even prior odds. Problems without an answer are left out. Each counts for `worth`."""
    from scipy.optimize import minimize

    found, same = found[found != 0], same[found != 0]
    if same.all() or not same.any():
        return Step()
    weights, signs = worth / 2 / np.where(same, same.mean(), 1 - same.mean()), np.where(same, -1, 1)

    def cost(step: Floats) -> float:
        return float(
            weights @ np.logaddexp(0, signs * (step[0] * found + step[1])) + _PULL / 2 * np.sum((step - (1, 0)) ** 2)
        )

    return Step(*minimize(cost, (1, 0)).x.round(4).tolist())


def _trials(corpus: LabelledCorpus, found: Floats) -> Trials:
    """Each lone case under a step that was fitted on no problem which shares a text with it, even by way of others."""
    same, groups = np.array(corpus.same_author), problem_groups(corpus.problems)
    held_out = np.zeros(len(found))
    for rows in (groups % _FOLDS == fold for fold in range(_FOLDS)):
        held_out[rows] = shipped_model().stepped(found[rows], fit_step(found[~rows], same[~rows]))
    words = [min(sum(len(text.split()) for text in own.known), len(own.unknown.split())) for own in corpus.problems]
    languages = np.array([language_of(problem)[0].code for problem in corpus.problems])
    can_be_held_out = np.bincount(groups).max() <= _MOST_IN_ONE_GROUP * len(groups)
    return Trials(held_out.round(2), same, np.array(words, np.int64), languages).only((found != 0) & can_be_held_out)


def _by_content(corpora: Sequence[LabelledCorpus]) -> list[LabelledCorpus]:
    """In an order that owes nothing to their files."""

    def texts(corpus: LabelledCorpus) -> list[tuple[str, list[str], int]]:
        return sorted((problem.unknown, sorted(problem.known), at) for at, problem in enumerate(corpus.problems))

    return [corpus.only([at for *_, at in texts(corpus)]) for corpus in sorted(corpora, key=texts)]


def train(corpora: Sequence[LabelledCorpus], options: Options) -> Model:
    parse_settings(options.settings, {}, "the default method")
    if len({same for corpus in corpora for same in corpus.same_author}) < 2:
        raise InputError("training needs both same-author and different-author problems")
    corpora = _by_content(corpora)
    whole = sum(corpora[1:], corpora[0])
    if len(whole.problems) < _FEW_PROBLEMS:
        options.say(f"warning: from fewer than {_FEW_PROBLEMS} problems the model learns little")
    alone, together = (
        np.array(
            [
                found
                for corpus in corpora
                for found in log_ratios(corpus.problems, shipped_model(), replace(options, isolated=isolated))
            ]
        )
        for isolated in (True, False)
    )
    same, trials = np.array(whole.same_author), _trials(whole, alone)
    if not len(trials.words):
        options.say(
            "warning: no problem could be held out, as nearly all share texts; findings will give no error rates"
        )
    steps = fit_step(alone, same), fit_step(together, same)
    if any(step.slope < 0 for step in steps):
        options.say("warning: this model turns verdicts round; check that the truth has Y and N the right way")
    return users_file(*steps, trials, options.tagger)
