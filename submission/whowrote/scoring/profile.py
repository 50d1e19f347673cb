"""A text's overall profile: its rates of the few hundred commonest n-grams, along axes that best tell writers apart.

These rates rise and fall together with register, so they are weighed jointly, as in probabilistic linear discriminant
analysis (Ioffe 2006). The distance between two profiles does not depend on where their genre lies, and so it also holds
in a genre that the background lacks.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from whowrote.scoring.space import expected_root
from whowrote.scoring.tallies import VIEW_OF_COLUMN, Tallies

COMMON_NGRAMS, AXES = 1000, 400
# From the axes on which writers differ most to those that hold little but chance.
BANDS = [slice(start, end) for start, end in pairwise((0, 8, 40, 120, AXES))]
GENRE_AXES = 8
GENRE_BAND = slice(AXES, None)  # further axes, on which genres differ more than their texts do


def departures(texts: Tallies, columns: Ints, rates: Floats) -> Floats:
    """From these rates, on a scale that stays the same as a text grows."""
    expected = texts.totals[..., VIEW_OF_COLUMN[columns]] * rates
    # A rare n-gram's root moves little with its rate.
    gains = np.sqrt((expected + np.float32(0.7)) / (expected + np.float32(0.1)) / texts.totals[..., :1])
    return (np.sqrt(texts.counts[..., columns]) - expected_root(expected)) * gains


class Discriminants(NamedTuple):
    columns: Ints  # of the tallies: the COMMON_NGRAMS, commonest first
    axes: Floats  # the first columns by axes. In each band, a writer's own variation has a total of about 1.

    def __call__(self, texts: Tallies, rates: Floats) -> Floats:
        """`rates` are those of all n-grams."""
        columns = self.columns[:AXES]
        return departures(texts, columns, rates[..., columns]) @ self.axes
