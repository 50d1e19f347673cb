"""The habits that set a group of texts apart from the rest of its collection."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whowrote.features.naming import Ngram
from whowrote.features.ngrams import Counts
from whowrote.features.views import VIEWS
from whowrote.text.tokens import Tokens

_VIEWS = ("stopwords", "punctuation", "clause openers", "phrase patterns")
_NGRAMS, _HABITS = 400, 6
_LEAST_CONTRAST = 2.0


@dataclass(frozen=True)
class GroupHabit:
    name: str
    view: str
    inside: float  # for each 1,000 tokens
    outside: float
    contrast: float  # about a t statistic, on the square roots of the texts' rates


def habits_of(tokens: Tokens, groups: Sequence[Sequence[int]]) -> list[list[GroupHabit]]:
    """For each group, what at least two of its texts have, and have more of than the other texts."""
    found: list[list[GroupHabit]] = [[] for _ in groups]
    for view in map(VIEWS.__getitem__, _VIEWS):
        stream, order = view.read(tokens), view.orders[0]
        counts = Counts.of(stream, [order], shared_only=True)
        vocabulary = counts.most_widespread(_NGRAMS)
        rates = 1000 * counts.dense(vocabulary) / tokens.lengths[:, None]
        cells = counts.starts[np.searchsorted(counts.keys, vocabulary)]
        for habits, group in zip(found, groups, strict=True):
            inside, outside = rates[list(group)], np.delete(rates, group, axis=0)
            if not len(outside):
                continue
            error = (np.sqrt(rates).std(axis=0) + 0.1) * np.sqrt(1 / len(inside) + 1 / len(outside))
            contrasts = (np.sqrt(inside).mean(axis=0) - np.sqrt(outside).mean(axis=0)) / error
            for column in np.flatnonzero((contrasts > _LEAST_CONTRAST) & (np.count_nonzero(inside, axis=0) > 1)):
                starts = counts.places[counts.firsts[cells[column]] :][:1].astype(np.intp)
                name = view.name_ngram(Ngram(tokens, stream, starts, order))
                figures = inside[:, column].mean(), outside[:, column].mean(), contrasts[column]
                habits.append(GroupHabit(name, view.name, *map(float, figures)))
    # A mark is in two of the views, under one name.
    distinct = ({habit.name: habit for habit in habits}.values() for habits in found)
    return [sorted(habits, key=lambda habit: -habit.contrast)[:_HABITS] for habits in distinct]
