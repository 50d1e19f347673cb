"""A verification's evidence, taken apart by habit and by token of the disputed text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.features.naming import Ngram
from whowrote.features.ngrams import Stream, columns_of
from whowrote.features.views import View
from whowrote.methods.verifier.model import Explanation, NgramWeights
from whowrote.text.tokens import Tokens

Tally = tuple[float, float]  # occurrences, out of how many of the view's n-grams


@dataclass(frozen=True)
class Habit:
    name: str
    view: str
    example: str
    weight: float  # its part in the log ratio
    disputed: Tally
    known: Tally
    usual_rate: float  # among other writers


@dataclass(frozen=True)
class ViewEvidence:
    ngrams: NgramWeights
    tokens: Tokens

    @property
    def view(self) -> View:
        return self.ngrams.view

    @cached_property
    def stream(self) -> Stream:
        return self.view.read(self.tokens)

    @cached_property
    def totals(self) -> tuple[int, int]:
        """Of the view's n-grams, in the known texts and in the disputed one."""
        *known, disputed = self.stream.totals(self.view.orders).tolist()
        return max(1, sum(known)), max(1, disputed)

    @cached_property
    def columns(self) -> Ints:
        """For each order and position in the stream, the n-gram's place in the vocabulary, or -1."""
        keys = self.stream.ngrams(self.view.orders)
        return columns_of(keys, self.ngrams.vocabulary).astype(np.intp) - 1

    @cached_property
    def sides(self) -> tuple[Ints, Ints]:
        """Each n-gram's count in the known texts and in the disputed one, as a reader would count."""
        cut, size = self.stream.bounds[-2], len(self.ngrams.vocabulary)
        known, disputed = (np.bincount(own[own >= 0], minlength=size) for own in np.split(self.columns, [cut], axis=1))
        return known, disputed

    def _sides_agree(self) -> Bools:
        """Whether the sides' rates are nearer each other than either is to the reference's."""
        known_root, disputed_root = (np.sqrt(own / total) for own, total in zip(self.sides, self.totals, strict=True))
        usual = np.sqrt(self.ngrams.usual_rates)
        return abs(known_root - disputed_root) < np.minimum(abs(known_root - usual), abs(disputed_root - usual))

    def strongest(self, sign: int, number: int) -> list[Habit]:
        """Of the n-grams whose rates show a reader why they count. Others owe their weight to related n-grams.

        They must occur in the case: the reference keeps no spellings to name them by.
        """
        strengths = sign * self.ngrams.weights * ((np.add(*self.sides) > 0) & (self._sides_agree() == (sign > 0)))
        return [self._habit(column) for column in np.argsort(-strengths)[:number] if strengths[column] > 0]

    def _habit(self, column: int) -> Habit:
        known, disputed = self.sides
        rows, starts = np.nonzero(self.columns == column)
        ngram = Ngram(self.tokens, self.stream, starts, self.view.orders[rows[-1]])
        return Habit(
            self.view.name_ngram(ngram),
            self.view.name,
            ngram.in_context() if self.view.quotable else "",
            float(self.ngrams.weights[column]),
            disputed=(disputed[column], self.totals[1]),
            known=(known[column], self.totals[0]),
            usual_rate=float(self.ngrams.usual_rates[column]),
        )

    def by_token(self) -> Floats:
        return self.view.spread(self.tokens, self.ngrams.vocabulary, self.ngrams.weights)


def evidence_by_view(explanation: Explanation) -> list[ViewEvidence]:
    return [ViewEvidence(ngrams, explanation.tokens) for ngrams in explanation.ngrams]


def strongest_habits(views: list[ViewEvidence], sign: int, number: int) -> list[Habit]:
    """For one author if `sign` is 1, against if -1. A habit that several views see is listed once."""
    habits = [habit for view in views for habit in view.strongest(sign, number)]
    distinct: dict[str, Habit] = {}
    for habit in sorted(habits, key=lambda habit: -abs(habit.weight)):
        distinct.setdefault(habit.name.strip("␣"), habit)
    return list(distinct.values())[:number]
