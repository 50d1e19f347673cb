"""A verification's evidence, taken apart by habit and by token of the disputed text."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.casework.translation import retold
from whowrote.features.naming import Ngram, as_stems, as_words
from whowrote.features.ngrams import Stream, columns_of
from whowrote.features.views import View
from whowrote.methods.verifier.model import Explanation, NgramWeights
from whowrote.text.tokens import Tokens

Tally = tuple[float, float]  # occurrences, out of how many of the view's n-grams

# A habit recurs: this often on each side if they share it, and this often on one if they differ in it.
_LEAST_SHARED, _LEAST_DIFFERING = 2, 3
_SUBJECT_WORDS = ("[noun]", "[name]", "[verb]", "[adjective]")
# In a habit's name, what `features.naming` wrote rather than the writer.
_OUR_WORDS = re.compile(r"\[[A-Za-z ]+\]|^marks(?=  )|^[a-z ]*(?:common|rare)(?= \[\w)|^[a-z ]+ of length(?= \d)")


@dataclass(frozen=True)
class Habit:
    name: str
    view: str
    example: str
    weight: float  # its part in the log ratio
    disputed: Tally
    known: Tally
    usual_rate: float  # among other writers

    @property
    def label(self) -> str:
        """Its name in the report's language."""
        return _OUR_WORDS.sub(lambda match: retold(match[0]), self.name)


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
        """Of the recurring n-grams whose rates show a reader why they count. Others borrow related ones' weight."""
        recurs = np.minimum(*self.sides) >= _LEAST_SHARED if sign > 0 else np.maximum(*self.sides) >= _LEAST_DIFFERING
        strengths = sign * self.ngrams.weights * (recurs & (self._sides_agree() == (sign > 0)))
        columns = np.argsort(-strengths)[: np.count_nonzero(strengths > 0)]
        return list(islice(filter(None, map(self._habit, columns)), number))

    def _tells_the_subject(self, ngram: Ngram) -> bool:
        content = (at for at in ngram.origins if not self.tokens.is_stopword[self.tokens.ids[at]])
        is_spelt_out = self.view.name_ngram in (as_words, as_stems)
        return is_spelt_out and any(ngram.part_of_speech(at) in _SUBJECT_WORDS for at in content)

    def _habit(self, column: int) -> Habit | None:
        known, disputed = self.sides
        rows, starts = np.nonzero(self.columns == column)
        ngram = Ngram(self.tokens, self.stream, starts, self.view.orders[rows[-1]])
        if self._tells_the_subject(ngram):
            return None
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
