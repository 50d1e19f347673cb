"""Finds the stretches of a long text that clearly belong to different candidates, or to none.

Circular binary segmentation (Olshen and others 2004) cuts the text where its style shifts. That finds changes of scene
as well, so pieces are then put together again unless they seem to be by two writers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from whowrote.methods.attributor.line_up import LineUp
from whowrote.methods.attributor.model import AttributorModel
from whowrote.methods.attributor.verdicts import NOBODY
from whowrote.scoring.tallies import Tallies, plain_tokens

_LEAST_WORDS = 1500  # of a stretch
_UNIT_WORDS, _MOST_UNITS = 150, 800
_SHIFT = 2.2  # the squared distance between two pieces, over what chance gives
_APART = 2.6  # the least `_separation` of two writers' shares
_TO_NAME, _FOR_EACH_CANDIDATE = 2, 0.5  # the least ratio that names a stretch's writer is the greater of these


@dataclass(frozen=True)
class Stretch:
    start: int  # in words
    end: int
    writer: int  # a candidate's number, or NOBODY
    log_ratio: float  # the best candidate's, for all of that writer's stretches together


def _cuts(vectors: Floats, least: int) -> Iterator[int]:
    """In order. No piece has fewer than `least` units."""
    size = len(vectors)
    edges = np.array([0, *range(least, size - least + 1), size])
    starts, ends = (edges[own] for own in np.triu_indices(len(edges), 1))
    starts, ends = (own[(ends - starts >= least) & (ends - starts < size)] for own in (starts, ends))
    if not len(starts):
        return
    centred = vectors - vectors.mean(axis=0)
    products = (centred @ centred.T).astype(float)
    sums = np.pad(products.cumsum(axis=0).cumsum(axis=1), (1, 0))
    shifts = (sums[ends, ends] - 2 * sums[starts, ends] + sums[starts, starts]) / (
        (ends - starts) * (1 - (ends - starts) / size)
    )
    if shifts.max() > _SHIFT * products.diagonal().mean() + 1e-6:
        for start, end in pairwise(sorted({0, int(starts[shifts.argmax()]), int(ends[shifts.argmax()]), size})):
            yield from [start] * bool(start)
            yield from (start + cut for cut in _cuts(vectors[start:end], least))


def _separation(shares: Tallies, log_ratios: Floats, line_up: LineUp) -> Floats:
    """For every two shares: how far they point to different candidates, less their log ratio for one writer."""
    gains = (log_ratios[:, None] - log_ratios).max(axis=-1).clip(0)
    return (gains + gains.T) / 2 - line_up.among(shares)


def _shares(units: Tallies, pieces: list[Ints], line_up: LineUp, model: AttributorModel) -> list[Ints]:
    """Joins the two that are least apart, until all are."""
    while len(pieces) > 1:
        tallies = units.pooled(pieces)
        apart = _separation(tallies, model.log_ratios(line_up, tallies), line_up)
        np.fill_diagonal(apart, np.inf)
        if apart.min() >= _APART:
            break
        closest = divmod(int(apart.argmin()), len(pieces))
        joined = np.concatenate([pieces[at] for at in closest])
        pieces = [joined, *(own for at, own in enumerate(pieces) if at not in closest)]
    return pieces


def stretches(words: Sequence[str], line_up: LineUp, model: AttributorModel, *, open_set: bool) -> list[Stretch]:
    """None, unless the text has several writers."""
    if len(words) < 2 * _LEAST_WORDS:
        return []
    edges = np.linspace(0, len(words), min(_MOST_UNITS, len(words) // _UNIT_WORDS) + 1).astype(int).tolist()
    units = line_up.tally(plain_tokens((" ".join(words[start:end]) for start, end in pairwise(edges)), line_up.pack))
    cuts = _cuts(line_up.styles(units), max(2, _LEAST_WORDS // edges[1]))
    shares = _shares(units, np.split(np.arange(len(edges) - 1), list(cuts)), line_up, model)
    writers = np.zeros(len(edges) - 1, int)
    for share, own in zip(shares, model.log_ratios(line_up, units.pooled(shares)), strict=True):
        writers[share] = NOBODY if open_set and own.max() < 0 else own.argmax()
    if len(found := np.unique(writers)) == 1:
        return []
    best = model.log_ratios(line_up, units.pooled([np.flatnonzero(writers == own) for own in found]))
    log_ratios = {
        int(writer): float(own.max() if writer == NOBODY else own[writer])
        for writer, own in zip(found, best, strict=True)
    }
    runs = groupby(zip(writers.tolist(), pairwise(edges), strict=True), lambda unit: unit[0])
    spans = ((writer, [edge for _, unit in run for edge in unit]) for writer, run in runs)
    # A leaning is enough to tell two stretches apart, but not to put a name to one.
    least = np.log(max(_TO_NAME, _FOR_EACH_CANDIDATE * len(line_up))) if open_set else -np.inf
    return [
        Stretch(own[0], own[-1], writer if log_ratios[writer] >= least else NOBODY, log_ratios[writer])
        for writer, own in spans
    ]
