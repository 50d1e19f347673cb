"""A verification's evidence, taken apart by habit and by token of the disputed text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.casework.verification import Workings
from whowrote.features.naming import Ngram
from whowrote.features.ngrams import Stream, columns_of
from whowrote.features.views import View
from whowrote.methods.verifier.reference import LONE_VIEWS, QuarterCounts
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
    reference: Tally


@dataclass(frozen=True)
class ViewEvidence:
    view: View
    tokens: Tokens
    case: QuarterCounts
    reference: QuarterCounts
    weights: Floats  # for each n-gram of the vocabulary

    @cached_property
    def stream(self) -> Stream:
        return self.view.read(self.tokens)

    @cached_property
    def columns(self) -> Ints:
        """For each order and position in the stream, the n-gram's place in the vocabulary, or -1."""
        keys = self.stream.ngrams(self.view.orders)
        return columns_of(keys, self.case.vocabulary).astype(np.intp) - 1

    @cached_property
    def sides(self) -> tuple[Ints, Ints]:
        """Each n-gram's count in the known texts and in the disputed one, as a reader would count."""
        cut, size = self.stream.bounds[-2], len(self.case.vocabulary)
        known, disputed = (np.bincount(own[own >= 0], minlength=size) for own in np.split(self.columns, [cut], axis=1))
        return known, disputed

    def _sides_agree(self) -> Bools:
        """Whether the sides' rates are nearer each other than either is to the reference's."""
        known, disputed = self.sides
        known_root, disputed_root, usual = (
            np.sqrt(known / self.case.totals[:-1].sum()),
            np.sqrt(disputed / self.case.totals[-1].sum()),
            np.sqrt(self.reference.quarters.sum(axis=(0, 1)) / self.reference.totals.sum()),
        )
        return abs(known_root - disputed_root) < np.minimum(abs(known_root - usual), abs(disputed_root - usual))

    def strongest(self, sign: int, number: int) -> list[Habit]:
        """Of the n-grams whose rates show a reader why they count. Others owe their weight to related n-grams.

        They must occur in the case: the reference keeps no spellings to name them by.
        """
        # The verifier counts in quarters of texts, and a cut can make a short sentence that nobody wrote.
        counted, written = self.case.quarters.sum(axis=(0, 1)), np.add(*self.sides)
        strengths = sign * self.weights * ((counted > 0) & (counted <= written) & (self._sides_agree() == (sign > 0)))
        return [self._habit(column) for column in np.argsort(-strengths)[:number] if strengths[column] > 0]

    def _habit(self, column: int) -> Habit:
        known, disputed = self.sides
        rows, starts = np.nonzero(self.columns == column)
        ngram = Ngram(self.tokens, self.stream, starts, self.view.orders[rows[-1]])
        return Habit(
            self.view.name_ngram(ngram),
            self.view.name,
            ngram.in_context() if self.view.quotable else "",
            float(self.weights[column]),
            disputed=(disputed[column], self.case.totals[-1].sum()),
            known=(known[column], self.case.totals[:-1].sum()),
            reference=(self.reference.quarters[..., column].sum(), self.reference.totals.sum()),
        )

    def by_token(self) -> Floats:
        return self.view.spread(self.tokens, self.case.vocabulary, self.weights)


def evidence_by_view(workings: Workings) -> list[ViewEvidence]:
    comparison, tokens, weights = workings.comparison, workings.verdict.case.tokens, workings.weights
    parts = zip(LONE_VIEWS, comparison.tables, workings.reference().tables, comparison.by_ngram, strict=True)
    return [ViewEvidence(own.view, tokens, case, other, weights @ by_ngram) for own, case, other, by_ngram in parts]


def strongest_habits(views: list[ViewEvidence], sign: int, number: int) -> list[Habit]:
    """For one author if `sign` is 1, against if -1. A habit that several views see is listed once."""
    habits = [habit for view in views for habit in view.strongest(sign, number)]
    distinct: dict[str, Habit] = {}
    for habit in sorted(habits, key=lambda habit: -abs(habit.weight)):
        distinct.setdefault(habit.name.strip("␣"), habit)
    return list(distinct.values())[:number]
