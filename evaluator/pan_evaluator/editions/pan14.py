"""PAN14 and PAN15: verification by score, ranked by AUC x c@1."""

from collections.abc import Mapping
from dataclasses import replace

from pan_evaluator.arrays import Floats
from pan_evaluator.editions.base import Edition, Official, Samples, Values, calibration, five_digits
from pan_evaluator.measures import auc, c_at_1
from pan_evaluator.sheets import VerificationSheet

# The official output names a language and a genre by the ids' prefix. PAN15 kept PAN14's genres, true or not.
_CORPORA = {
    "DE": ("nl", "essays"),
    "DR": ("nl", "reviews"),
    "DU": ("nl", "essays"),
    "EE": ("en", "essays"),
    "EN": ("en", "novels"),
    "GR": ("gr", "articles"),
    "SP": ("es", "articles"),
}


def _measure(sheet: VerificationSheet, weights: Floats) -> Samples:
    area = auc.weighted(sheet.same, sheet.scores, weights)
    accuracy = c_at_1.weighted(sheet.same, sheet.scores, weights)
    return {"AUC": area, "C1": accuracy, "finalScore": area * accuracy} | calibration(sheet, weights)


def _official(overall: Values, groups: Mapping[str, Values]) -> Official:
    prefix = next(iter(groups)) if len(groups) == 1 else "all"
    language, genre = _CORPORA.get(prefix, ("all", "all"))
    values = {"language": language, "genre": genre} | {key: overall[key] for key in ("AUC", "C1", "finalScore")}
    return Official(values, values)


PAN14 = Edition("pan14", "finalScore", _measure, five_digits, _official, places=5)
PAN15 = replace(PAN14, name="pan15")
