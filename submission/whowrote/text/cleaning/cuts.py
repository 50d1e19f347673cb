"""What a rule finds, and how it is taken out of a text."""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from whowrote.text.set_aside import SetAside


class Cut(NamedTuple):
    start: int
    end: int
    reason: str


class PlacedLines(list[str]):
    """A text's lines, which know their places in it."""

    def __init__(self, text: str) -> None:
        super().__init__(text.split("\n"))
        self._starts = [0, *accumulate(len(line) + 1 for line in self)]

    def number_at(self, place: int) -> int:
        return bisect(self._starts, place) - 1

    def cut(self, first: int, end: int, reason: str) -> Cut:
        """Of the lines from `first` up to, but without, `end`."""
        return Cut(self._starts[first], self._starts[end] - 1, reason)

    def next_filled(self, at: int) -> int:
        """The first line from `at` on that is not blank, or the number of lines."""
        while at < len(self) and not self[at].strip():
            at += 1
        return at

    def next_blank(self, at: int, within: int) -> int | None:
        """The text's end counts as one."""
        return next((line for line in range(at, at + within) if line >= len(self) or not self[line].strip()), None)


def take_out(text: str, cuts: Iterable[Cut]) -> tuple[str, list[SetAside]]:
    """What is left, and what went. Of the white space on the two sides of a cut, the stronger break stays."""
    kept, gone, done = [], [], 0
    for start, end, reason in sorted(cuts, key=lambda cut: (cut.start, -cut.end)):
        if end > done:
            kept.append(text[done:start])
            gone.append(SetAside(reason, text[max(start, done) : end].strip()))
            done = end
    parts: list[str] = []
    breaks = 0
    for piece in (*kept, text[done:]):
        breaks = max(breaks, piece.count("\n", 0, len(piece) - len(piece.lstrip())))
        if piece.strip():
            parts += ["\n" * min(breaks, 2) or " ", piece.strip()]
            breaks = piece.count("\n", len(piece.rstrip()))
    return "".join(parts[1:]), [piece for piece in gone if piece.text]
