"""PAN20 to PAN23: verification of pairs, ranked by the mean of four measures, and from 2021 of five.

F0.5u follows PAN's correction of 2021 throughout. The figures published in 2020 counted a score of 0.5 as a yes.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from pan_evaluator.arrays import Floats
from pan_evaluator.editions.base import Edition, Official, Samples, Values, calibration, three_places
from pan_evaluator.measures import auc, c_at_1, f1, f_05_u
from pan_evaluator.sheets import VerificationSheet

_MEASURES = {"auc": auc, "c@1": c_at_1, "f_05_u": f_05_u, "F1": f1}


def _edition(name: str, averaged: tuple[str, ...]) -> Edition:
    def measure(sheet: VerificationSheet, weights: Floats) -> Samples:
        samples = {key: one.weighted(sheet.same, sheet.scores, weights) for key, one in _MEASURES.items()}
        samples |= calibration(replace(sheet, has_scores=True), weights)  # here a bare yes or no is a score too
        return samples | {"overall": np.mean([samples[key] for key in averaged], axis=0)}

    def official(overall: Values, groups: Mapping[str, Values]) -> Official:
        values = {key: overall[key] for key in (*averaged, "overall")}
        return Official(values, values)

    return Edition(name, "overall", measure, three_places, official)


PAN20 = _edition("pan20", tuple(_MEASURES))
PAN21, PAN22, PAN23 = (_edition(name, (*_MEASURES, "brier")) for name in ("pan21", "pan22", "pan23"))
