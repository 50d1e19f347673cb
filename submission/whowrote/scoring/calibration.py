"""Weighs a problem's features into a log likelihood ratio: logistic calibration (Brümmer and du Preez 2006)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Bools, Floats
from whowrote.features.named import FeatureList, Values
from whowrote.models import Model

_MAX_LOG_RATIO = np.log(10_000)  # a few thousand training problems cannot vouch for more
FULL_WEIGHT_WORDS = 100  # shorter texts were rare in training, and their evidence is scaled down


@dataclass(frozen=True)
class Measurements:
    """A row for each problem."""

    evidence: Floats  # measures of how alike the texts are
    modifiers: Floats  # circumstances that change what the evidence is worth
    offsets: Floats  # circumstances that only change where the evidence is neutral

    @classmethod
    def join(cls, parts: Sequence["Measurements"]) -> "Measurements":
        return cls(*(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])))

    def select(self, rows: Bools) -> "Measurements":
        return Measurements(self.evidence[rows], self.modifiers[rows], self.offsets[rows])

    @property
    def context(self) -> Floats:
        return np.hstack((self.modifiers, self.offsets))


@dataclass(frozen=True)
class Design:
    """The features of a calibrator, by the part that each plays."""

    evidence: FeatureList
    modifiers: FeatureList
    offsets: FeatureList

    @property
    def names(self) -> list[str]:
        return (self.evidence + self.modifiers + self.offsets).names

    def measurements(self, values: Values, problems: int) -> Measurements:
        return Measurements(*(features.stack(values, (problems,), float) for features in vars(self).values()))

    def calibrator(self, model: Model, name: str) -> "Calibrator":
        evidence, context = len(self.evidence), len(self.modifiers + self.offsets)
        shapes = {
            "evidence_mean": (evidence,),
            "context_range": (3, context),
            "slopes": (evidence, 1 + len(self.modifiers)),
            "intercepts": (1 + context,),
        }
        return Calibrator(*(model.array(f"{name}/{part}", "f", shape) for part, shape in shapes.items()))


@dataclass(frozen=True)
class Calibrator:
    """A logistic regression. It is linear in the evidence, so a verdict can be taken apart exactly."""

    evidence_mean: Floats
    context_range: Floats  # lowest, mean and highest in training; beyond them the nearest counts
    slopes: Floats  # evidence by (1 + modifiers)
    intercepts: Floats  # 1 + context

    def stepped(self, slope: float, offset: float = 0) -> "Calibrator":
        intercepts = self.intercepts * slope
        intercepts[0] += offset
        return replace(self, slopes=self.slopes * slope, intercepts=intercepts)

    def context(self, measurements: Measurements) -> Floats:
        lowest, mean, highest = self.context_range
        return np.column_stack(
            (np.ones(len(measurements.evidence)), np.clip(measurements.context, lowest, highest) - mean)
        )

    def evidence_weights(self, measurements: Measurements) -> Floats:
        return np.einsum("pm,em->pe", self.context(measurements)[:, : self.slopes.shape[1]], self.slopes)

    def unbounded(self, measurements: Measurements) -> Floats:
        weighed = (self.evidence_weights(measurements) * (measurements.evidence - self.evidence_mean)).sum(axis=1)
        return weighed + (self.context(measurements) * self.intercepts).sum(axis=1)

    def log_ratios(self, measurements: Measurements, words: NDArray[np.integer] | int) -> Floats:
        """`words` is the length of each problem's shorter side."""
        bounded = _MAX_LOG_RATIO * np.tanh(self.unbounded(measurements) / _MAX_LOG_RATIO)
        return bounded * np.minimum(1, words / FULL_WEIGHT_WORDS)


def log_joint_length(first: NDArray[np.integer], second: NDArray[np.integer]) -> Floats:
    """Sampling noise adds up as 1/m + 1/n, so the shorter side decides."""
    return -np.log(1 / (first + 1) + 1 / (second + 1))
