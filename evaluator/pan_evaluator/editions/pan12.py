"""PAN11 and PAN12: attribution, ranked by accuracy. "None of the candidates" is a class like any other."""

from collections.abc import Mapping

from pan_evaluator.arrays import Floats
from pan_evaluator.editions.base import Edition, Official, Samples, Values, five_digits, mean_over_problems
from pan_evaluator.measures.attribution import Tally
from pan_evaluator.measures.base import harmonic_mean
from pan_evaluator.sheets import AttributionSheet


def _measure(sheet: AttributionSheet, weights: Floats) -> Samples:
    tally = Tally.of(sheet.authors, sheet.predicted, weights)
    precision, recall = tally.macro_precision(tally.predicted > 0), tally.macro_recall(tally.actual > 0)
    return {
        "accuracy": tally.accuracy(),
        "macro-f1": harmonic_mean(precision, recall),
        "macro-recall": recall,
        "macro-precision": precision,
    }


def _official(overall: Values, groups: Mapping[str, Values]) -> Official:
    # The misspelling is the official key.
    values = {"accurracy" if key == "accuracy" else key: value for key, value in overall.items()}
    return Official(values, values)


PAN12 = Edition("pan12", "accuracy", _measure, five_digits, _official, mean_over_problems, places=5)
