"""Fits a background on passages from several corpora of one language. Every step has a closed form."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from sklearn.utils.extmath import randomized_svd

from pan_evaluator.arrays import Floats, Ints
from whowrote.features.named import Values
from whowrote.features.ngrams import Vocabulary
from whowrote.scoring.background import NGRAM_STATISTICS, Background, chance_variance, genre_rates, mixture_of
from whowrote.scoring.space import expected_root
from whowrote.scoring.tallies import SIZES, Tallies, by_column
from whowrote.training.scorer.discriminants import TwinWorks, fit_discriminants
from whowrote.training.scorer.sides import Pool

_PASSAGES = 320  # from each corpus; more do not help
_DIRECTIONS = 96
_USUAL_AGREEMENT = 0.06


@dataclass(frozen=True)
class Sample:
    """Passages from one corpus."""

    pool: Pool
    chunks: list[list[int]]
    twins: Ints  # the passages whose successor is another work by the same writer
    passages_with: Floats  # for each n-gram of the wide vocabularies
    twin_works: TwinWorks

    @classmethod
    def of(cls, pool: Pool) -> "Sample":
        draw = random.Random(pool.corpus.name)
        sides = pool.draw(draw, _PASSAGES, lambda: draw.uniform(230, 700))
        chunks = [side.chunks for side in sides]
        counts, _ = pool.chunked.sums(chunks)
        counts.sum_duplicates()
        twins = np.flatnonzero([first.writer == second.writer for first, second in pairwise(sides)])
        passages_with = np.bincount(counts.indices, minlength=counts.shape[1]).astype(np.float32)
        return cls(pool, chunks, twins, passages_with, TwinWorks.of(pool))


def _vocabularies(samples: Sequence[Sample]) -> list[Vocabulary]:
    wide = samples[0].pool.chunked.vocabularies
    spread = np.sum([np.sqrt(sample.passages_with * len(sample.chunks)) for sample in samples], axis=0)
    by_view = np.split(spread, np.cumsum([len(keys) for keys in wide])[:-1])
    return [
        np.sort(keys[np.argsort(-own, kind="stable")[: min(size, np.count_nonzero(own))]])
        for keys, own, size in zip(wide, by_view, SIZES.values(), strict=True)
    ]


def _writer_shares(residuals: Sequence[Floats], twins: Sequence[Ints]) -> tuple[Floats, Floats]:
    """Each n-gram's intraclass correlation: over all corpora, and as a mean that no one corpus can sway."""
    shared = np.array(
        [np.einsum("ij,ij->j", rows[at], rows[at + 1]) for rows, at in zip(residuals, twins, strict=True)]
    )
    pairs = np.array([len(at) for at in twins], np.float32)
    whole = pairs[:, None] * [np.einsum("ij,ij->j", rows, rows) / len(rows) for rows in residuals]
    total, weights = whole.sum(axis=0) + 1e-9, pairs / max(1, pairs.sum())
    by_corpus = shared / (whole + 0.3 * total * weights[:, None] + 1e-12)
    return np.clip(shared.sum(axis=0) / total, -0.2, 0.6), weights @ np.clip(by_corpus, -0.1, 0.2)


def _traits(residuals: Floats, circumstances: Values, twins: Ints) -> list[float]:
    """In the order of GENRE_TRAITS. A few imagined pairs steady the agreement of a corpus that has few."""
    agreement = (np.sum(residuals[twins] * residuals[twins + 1]) + 10 * _USUAL_AGREEMENT) / (len(twins) + 10)
    return [*(np.asarray(circumstances[name]).mean() for name in ("oddness in words", "purity")), 10 * agreement]


def _rates(corpora: Sequence[Tallies]) -> tuple[Floats, Floats, Floats]:
    """Each corpus's rates, the language's, and how much they vary."""
    counts, totals = (np.array([rows.sum(axis=0) for rows in part]) for part in zip(*corpora, strict=True))
    say = np.sqrt([len(corpus.counts) for corpus in corpora], dtype=np.float32)
    say /= say.sum()
    usual = say @ (counts / by_column(totals)) + np.float32(1e-7)
    rates = genre_rates(counts, totals, usual)
    return rates, usual, np.sqrt(say @ (np.sqrt(rates / usual) - 1) ** 2)


def fit_background(samples: Sequence[Sample]) -> Background:
    vocabularies, twins = _vocabularies(samples), [sample.twins for sample in samples]
    corpora = [sample.pool.chunked.tallies(sample.chunks, vocabularies) for sample in samples]
    rates, usual, genre_spread = _rates(corpora)
    counts, totals = (np.concatenate(part) for part in zip(*corpora, strict=True))
    expected = mixture_of(counts, rates) @ rates * by_column(totals)
    roots, usual_roots = np.sqrt(counts), expected_root(expected)
    levels = (roots.sum(axis=0) + 1) / (usual_roots.sum(axis=0) + 1)
    variances = ((roots - levels * usual_roots) ** 2).mean(axis=0)
    evenness = np.minimum((np.count_nonzero(counts, axis=0) + 1) / (1 - np.expm1(-expected).sum(axis=0)), 1.2)
    in_passage, is_used = usual * by_column(totals.mean(axis=0)), counts.sum(axis=0) > 0
    scales = (is_used * evenness**0.8 * np.minimum(in_passage, 2) ** 0.1 / (np.sqrt(variances) + 0.01)).astype(
        np.float32
    )

    discriminants = fit_discriminants([sample.twin_works for sample in samples], vocabularies, usual, in_passage)
    names, unset = [sample.pool.corpus.name for sample in samples], np.empty(0)
    background = Background(vocabularies, names, rates, usual, levels, scales, unset, unset, discriminants, unset)
    residuals, _, _, circumstances = zip(*map(background.residuals, corpora), strict=True)
    directions = randomized_svd(np.concatenate(residuals), _DIRECTIONS, n_iter=2, random_state=0)[2]
    centred = [rows - rows.mean(axis=0) for rows in residuals]
    writer_share, steady_writer_share = _writer_shares(centred, twins)
    values = {
        "rate": np.log(in_passage + 1e-3),
        "dispersion": np.log((variances + 1e-4) / (chance_variance(expected).mean(axis=0) + 1e-4)),
        "evenness": np.log(evenness),
        "writer share": writer_share,
        "steady writer share": steady_writer_share,
        "genre spread": genre_spread,
        "level": np.log(levels),
        "pairs": np.log1p(sum(map(len, twins))),
    }
    return replace(
        background,
        statistics=NGRAM_STATISTICS.stack(values, scales.shape) * is_used[:, None],
        directions=directions,
        traits=np.array([_traits(*own) for own in zip(centred, circumstances, twins, strict=True)], np.float32),
    )
