"""Weighs a problem's cues into a log likelihood ratio."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_MAX_LOG_RATIO = np.log(10_000)  # a few thousand training problems cannot vouch for more
FULL_WEIGHT_WORDS = 100  # shorter texts were rare in training, and their evidence is scaled down


@dataclass(frozen=True)
class Cues:
    """A row for each problem."""

    evidence: Floats  # measures of how alike the texts are
    modifiers: Floats  # circumstances that change what the evidence is worth
    offsets: Floats  # circumstances that only change where the evidence is neutral

    @classmethod
    def join(cls, parts: Sequence["Cues"]) -> "Cues":
        return cls(*(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])))

    def select(self, rows: NDArray[np.bool_]) -> "Cues":
        return Cues(self.evidence[rows], self.modifiers[rows], self.offsets[rows])

    @property
    def context(self) -> Floats:
        return np.hstack((self.modifiers, self.offsets))


@dataclass(frozen=True)
class Fusion:
    """A logistic regression. It is linear in the evidence, so a verdict can be taken apart exactly."""

    evidence_mean: Floats
    context_range: Floats  # lowest, mean and highest in training; beyond them the nearest counts
    slopes: Floats  # evidence by (1 + modifiers)
    intercepts: Floats  # 1 + context

    def tempered(self, factor: float) -> "Fusion":
        return replace(self, slopes=self.slopes * factor, intercepts=self.intercepts * factor)

    def context(self, cues: Cues) -> Floats:
        lowest, mean, highest = self.context_range
        return np.column_stack((np.ones(len(cues.evidence)), np.clip(cues.context, lowest, highest) - mean))

    def evidence_weights(self, cues: Cues) -> Floats:
        return np.einsum("pm,em->pe", self.context(cues)[:, : self.slopes.shape[1]], self.slopes)

    def unbounded(self, cues: Cues) -> Floats:
        weighed = (self.evidence_weights(cues) * (cues.evidence - self.evidence_mean)).sum(axis=1)
        return weighed + (self.context(cues) * self.intercepts).sum(axis=1)

    def log_ratios(self, cues: Cues, words: NDArray[np.integer] | int) -> Floats:
        """`words` is the length of each problem's shorter side."""
        bounded = _MAX_LOG_RATIO * np.tanh(self.unbounded(cues) / _MAX_LOG_RATIO)
        return bounded * np.minimum(1, words / FULL_WEIGHT_WORDS)


def probability(log_ratio: Floats) -> Floats:
    """Of one author, at even prior odds."""
    return 1 / (1 + np.exp(-log_ratio))


def log_joint_length(first: NDArray[np.integer], second: NDArray[np.integer]) -> Floats:
    """Sampling noise adds up as 1/m + 1/n, so the shorter side decides."""
    return -np.log(1 / (first + 1) + 1 / (second + 1))
