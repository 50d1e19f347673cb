"""Fits the combiner. Its caution and its bounds come from how it fares on genres that it was not fitted on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.scoring.combiner import PORTABLE, Combiner, Expert, Gate, Scaling, less_subject
from whowrote.scoring.comparison import EVIDENCE
from whowrote.scoring.trials import Trials
from whowrote.training.corpora.catalogue import GENRE_FOLDS
from whowrote.training.scorer.descent import descend, random_gate, random_layer
from whowrote.training.scorer.examples import PairExamples, Situation

_HIDDEN = 32
_UNLIKE_PRIOR = 0.2  # that the sides are in two genres
_TRUSTS, _DOUBTS = np.linspace(0.4, 1, 7), (0, 0.5, 1, 1.5)  # a doubt lowers the log odds of a familiar genre
_MOST_TRUST_IN_ONE_WRITER = 0.75  # Cllr weighs both errors alike, but naming the innocent is the worse
_WORRYING_CLLR, _WORRY = 0.9, 2  # a genre's cost above this counts so many times over
_BOUNDING_TRIALS = 20_000
_TRIALS = 3000  # kept for each language and kind of reference


def _fit_expert(examples: PairExamples, say: Sequence[float], **schedule: Any) -> Expert:
    """`say` is how much each situation counts."""
    random = np.random.default_rng(0)
    start = Expert(
        random_layer(random, examples.context.shape[1] - 1, _HIDDEN, size=0.5),
        np.zeros(_HIDDEN, np.float32),
        random_layer(random, 1 + _HIDDEN, len(EVIDENCE), size=0.01),
        random_layer(random, 1 + _HIDDEN, size=0.1),
        np.zeros(1 + _HIDDEN, np.float32),
        np.zeros((), np.float32),
    )

    def log_ratios(expert: Expert, evidence: Floats, context: Floats) -> Floats:
        slopes, offset, explained = expert(context)
        return less_subject((slopes * evidence).sum(axis=-1) + offset, explained)

    weights = examples.weights * np.array(say)[examples.situations]
    return descend(start, log_ratios, examples.comparisons, examples.same_author, weights, **schedule)


def _balanced(truth: Bools, weights: Floats, prior: float = 0.5) -> Floats:
    return weights * np.where(truth, prior / (weights[truth].sum() + 1e-9), (1 - prior) / weights[~truth].sum())


def _fit_gate(inputs: Floats, truth: Bools, weights: Floats, hidden: int, decay: float) -> Gate:
    start = random_gate(inputs.shape[1], hidden)
    return descend(start, Gate.__call__, [inputs], truth, weights, steps=1500, decay=decay, noise=0.1)


def _across_genres(examples: PairExamples) -> Floats:
    if len(set(examples.same_author)) < 2:
        return np.zeros(2)
    weights = _balanced(examples.same_author, np.ones(len(examples.words))) * 100  # as sure as a hundred pairs make it
    fit = LogisticRegression().fit(examples.evidence.mean(axis=1, keepdims=True), examples.same_author, weights)
    return np.append(fit.coef_, fit.intercept_)


def _fit(raw: PairExamples) -> Combiner:
    """Without caution or bounds."""
    is_unlike = raw.situations >= Situation.UNLIKE_GENRES
    usual = raw.only(~is_unlike & (raw.weights > 0))
    scaling = Scaling(*(np.stack((own.mean(axis=0), own.std(axis=0) + 1e-6)) for own in usual.comparisons))
    evidence, context = scaling(raw.comparisons)
    examples, is_familiar = replace(raw, evidence=evidence, context=context), raw.situations == Situation.FAMILIAR
    plain_weights = _balanced(is_familiar, raw.weights * (raw.situations <= Situation.UNFAMILIAR))
    design = np.column_stack((np.ones(len(context)), context))[~is_unlike]
    return Combiner(
        scaling,
        _fit_expert(examples, (1, 0.1, 0.5, 0, 0), steps=4000, decay=0.8, noise=0.05),
        _fit_expert(
            replace(examples, context=context[:, PORTABLE]), (0.1, 1, 1, 0, 0), steps=1500, decay=2.5, noise=0.15
        ),
        _fit_gate(context[:, :-1], is_familiar, plain_weights, hidden=0, decay=0.3),
        _fit_gate(context[:, :-1], is_unlike, _balanced(is_unlike, raw.weights, _UNLIKE_PRIOR), _HIDDEN, 0.2),
        np.linalg.lstsq(design, evidence[~is_unlike], rcond=1e-3)[0].astype(np.float32),
        _across_genres(examples.only(raw.situations == Situation.ACROSS_GENRES)),
        np.ones(2),
        np.array([[-100.0, 100.0]] * 2),
    )


def _cost(examples: PairExamples, log_ratios: Floats) -> float:
    """The mean Cllr of the corpora in each situation, with the worst counting more."""
    cells = np.unique(examples.corpora, return_inverse=True)[1] * len(Situation) + examples.situations
    bits = np.logaddexp(0, np.where(examples.same_author, -log_ratios, log_ratios)) / np.log(2)
    sizes = np.bincount(cells, examples.weights) + 1e-9
    cllr = np.bincount(cells, examples.weights * bits) / sizes
    return float(np.average(cllr + _WORRY * np.maximum(cllr - _WORRYING_CLLR, 0), weights=np.sqrt(sizes)))


def _fair_sample(examples: PairExamples, among: Bools, size: int) -> Ints:
    """By weight, without repeats."""
    rows = np.flatnonzero(among & (examples.weights > 0))
    return rows[np.argsort(np.random.default_rng(0).exponential(size=len(rows)) / examples.weights[rows])[:size]]


def _cautious(combiner: Combiner, doubt: float, trust: Sequence[float]) -> Combiner:
    gate = combiner.is_familiar._replace(offset=combiner.is_familiar.offset - np.float32(doubt))
    return replace(combiner, is_familiar=gate, new_genre_trust=np.array(trust))


class _CrossValidation:
    """Familiar genres are tried on writers whom the fit lacked, and the rest on genres that it lacked."""

    def __init__(self, examples: PairExamples) -> None:
        is_familiar = examples.situations == Situation.FAMILIAR
        is_new = ~is_familiar & (examples.situations < Situation.UNLIKE_GENRES)
        folds = [(rows & is_new, ~rows) for fold in GENRE_FOLDS if (rows := np.isin(examples.genres, fold)).any()]
        folds.append((is_familiar & (examples.reserved == 2), examples.reserved == 0))
        self._fits = [(examples.comparisons.at(tried), _fit(examples.only(fitted))) for tried, fitted in folds]
        self.tried = examples.only(np.concatenate([np.flatnonzero(tried) for tried, _ in folds]))
        # Only a third of the familiar pairs are tried.
        self.tried.weights[self.tried.situations == Situation.FAMILIAR] *= 3

    def weigh(self, change: Callable[[Combiner], Combiner]) -> Floats:
        """Each tried pair's log ratio, once the fits are changed."""
        return np.concatenate([change(fit).weigh(pairs).log_ratios for pairs, fit in self._fits])

    def best_caution(self) -> tuple[float, tuple[float, float]]:
        costs = {}
        for doubt in _DOUBTS:
            # The two trusts act on different pairs, so one pass serves both.
            found = {trust: self.weigh(partial(_cautious, doubt=doubt, trust=[trust] * 2)) for trust in _TRUSTS}
            for no, yes in product(_TRUSTS, _TRUSTS[_TRUSTS < _MOST_TRUST_IN_ONE_WRITER]):
                costs[doubt, (no, yes)] = _cost(self.tried, np.where(found[no] < 0, found[no], found[yes]))
        return min(costs, key=costs.__getitem__)

    def trials(self, log_ratios: Floats, rows: Ints) -> Trials:
        return Trials(log_ratios.round(2), self.tried.same_author, self.tried.words, self.tried.languages).only(rows)


def fit_combiner(examples: PairExamples) -> tuple[Combiner, dict[str, Trials]]:
    """The combiner, and its trials by kind of reference."""
    validation = _CrossValidation(examples)
    tried, caution = validation.tried, validation.best_caution()
    log_ratios = validation.weigh(lambda fit: _cautious(fit, *caution))
    bounds = np.array(
        [
            validation.trials(log_ratios, _fair_sample(tried, rows, _BOUNDING_TRIALS)).bounds()
            for rows in (tried.situations == own for own in (Situation.UNFAMILIAR, Situation.FAMILIAR))
        ]
    )

    def finished(fit: Combiner) -> Combiner:
        return replace(_cautious(fit, *caution), bounds=bounds)

    log_ratios, is_supplied, trials = validation.weigh(finished), tried.situations == Situation.SUPPLIED, {}
    for kind, rows in {"shipped": ~is_supplied, "supplied": is_supplied}.items():
        chosen = [_fair_sample(tried, rows & (tried.languages == code), _TRIALS) for code in np.unique(tried.languages)]
        trials[kind] = validation.trials(log_ratios, np.concatenate(chosen))
    return finished(_fit(examples)), trials
