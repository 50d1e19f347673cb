"""The tree and the map of a collection, as SVG."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import leaves_list
from scipy.special import logit

from pan_evaluator.arrays import Floats
from pan_evaluator.pages.markup import Html, tag

_ROW, _TREE_WIDTH, _WIDTH, _MARGIN = 20, 520, 920, 30
_MAP_HEIGHT = 520
_LONGEST_LABEL = 44
_TICKS = (0.001, 0.01, 0.1, 0.5, 0.9, 0.99)


class Label(NamedTuple):
    name: str
    colour: str
    group: int  # from 1


def _log_odds(probabilities: Floats) -> Floats:
    return logit(np.clip(probabilities, 1e-4, 1 - 1e-3))


def _text(content: object, x: float, y: float, style: str = "", title: str | None = None) -> Html:
    return tag("text", content, *[tag("title", title)] * bool(title), x=f"{x:.1f}", y=f"{y:.1f}", style=style or None)


def tree_figure(tree: Floats, support: Sequence[float], labels: Sequence[Label]) -> Html:
    """Links span orders of magnitude, so the axis is in log odds."""
    low, high = _log_odds(np.array([0, 1]))

    def across(probability: float) -> float:
        return float(_MARGIN + (_TREE_WIDTH - 2 * _MARGIN) * (_log_odds(np.array(probability)) - low) / (high - low))

    height, parts = _ROW * (len(labels) + 2), []
    for tick in _TICKS:
        x = round(across(tick), 1)
        parts += [tag("line", x1=x, x2=x, y1=_ROW, y2=height), _text(tick, x, 12, "text-anchor:middle")]
    nodes = [(float(_TREE_WIDTH), _ROW * (row + 2.0)) for row in leaves_list(tree).argsort()]
    for (x, y), (name, colour, group) in zip(nodes, labels, strict=True):
        shown = name if len(name) <= _LONGEST_LABEL else f"…{name[-_LONGEST_LABEL:]}"
        parts += [_text(group, x + 28, y + 4, "text-anchor:end"), _text(shown, x + 38, y + 4, f"fill:{colour}", name)]
    for (left, right, distance, _), share in zip(tree, support, strict=True):
        (x1, y1), (x2, y2), x = nodes[int(left)], nodes[int(right)], across(1 - distance)
        nodes.append((x, (y1 + y2) / 2))
        points = f"{x1:.1f},{y1:.1f} {x:.1f},{y1:.1f} {x:.1f},{y2:.1f} {x2:.1f},{y2:.1f}"
        parts.append(tag("polyline", points=points, stroke="#1c2128" if share >= 0.5 else "#aab1b9"))
        if len(nodes) < 2 * len(labels) - 1:  # the root always recurs
            parts.append(_text(f"{100 * share:.0f}", x - 3, (y1 + y2) / 2 - 3, "text-anchor:end;font-size:10px"))
    return tag("svg", *parts, viewBox=f"0 0 {_WIDTH} {height}", role="img", aria_label="The tree of the texts")


def map_figure(probabilities: Floats, labels: Sequence[Label]) -> Html:
    """Classical multidimensional scaling (Torgerson 1952), with log odds as the likeness."""
    likeness = _log_odds(probabilities)
    likeness -= likeness.mean(axis=0)
    likeness -= likeness.mean(axis=1, keepdims=True)
    points = np.linalg.eigh(likeness)[1][:, :-3:-1]
    points = (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-9)
    points = _MARGIN + points * (np.array([_WIDTH, _MAP_HEIGHT]) - 2 * _MARGIN)
    marks = (
        tag(
            "g",
            tag("title", name),
            tag("circle", cx=f"{x:.1f}", cy=f"{y:.1f}", r=10, fill=colour, stroke="#fff"),
            _text(group, x, y + 4, "text-anchor:middle;fill:#fff;font-size:11px"),
        )
        for (x, y), (name, colour, group) in zip(points, labels, strict=True)
    )
    frame = tag("rect", width=_WIDTH, height=_MAP_HEIGHT, fill="#f6f7f9")
    return tag("svg", frame, *marks, viewBox=f"0 0 {_WIDTH} {_MAP_HEIGHT}", role="img", aria_label="A map of the texts")
