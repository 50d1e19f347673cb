"""PAN16 and PAN17: author clustering, ranked by the mean over problems of BCubed F."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from pan_evaluator.arrays import Floats
from pan_evaluator.editions.base import Edition, Official, Samples, Values, five_digits
from pan_evaluator.measures.clustering import average_precision, bcubed
from pan_evaluator.sheets import ClusteringSheet

_KEYS = ("F-Bcubed", "P-Bcubed", "R-Bcubed", "Av-Precision")


def _measure(sheet: ClusteringSheet, weights: Floats) -> Samples:
    grouping = bcubed(list(sheet.authors.values()), sheet.clusters) if sheet.clusters else (0.0, 0.0, 0.0)
    values = (*grouping, average_precision(sheet.authors, sheet.links))
    return {key: np.full(len(weights), value) for key, value in zip(_KEYS, values, strict=True)}


def _official(overall: Values, groups: Mapping[str, Values]) -> Official:
    means = {"Mean F-score": overall["F-Bcubed"], "Mean Average Precision": overall["Av-Precision"]}
    return Official(means, [{"problem": name, **values} for name, values in groups.items()])


PAN16 = Edition("pan16", "F-Bcubed", _measure, five_digits, _official, resamples_groups=True)
PAN17 = replace(PAN16, name="pan17")
