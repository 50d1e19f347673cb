"""Fits the axes of the overall profile: linear discriminant analysis of writers within genres."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csc_array

from pan_evaluator.arrays import Floats, Ints
from whowrote.features.ngrams import Vocabulary
from whowrote.scoring.profile import AXES, BANDS, COMMON_NGRAMS, GENRE_AXES, Discriminants, departures
from whowrote.scoring.tallies import SPANS, Tallies
from whowrote.training.scorer.sides import Pool

_DRAWS, _PASSAGES = 3, 600
_AMPLE_WRITERS = 200
_SHRINKAGE = 0.3
_USUAL_TOKENS = 500


@dataclass(frozen=True)
class TwinWorks:
    """Many passages from one corpus, counted in the wide vocabularies."""

    pool: Pool
    counts: csc_array
    totals: Floats
    twins: Ints  # the passages whose successor is another work by the same writer

    @classmethod
    def of(cls, pool: Pool) -> "TwinWorks":
        draw, chunks, twins = random.Random(pool.corpus.name), list[list[int]](), []
        for _ in range(_DRAWS):
            sides = pool.draw(draw, _PASSAGES, lambda: draw.uniform(230, 900))
            twins += [len(chunks) + at for at, (a, b) in enumerate(pairwise(sides)) if a.writer == b.writer]
            chunks += [side.chunks for side in sides]
        counts, totals = pool.chunked.sums(chunks)
        return cls(pool, counts.tocsc(), totals, np.array(twins, np.intp))

    def moments(self, vocabularies: Sequence[Vocabulary], columns: Ints, usual: Floats) -> tuple[Floats, Floats]:
        """The mean, and the covariances within a writer and between writers."""
        places = self.pool.chunked.columns_in(vocabularies)
        counts = np.zeros((len(self.totals), len(usual)), np.float32, order="F")
        wanted = np.flatnonzero(np.isin(places, columns))
        counts[:, places[wanted]] = self.counts[:, wanted].toarray()
        rows = departures(Tallies(counts, self.totals), columns, usual[columns])
        rows -= (mean := rows.mean(axis=0))
        first, second = rows[self.twins], rows[self.twins + 1]
        noise = (_USUAL_TOKENS / self.totals[:, :1]) ** 0.8
        gaps, shared = (first - second) / np.sqrt(noise[self.twins] + noise[self.twins + 1]), first.T @ second
        return mean, np.array([gaps.T @ gaps, (shared + shared.T) / 2], float) / max(1, len(self.twins))


def fit_discriminants(
    corpora: Sequence[TwinWorks], vocabularies: Sequence[Vocabulary], usual: Floats, in_passage: Floats
) -> Discriminants:
    """`in_passage` is each n-gram's expected count in one."""
    columns = np.argsort(-in_passage[: SPANS[-1].start], kind="stable")[:COMMON_NGRAMS]
    say = [min(len(own.pool.repeaters), _AMPLE_WRITERS) ** 0.5 + 1e-6 for own in corpora]
    means, covariances = zip(*(own.moments(vocabularies, columns[:AXES], usual) for own in corpora), strict=True)
    within, between = np.average(covariances, 0, say)
    floor = within.diagonal() + 0.1 * within.diagonal().mean() + 1e-9
    within = (1 - _SHRINKAGE) * within + _SHRINKAGE * np.diag(floor)
    ratios, axes = eigh(between, within)
    in_genre = within + (within @ axes * np.maximum(ratios, 0)) @ (within @ axes).T
    genre_axes = eigh(np.cov(means, rowvar=False, bias=True), in_genre)[1][:, -GENRE_AXES:] / np.sqrt(GENRE_AXES)
    ratios, axes = np.maximum(ratios[::-1], 0), axes[:, ::-1]
    weights = (ratios + 0.02) / (1 + 2 * ratios)
    for band in BANDS:
        weights[band] /= weights[band].sum()
    return Discriminants(columns, np.hstack((axes * np.sqrt(weights), genre_axes), dtype=np.float32))
