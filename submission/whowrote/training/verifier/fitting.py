"""Fits the calibrators, and tempers them by how they fare on genres that they have not seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from pan_evaluator.arrays import Bools, Floats
from whowrote.methods.verifier.model import LONE_KINDS, Trials, VerifierModel
from whowrote.scoring.calibration import Calibrator, Measurements
from whowrote.training.verifier.examples import CalibrationSet

_FOLDS = 5
_TEMPERINGS = np.linspace(0.3, 1, 15)


def _fit(measurements: Measurements, truth: Bools, weights: Floats) -> Calibrator:
    context = measurements.context
    context_range = np.stack((context.min(axis=0), context.mean(axis=0), context.max(axis=0)))
    slopes = np.zeros((measurements.evidence.shape[1], 1 + measurements.modifiers.shape[1]))
    blank = Calibrator(measurements.evidence.mean(axis=0), context_range, slopes, np.zeros(1 + context.shape[1]))
    if truth.all() or not truth.any():
        return blank
    centred = blank.context(measurements)
    products = (measurements.evidence - blank.evidence_mean)[:, :, None] * centred[:, None, : slopes.shape[1]]
    design = np.hstack((products.reshape(len(truth), -1), centred[:, 1:]))
    # Columns that hardly vary in this training set must not be blown up into large weights.
    scale = np.maximum(design.std(axis=0), 1e-3)
    regression = LogisticRegression(C=0.1, solver="newton-cholesky").fit(design / scale, truth, sample_weight=weights)
    found = regression.coef_[0] / scale
    intercepts = np.append(regression.intercept_, found[slopes.size :])
    return replace(blank, slopes=found[: slopes.size].reshape(slopes.shape), intercepts=intercepts)


def fit_calibrator(examples: Sequence[CalibrationSet]) -> tuple[Calibrator, Floats]:
    """The calibrator, and each example's log ratio under one fitted without its genre."""
    measurements = Measurements.join([part.measurements for part in examples])
    truth = np.concatenate([part.same_author for part in examples])
    sizes = [len(part.same_author) for part in examples]
    weights = np.repeat([float(part.weight) for part in examples], sizes)
    # A score is a sigmoid at even prior odds, whatever the share of yes in training.
    weights *= weights.sum() / 2 / np.bincount(truth, weights)[truth.astype(int)]
    groups = np.repeat([part.genre for part in examples], sizes)
    if len(set(groups)) == 1:
        groups = np.arange(len(truth)) % _FOLDS
    words = np.concatenate([part.words for part in examples])
    held_out = [(groups == group) for group in np.unique(groups)]
    calibrators = [_fit(measurements.select(~held), truth[~held], weights[~held]) for held in held_out]

    def log_ratios(tempering: float) -> Floats:
        found = np.zeros(len(truth))
        for held, calibrator in zip(held_out, calibrators, strict=True):
            found[held] = calibrator.tempered(tempering).log_ratios(measurements.select(held), words[held])
        return found

    best = min(_TEMPERINGS, key=lambda t: weights @ np.logaddexp(0, np.where(truth, -1, 1) * log_ratios(t)))
    return _fit(measurements, truth, weights).tempered(best), log_ratios(best)


def fit_model(examples: Sequence[CalibrationSet], fallback: VerifierModel | None = None) -> VerifierModel:
    """A calibrator for each kind of example that has both answers. The others stay as in `fallback`."""
    calibrators, trials = (dict(fallback.calibrators), dict(fallback.trials)) if fallback else ({}, {})
    for kind in sorted({part.kind for part in examples}):
        parts = [part for part in examples if part.kind == kind]
        truth = np.concatenate([part.same_author for part in parts])
        if truth.all() or not truth.any():
            continue
        calibrators[kind], log_ratios = fit_calibrator(parts)
        if kind in LONE_KINDS:
            sizes = [len(part.same_author) for part in parts]
            words = np.concatenate([part.words for part in parts])
            languages = np.repeat([part.language for part in parts], sizes)
            view_means = np.average(np.array([part.view_means for part in parts]), axis=0, weights=sizes)
            trials[kind] = Trials(log_ratios.round(2), truth, words, languages, view_means)
    return VerifierModel(calibrators, trials)
