"""Line, point and bar plots as inline SVG."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pan_evaluator.pages.markup import Html, tag

# Okabe and Ito's palette, which stays distinct under colour blindness.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
GREY = "#8a9199"
UNIT_TICKS = (0, 0.25, 0.5, 0.75, 1)
_WIDTH, _HEIGHT = 340, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 54, 328, 10, 256


@dataclass
class Plot:
    """Add marks, then call `figure`. Each axis runs from its first tick to its last; a label puts a mark in the key."""

    title: str
    x_label: str
    y_label: str
    x_ticks: Sequence[float] = UNIT_TICKS
    y_ticks: Sequence[float] = UNIT_TICKS
    x_text: Callable[[float], str] = "{:g}".format  # of a tick
    y_text: Callable[[float], str] = "{:g}".format
    _marks: list[Html] = field(default_factory=list, init=False)
    _key: dict[str, str] = field(default_factory=dict, init=False)

    def line(
        self, xs: Iterable[float], ys: Iterable[float], colour: str, label: str = "", *, dashed: bool = False
    ) -> None:
        # Points that land on one spot are drawn once, so a page's size does not follow the data's.
        points = dict.fromkeys(f"{self._x(x)},{self._y(y)}" for x, y in zip(xs, ys, strict=True))
        dashes = "4 4" if dashed else None
        self._add([tag("polyline", points=" ".join(points), stroke=colour, stroke_dasharray=dashes)], colour, label)

    def points(self, xs: Iterable[float], ys: Iterable[float], colour: str, label: str = "") -> None:
        dots = [tag("circle", cx=self._x(x), cy=self._y(y), r=3.5, fill=colour) for x, y in zip(xs, ys, strict=True)]
        self._add(dots, colour, label)

    def bars(self, edges: Iterable[float], heights: Iterable[float], colour: str, label: str = "") -> None:
        """A translucent histogram, with one edge more than it has heights."""
        bars = [
            tag("rect", x=left, y=top, width=right - left, height=_BOTTOM - top, fill=colour, opacity=0.55)
            for (left, right), top in zip(pairwise(map(self._x, edges)), map(self._y, heights), strict=True)
        ]
        self._add(bars, colour, label)

    def figure(self) -> Html:
        size = f"0 0 {_WIDTH} {_HEIGHT}"
        svg = tag("svg", *self._axes(), *self._marks, viewBox=size, role="img", aria_label=self.title)
        key = (tag("li", tag("i", style=f"background:{colour}"), label) for label, colour in self._key.items())
        return tag("figure", tag("figcaption", self.title), svg, tag("ul", *key, class_="key"))

    def _add(self, marks: list[Html], colour: str, label: str) -> None:
        self._marks += marks
        if label:
            self._key[label] = colour

    def _x(self, value: float) -> float:
        return _place(value, self.x_ticks, _LEFT, _RIGHT)

    def _y(self, value: float) -> float:
        return _place(value, self.y_ticks, _BOTTOM, _TOP)

    def _axes(self) -> Iterable[Html]:
        for tick in self.x_ticks:
            yield tag("line", x1=self._x(tick), x2=self._x(tick), y1=_TOP, y2=_BOTTOM)
            yield tag("text", self.x_text(tick), x=self._x(tick), y=_BOTTOM + 17, text_anchor="middle")
        for tick in self.y_ticks:
            yield tag("line", x1=_LEFT, x2=_RIGHT, y1=self._y(tick), y2=self._y(tick))
            yield tag("text", self.y_text(tick), x=_LEFT - 6, y=self._y(tick) + 4, text_anchor="end")
        yield tag("text", self.x_label, x=(_LEFT + _RIGHT) / 2, y=_HEIGHT - 6, text_anchor="middle")
        yield tag("text", self.y_label, x=-(_TOP + _BOTTOM) / 2, y=13, transform="rotate(-90)", text_anchor="middle")


def round_ticks(low: float, high: float) -> list[float]:
    """About five round numbers that span `low` to `high`, which must differ."""
    least = (high - low) / 5
    step = next(size for factor in (1, 2, 5, 10) if (size := factor * 10 ** math.floor(math.log10(least))) >= least)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _place(value: float, ticks: Sequence[float], start: int, end: int) -> float:
    """A value's position along an axis, to half a pixel."""
    return round(2 * (start + (end - start) * (value - ticks[0]) / (ticks[-1] - ticks[0]))) / 2
