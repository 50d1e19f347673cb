"""Fits the fusions, and tempers them by how they fare on genres that they have not seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from whowrote.methods.verifier.fusion import Cues, Floats, Fusion
from whowrote.methods.verifier.model import LONE_KINDS, Trials, VerifierModel
from whowrote.training.verifier.examples import Examples

_FOLDS = 5
_TEMPERINGS = np.linspace(0.3, 1, 15)


def _fit(cues: Cues, truth: NDArray[np.bool_], weights: Floats) -> Fusion:
    context = cues.context
    context_range = np.stack((context.min(axis=0), context.mean(axis=0), context.max(axis=0)))
    slopes = np.zeros((cues.evidence.shape[1], 1 + cues.modifiers.shape[1]))
    blank = Fusion(cues.evidence.mean(axis=0), context_range, slopes, np.zeros(1 + context.shape[1]))
    if truth.all() or not truth.any():
        return blank
    centred = blank.context(cues)
    products = (cues.evidence - blank.evidence_mean)[:, :, None] * centred[:, None, : slopes.shape[1]]
    design = np.hstack((products.reshape(len(truth), -1), centred[:, 1:]))
    # Columns that hardly vary in this training set must not be blown up into large weights.
    scale = np.maximum(design.std(axis=0), 1e-3)
    regression = LogisticRegression(C=0.1, solver="newton-cholesky").fit(design / scale, truth, sample_weight=weights)
    found = regression.coef_[0] / scale
    intercepts = np.append(regression.intercept_, found[slopes.size :])
    return replace(blank, slopes=found[: slopes.size].reshape(slopes.shape), intercepts=intercepts)


def fit_fusion(examples: Sequence[Examples]) -> tuple[Fusion, Floats]:
    """The fusion, and each example's log ratio under one fitted without its genre (or, with one genre, its fold)."""
    cues = Cues.join([part.cues for part in examples])
    truth = np.concatenate([part.same_author for part in examples])
    sizes = [len(part.same_author) for part in examples]
    weights = np.repeat([float(part.weight) for part in examples], sizes)
    # A score is a probability at even prior odds, whatever the share of yes in training.
    weights *= weights.sum() / 2 / np.bincount(truth, weights)[truth.astype(int)]
    groups = np.repeat([part.genre for part in examples], sizes)
    if len(set(groups)) == 1:
        groups = np.arange(len(truth)) % _FOLDS
    words = np.concatenate([part.words for part in examples])
    held_out = [(groups == group) for group in np.unique(groups)]
    fusions = [_fit(cues.select(~held), truth[~held], weights[~held]) for held in held_out]

    def log_ratios(tempering: float) -> Floats:
        found = np.zeros(len(truth))
        for held, fusion in zip(held_out, fusions, strict=True):
            found[held] = fusion.tempered(tempering).log_ratios(cues.select(held), words[held])
        return found

    best = min(_TEMPERINGS, key=lambda t: weights @ np.logaddexp(0, np.where(truth, -1, 1) * log_ratios(t)))
    return _fit(cues, truth, weights).tempered(best), log_ratios(best)


def fit_model(examples: Sequence[Examples], fallback: VerifierModel | None = None) -> VerifierModel:
    """A fusion for each kind of example that has both answers. The others stay as in `fallback`."""
    fusions, trials = (dict(fallback.fusions), dict(fallback.trials)) if fallback else ({}, {})
    for kind in sorted({part.kind for part in examples}):
        parts = [part for part in examples if part.kind == kind]
        truth = np.concatenate([part.same_author for part in parts])
        if truth.all() or not truth.any():
            continue
        fusions[kind], log_ratios = fit_fusion(parts)
        if kind in LONE_KINDS:
            sizes = [len(part.same_author) for part in parts]
            words = np.concatenate([part.words for part in parts])
            languages = np.repeat([part.language for part in parts], sizes)
            view_means = np.average(np.array([part.view_means for part in parts]), axis=0, weights=sizes)
            trials[kind] = Trials(log_ratios.round(2), truth, words, languages, view_means)
    return VerifierModel(fusions, trials)
