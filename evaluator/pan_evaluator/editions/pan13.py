"""PAN13: verification by Y, N or no answer, ranked by the harmonic mean of its own recall and precision."""

from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal

import numpy as np

from pan_evaluator.arrays import Floats
from pan_evaluator.editions.base import Edition, Official, Samples, Values, calibration
from pan_evaluator.measures import auc, correct_of_all, correct_of_answered
from pan_evaluator.measures.base import harmonic_mean
from pan_evaluator.sheets import VerificationSheet


def _measure(sheet: VerificationSheet, weights: Floats) -> Samples:
    recall = correct_of_all.weighted(sheet.same, sheet.decisions, weights)
    precision = correct_of_answered.weighted(sheet.same, sheet.decisions, weights)
    samples = {"F1": harmonic_mean(recall, np.nan_to_num(precision)), "Recall": recall, "Precision": precision}
    if sheet.has_scores:
        worst_rank = np.where(sheet.same, -1, 2)
        samples["AUC"] = auc.weighted(sheet.same, np.where(sheet.missing, worst_rank, sheet.scores), weights)
    return samples | calibration(sheet, weights)


def _rounded(value: float) -> float:
    """Python 2's rounding: halves go away from zero."""
    return float(Decimal(repr(value)).quantize(Decimal("0.001"), ROUND_HALF_UP))


def _official(overall: Values, groups: Mapping[str, Values]) -> Official:
    parts = {"": overall} | {f"{language}-": part for language, part in groups.items() if language != "all"}
    keys = [key for key in ("Recall", "Precision", "AUC") if key in overall]
    values = {prefix + key: part[key] for prefix, part in parts.items() for key in keys}
    return Official(values, values)


PAN13 = Edition("pan13", "F1", _measure, _rounded, _official)
