"""What an edition of the task lays down."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pan_evaluator.arrays import Floats
from pan_evaluator.measures import brier, cllr
from pan_evaluator.sheets import VerificationSheet

Samples = dict[str, Floats]
"""Each measure's value for each row of weights."""
Values = Mapping[str, float | None]
"""Each measure's value, None where it is undefined."""


@dataclass(frozen=True)
class Official:
    """The contents of `evaluation.prototext` and `out.json`."""

    prototext: Mapping[str, float | str | None]
    json: Mapping[str, Any] | Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Edition:
    name: str
    ranked_by: str
    measure: Callable[[Any, Floats], Samples]
    """Scores a sheet under each row of weights."""
    rounded: Callable[[float], float]
    official: Callable[[Values, Mapping[str, Values]], Official]
    """Lays out the rounded values, overall and by group, as the official evaluator does."""
    average: Callable[[Sequence[Samples]], Samples] | None = None
    """Makes the overall scores from the groups'. Without it, all problems are pooled and measured as one."""
    places: int = 3
    """Decimal places in tables."""
    resamples_groups: bool = False
    """Whether a group is scored only as a whole. The overall scores are then means, and resamples draw groups."""


def calibration(sheet: VerificationSheet, weights: Floats) -> Samples:
    """Reported for every verification edition, whether or not it was official there."""
    if not sheet.has_scores:
        return {}
    return {
        "brier": brier.weighted(sheet.same, sheet.scores, weights),
        "cllr": cllr.weighted(sheet.same, sheet.scores, weights),
    }


def mean_over_problems(problems: Sequence[Samples]) -> Samples:
    return {key: np.mean([problem[key] for problem in problems], axis=0) for key in problems[0]}


def three_places(value: float) -> float:
    """NumPy's rounding, which the evaluators written in Python 3 use."""
    return float(np.round(value, 3))


def five_digits(value: float) -> float:
    """How the evaluators written in Octave print."""
    return float(f"{value:.5g}")
