"""ROC curves, reliability, the spread of scores and the worst errors."""

from collections.abc import Iterator, Mapping
from itertools import cycle

import numpy as np

from pan_evaluator.measures import roc_curve
from pan_evaluator.measures.base import NON_ANSWER
from pan_evaluator.pages.markup import Html, table, tag
from pan_evaluator.pages.plots import COLOURS, GREY, Plot, round_ticks
from pan_evaluator.sheets import Sheet, VerificationSheet

_WORST_SHOWN = 15
_EDGES = np.arange(11) / 10


def sections(pooled: VerificationSheet, groups: Mapping[str, Sheet]) -> Iterator[Html]:
    curves = {name: sheet for name, sheet in groups.items() if isinstance(sheet, VerificationSheet)}
    yield tag("div", roc_figure({"all": pooled} | curves), _reliability(pooled), _spread(pooled), class_="figures")
    if pooled.missing.any():
        note = "The plots show a missing answer as 0.5. Only PAN13's AUC differs: it gives one the worst rank."
        yield tag("p", note, class_="note")
    yield tag("h3", "Worst errors")
    yield from _worst_errors(pooled)


def roc_figure(sheets: Mapping[str, VerificationSheet]) -> Html:
    plot = Plot("ROC curve", "false positive rate", "true positive rate")
    plot.line((0, 1), (0, 1), GREY, "chance", dashed=True)
    for (name, sheet), colour in zip(sheets.items(), cycle(COLOURS), strict=False):
        if sheet.same.any() and not sheet.same.all():
            plot.line(*roc_curve(sheet.same, sheet.scores), colour, name)
    return plot.figure()


def _reliability(sheet: VerificationSheet) -> Html:
    plot = Plot("Reliability", "mean score, in ten bins", "share with the same author")
    plot.line((0, 1), (0, 1), GREY, "perfectly calibrated", dashed=True)
    counts, score_sums, same_counts = (
        np.histogram(sheet.scores, _EDGES, weights=weights)[0] for weights in (None, sheet.scores, sheet.same * 1.0)
    )
    filled = counts > 0
    points = score_sums[filled] / counts[filled], same_counts[filled] / counts[filled]
    plot.line(*points, COLOURS[0], "this run")
    plot.points(*points, COLOURS[0])
    return plot.figure()


def _spread(sheet: VerificationSheet) -> Html:
    sides = {"same author": sheet.same, "different authors": ~sheet.same}
    counts = {name: np.histogram(sheet.scores[side], _EDGES)[0] for name, side in sides.items()}
    tallest = max(4, *(count.max() for count in counts.values()))
    plot = Plot("Scores", "score", "problems", y_ticks=round_ticks(0, tallest))
    for (name, count), colour in zip(counts.items(), COLOURS, strict=False):
        plot.bars(_EDGES, count, colour, name)
    return plot.figure()


def _worst_errors(sheet: VerificationSheet) -> Iterator[Html]:
    wrong = np.flatnonzero(np.where(sheet.same, sheet.decisions < NON_ANSWER, sheet.decisions > NON_ANSWER))
    unanswered = np.count_nonzero(sheet.decisions == NON_ANSWER)
    yield tag("p", f"{len(wrong):,} wrong and {unanswered:,} unanswered, of {len(sheet.ids):,}.")
    if len(wrong):
        worst = wrong[np.argsort(-abs(sheet.scores - sheet.same)[wrong], kind="stable")][:_WORST_SHOWN]
        rows = (
            (sheet.ids[n], "same author" if sheet.same[n] else "different authors", f"{sheet.scores[n]:.4f}")
            for n in worst
        )
        yield table(("problem", "truth", "score"), rows, class_="text")
