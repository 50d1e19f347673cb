"""PAN19: open-set attribution. As PAN18, but <UNK> is left out of the averages and each problem is rounded first."""

from collections.abc import Sequence

from pan_evaluator.arrays import Floats
from pan_evaluator.editions.base import Edition, Samples, mean_over_problems, three_places
from pan_evaluator.editions.pan18 import macro_measures, official
from pan_evaluator.measures.attribution import Tally
from pan_evaluator.sheets import NOBODY, AttributionSheet


def _measure(sheet: AttributionSheet, weights: Floats) -> Samples:
    tally = Tally.of(sheet.authors, sheet.predicted, weights)
    authors = tally.actual > 0
    authors[:, NOBODY] = False
    return macro_measures(tally, authors)


def _average(problems: Sequence[Samples]) -> Samples:
    return mean_over_problems([{key: values.round(3) for key, values in problem.items()} for problem in problems])


PAN19 = Edition("pan19", "macro-f1", _measure, three_places, official, _average)
