"""PAN18: closed-set attribution, ranked by the mean over problems of macro-F1."""

from collections.abc import Mapping

import numpy as np

from pan_evaluator.arrays import Bools, Floats
from pan_evaluator.editions.base import Edition, Official, Samples, Values, mean_over_problems, three_places
from pan_evaluator.measures.attribution import Tally
from pan_evaluator.sheets import NOBODY, AttributionSheet


def macro_measures(tally: Tally, classes: Bools) -> Samples:
    return {
        "macro-f1": tally.macro_f1(classes),
        "macro-precision": tally.macro_precision(classes),
        "macro-recall": tally.macro_recall(classes),
    }


def _measure(sheet: AttributionSheet, weights: Floats) -> Samples:
    predicted = np.where(np.isin(sheet.predicted, sheet.authors), sheet.predicted, NOBODY)
    tally = Tally.of(sheet.authors, predicted, weights)
    return macro_measures(tally, tally.actual > 0) | {"micro-accuracy": tally.accuracy()}


def official(overall: Values, groups: Mapping[str, Values]) -> Official:
    problems = [{"problem-name": name, **values} for name, values in groups.items()]
    score = overall["macro-f1"]
    return Official({"mean macro-f1": score}, {"overall_score": score, "problems": problems})


PAN18 = Edition("pan18", "macro-f1", _measure, three_places, official, mean_over_problems)
