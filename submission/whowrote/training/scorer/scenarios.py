"""The scenarios that the scorer is fitted in: some writers, and a background that has not met them.

If their genre were always in the background, the scorer would call nearly every pair of a new genre one writer.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from whowrote.scoring.background import Background
from whowrote.training.corpora.splits import WriterSplit
from whowrote.training.scorer.backgrounds import Sample, fit_background
from whowrote.training.scorer.chunks import ChunkedCorpus
from whowrote.training.scorer.sides import Pool

_WRITER_FOLDS = 3
_LEAST_WRITERS, _LEAST_REPEATERS, _AMPLE_REPEATERS = 4, 3, 150


@dataclass(frozen=True)
class Scenario:
    pool: Pool
    background: Background
    is_familiar: bool  # whether the background has other writers of the pool's genre
    others: Sequence[Pool]  # the language's other genres
    reserved: frozenset[str]  # the writers on whom a combiner is tried in familiar genres

    @property
    def weight(self) -> float:
        """A corpus counts by the root of its size. Books count more: only they teach what long texts are worth."""
        folds = _WRITER_FOLDS if self.is_familiar else 1
        size = min(len(self.pool.repeaters) * folds, _AMPLE_REPEATERS) ** 0.5
        return size * (3 if self.pool.chunked.has_books else 1) / (_WRITER_FOLDS if self.is_familiar else 2)


def _genre_groups(corpora: Sequence[ChunkedCorpus]) -> Iterator[list[str]]:
    """Each genre comes twice, in different company, so that two sides can be in two genres that are both new."""
    genres = sorted({corpus.corpus.genre for corpus in corpora})
    for groups in (4, 8):
        random.Random(groups).shuffle(genres)
        yield from (genres[first::groups] for first in range(min(groups, len(genres))))


def arrange(corpora: Sequence[ChunkedCorpus], split: WriterSplit) -> tuple[Background, list[Scenario]]:
    """For one language: the background of all its corpora, and the scenarios."""
    everyone = [Pool(corpus) for corpus in corpora]
    samples, scenarios = [Sample.of(pool) for pool in everyone], list[Scenario]()
    writers = frozenset(writer for pool in everyone for writer in pool.sources)
    folds = [
        frozenset(writer for writer in writers if split.share(writer, _WRITER_FOLDS, "background") == fold)
        for fold in range(_WRITER_FOLDS)
    ]

    def add(pools: Sequence[Pool], background: Background, company: Sequence[Pool], *, is_familiar: bool) -> None:
        for pool in pools:
            if len(pool.sources) >= _LEAST_WRITERS and len(pool.repeaters) >= _LEAST_REPEATERS:
                others = [other for other in company if other.corpus.genre != pool.corpus.genre and other.sources]
                scenarios.append(Scenario(pool, background, is_familiar, others, folds[0]))

    for fold in folds:
        inside, outside = ([Pool(corpus, own) for corpus in corpora] for own in (fold, writers - fold))
        add(inside, fit_background([Sample.of(pool) for pool in outside if pool.sources]), inside, is_familiar=True)
    for group in _genre_groups(corpora):
        if kept := [sample for sample in samples if sample.pool.corpus.genre not in group]:
            left_out = [pool for pool in everyone if pool.corpus.genre in group]
            add(left_out, fit_background(kept), [*everyone, *left_out * 3], is_familiar=False)
    return fit_background(samples), scenarios
