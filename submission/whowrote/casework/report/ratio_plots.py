"""Plots of cases with a known answer. Each comes with a sentence on how to read it."""

import math

import numpy as np

from pan_evaluator.arrays import Floats
from pan_evaluator.pages.markup import Html, tag
from pan_evaluator.pages.plots import COLOURS, GREY, Plot, round_ticks
from whowrote.casework import scale
from whowrote.casework.report.parts import note
from whowrote.casework.translation import retold, tr
from whowrote.scoring.probability import sigmoid
from whowrote.scoring.trials import Trials

_BINS_PER_DECADE = 5
_CALIBRATION_GROUPS, _FEWEST_IN_A_GROUP = 10, 20


def _decades(log_ratios: Floats) -> tuple[Floats, range]:
    found = log_ratios / math.log(10)
    reach = math.floor(np.abs(found).max()) + 1
    return found, range(-reach, reach + 1)


def _ratio_tick(decade: float) -> str:
    return f"{'1/' * (decade < 0)}{10 ** abs(decade):.0f}"


def _percent_tick(share: float) -> str:
    return f"{share:.0%}"


def _explained(plot: Plot, reading: str) -> Html:
    return tag("div", plot.figure(), note(reading), class_="plot")


def place_among_trials(trials: Trials, log_ratio: float) -> Html:
    decades, ticks = _decades(np.append(trials.log_ratios, log_ratio))
    edges = np.linspace(ticks[0], ticks[-1], (len(ticks) - 1) * _BINS_PER_DECADE + 1)
    same, different = (np.histogram(decades[:-1][kind], edges)[0] for kind in (trials.same_author, ~trials.same_author))
    heights = round_ticks(0, max(same.max(), different.max(), 5))
    plot = Plot(tr("Where this case falls"), tr("likelihood ratio"), tr("cases"), ticks, heights, _ratio_tick)
    plot.bars(edges, different, COLOURS[1], retold(scale.DIFFERENT))
    plot.bars(edges, same, COLOURS[0], retold(scale.SAME))
    plot.line([decades[-1]] * 2, [0, heights[-1]], COLOURS[-1], tr("this case"))
    reading = tr(
        "Each bar counts cases with a known answer that got about that ratio. "
        "The more one colour outweighs the other at the black line, the more this case's ratio tells."
    )
    return _explained(plot, reading)


def tippett(trials: Trials) -> Html:
    decades, ticks = _decades(trials.log_ratios)
    labels = (tr("Tippett plot"), tr("likelihood ratio"), tr("cases with at least that ratio"))
    plot, grid = Plot(*labels, ticks, x_text=_ratio_tick, y_text=_percent_tick), np.linspace(ticks[0], ticks[-1], 400)
    plot.line((0, 0), (0, 1), GREY, dashed=True)
    for rows, colour, name in ((trials.same_author, 0, scale.SAME), (~trials.same_author, 1, scale.DIFFERENT)):
        plot.line(grid, 1 - np.searchsorted(np.sort(decades[rows]), grid) / rows.sum(), COLOURS[colour], retold(name))
    reading = tr(
        "Pick a ratio: the curves give the share of each kind of case that reached it. "
        "The wider the gap between them, the better the method tells writers apart."
    )
    return _explained(plot, reading)


def calibration(trials: Trials) -> Html:
    same, scores = trials.same_author, sigmoid(trials.log_ratios)
    weights = 1 / np.where(same, same.sum(), (~same).sum())
    groups = np.array_split(np.argsort(scores), np.clip(len(scores) // _FEWEST_IN_A_GROUP, 2, _CALIBRATION_GROUPS))
    stated, found = ([float(np.average(own[rows], weights=weights[rows])) for rows in groups] for own in (scores, same))
    labels = (tr("Calibration"), tr("stated probability of one author"), tr("share that had one author"))
    plot = Plot(*labels, x_text=_percent_tick, y_text=_percent_tick)
    plot.line((0, 1), (0, 1), GREY, tr("ideal"), dashed=True)
    plot.line(stated, found, COLOURS[0], tr("measured"))
    plot.points(stated, found, COLOURS[0])
    reading = tr(
        "Each dot is a group of cases with similar ratios, at even prior odds. "
        "Dots near the diagonal mean that the ratios can be taken at their word."
    )
    return _explained(plot, reading)
