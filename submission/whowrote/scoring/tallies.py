"""Texts as rows of counts in the scorer's views, side by side.

Counts add up, so a writer's several texts are one row, however they were cut into files.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from whowrote.features.ngrams import Vocabulary
from whowrote.features.streams import SUBJECT_BUCKETS
from whowrote.features.views import VIEWS
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import with_plain_marks
from whowrote.text.tokens import Tokens

# Each view's number of n-grams. The first three tell a text's genre; the last is no evidence, but tells its subject.
# Character n-grams are left out: they cost the most time, and add nothing to these. So are sentence lengths,
# which a text that is cut in mid-sentence would sway.
SIZES = {
    "words": 3000,
    "phrase patterns": 2000,
    "punctuation": 300,
    "word endings": 700,
    "word pairs": 2500,
    "stopwords": 300,
    "parts of speech": 800,
    "pairs of parts of speech": 200,
    "common and rare words": 90,
    "words between marks": 14,
    "spacing and capitals": 500,
    "clause openers": 500,
    "subject": SUBJECT_BUCKETS,
}
SCORER_VIEWS = [VIEWS[name] for name in SIZES]
STYLE_VIEWS = SCORER_VIEWS[:-1]
STARTS = np.cumsum([0, *SIZES.values()])
SPANS = [slice(start, end) for start, end in pairwise(STARTS.tolist())]  # each view's columns
VIEW_OF_COLUMN = np.repeat(np.arange(len(SIZES)), list(SIZES.values()))
GENRE_VIEWS = 3


def plain_tokens(texts: Iterable[str], pack: LanguagePack) -> Tokens:
    """Without what a word processor decides, and sentence by sentence: the files that texts came in leave no trace."""
    return Tokens([with_plain_marks(text) for text in texts], pack, by_sentence=True)


def by_column(by_view: Floats) -> Floats:
    """Repeats each view's value for all its n-grams."""
    return np.repeat(by_view, list(SIZES.values())[: by_view.shape[-1]], axis=-1)


def view_sums(columns: Floats) -> Floats:
    return np.add.reduceat(columns, STARTS[STARTS < columns.shape[-1]], axis=-1)  # noqa: SIM300


class Tallies(NamedTuple):
    counts: Floats  # texts by n-grams. A view with fewer n-grams than its size leaves columns empty.
    totals: Floats  # texts by views: all n-grams, in the vocabulary or not

    @classmethod
    def of(cls, tokens: Tokens, vocabularies: Sequence[Vocabulary]) -> "Tallies":
        """With the first views only, if there are fewer vocabularies."""
        counts = np.zeros((len(tokens), STARTS[len(vocabularies)]), np.float32)
        totals = np.zeros((len(tokens), len(vocabularies)), np.float32)
        for number, (view, vocabulary) in enumerate(zip(SCORER_VIEWS, vocabularies, strict=False)):
            counts[:, SPANS[number]][:, : len(vocabulary)], totals[:, number] = view.tally(tokens, vocabulary)
        return cls(counts, totals)

    def at(self, index: object) -> "Tallies":
        return Tallies(*(rows[index] for rows in self))  # type: ignore[call-overload]

    def pooled(self, groups: Sequence[Sequence[int] | Ints]) -> "Tallies":
        """A row for each group of texts."""
        return Tallies(*(np.stack([rows[list(group)].sum(axis=0) for group in groups]) for rows in self))
