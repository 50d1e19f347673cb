"""A problem's texts as rows of feature values, and their splits into training and validation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain, pairwise

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from pan_evaluator.files.errors import InputError
from whowrote.features import streams
from whowrote.features.ngrams import Counts
from whowrote.methods.papers.bagging.settings import BaggingSettings
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.tokens import Tokens

_VIEWS = {"words": (streams.words, [1]), "trigrams": (streams.characters, [3])}
_CHUNK = re.compile(r"\S+\s*")
_ENOUGH_TEXTS = 3
_PASSAGE_WORDS = 500
_FEWEST_PASSAGES, _MOST_PASSAGES = 4, 16  # for each author
_FOLDS = 5
# A split trains on no more, for the kernel matrix grows with the square.
_MAX_TEXTS, _MAX_TEXTS_AN_AUTHOR = 4000, 100


@dataclass(frozen=True)
class Split:
    training: Ints
    validation: Ints


def _passages(text: str, author_texts: int) -> list[str]:
    if author_texts >= _ENOUGH_TEXTS:
        return [text]
    words = _CHUNK.findall(text)
    count = np.clip(len(words) // _PASSAGE_WORDS, _FEWEST_PASSAGES // author_texts, _MOST_PASSAGES // author_texts)
    edges = np.linspace(0, len(words), min(count, len(words)) + 1).astype(int)
    return ["".join(words[start:end]).strip() for start, end in pairwise(edges)]


def feature_rows(
    texts: Sequence[str], known: int, pack: LanguagePack, settings: BaggingSettings, passages: Sequence[int] = ()
) -> Floats:
    """Each text's values for the T features that are most frequent in the first `known` texts.

    `passages` says how many of these each whole text was cut into.
    """
    stream, orders = _VIEWS[settings.features]
    counts = Counts.of(stream(Tokens(texts, pack)), orders)
    matrix = counts.sparse()
    totals = matrix[:known].sum(axis=0)
    if not totals.any():
        raise InputError(f"the known texts hold no {settings.features}")
    elsewhere = totals
    if max(passages, default=1) > 1:
        # A novel's names tell its passages apart perfectly and say nothing of the next novel, so a feature is ranked
        # without the text that has most of it.
        starts, by_row = np.cumsum([0, *passages]), matrix.tocsr()
        elsewhere = totals - reduce(np.maximum, (by_row[start:end].sum(axis=0) for start, end in pairwise(starts)))
    rows = matrix[:, np.lexsort((-totals, -elsewhere))[: min(settings.T, np.count_nonzero(totals))]].toarray()
    if settings.values != "counts":
        rows /= np.maximum(counts.totals, 1)[:, None]
    return np.sqrt(rows) if settings.values == "roots" else rows


@dataclass(frozen=True)
class Samples:
    known: Floats  # whole texts, or passages where an author has few texts
    authors: Ints  # of each known row
    unknown: Floats
    is_open: bool = False  # whether an unknown text may be by none of the authors

    @classmethod
    def of(
        cls, candidates: Sequence[Sequence[str]], unknown: Sequence[str], pack: LanguagePack, settings: BaggingSettings
    ) -> "Samples":
        passages = [_passages(text, len(texts)) for texts in candidates for text in texts]
        sizes = [len(own) for own in passages]
        authors = np.arange(len(candidates)).repeat([len(texts) for texts in candidates]).repeat(sizes)
        rows = feature_rows([*chain(*passages), *unknown], len(authors), pack, settings, sizes)
        return cls(rows[: len(authors)], authors, rows[len(authors) :])

    @property
    def author_count(self) -> int:
        return int(self.authors.max()) + 1

    def _folds(self, author: int, random: np.random.Generator) -> Iterator[Split]:
        """One author's splits, without end. Each row is held out once before any is held out twice."""
        rows = np.flatnonzero(self.authors == author)
        most = np.clip(_MAX_TEXTS // self.author_count, 2, _MAX_TEXTS_AN_AUTHOR)
        while True:
            for fold in np.array_split(random.permutation(rows), min(len(rows), _FOLDS)):
                held_out = np.isin(rows, fold) & (len(rows) > 1)
                yield Split(*(random.permutation(rows[side])[:most] for side in (~held_out, held_out)))

    def splits(self, count: int, random: np.random.Generator) -> Iterator[Split]:
        folds = [self._folds(author, random) for author in range(self.author_count)]
        for _ in range(count):
            parts = [next(own) for own in folds]
            yield Split(np.concatenate([p.training for p in parts]), np.concatenate([p.validation for p in parts]))
