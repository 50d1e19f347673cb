"""Texts as weighted vectors of n-grams, and the similarities between them.

An n-gram's weight is a learned function of how it is spread over the problem's own texts. One that comes in bursts,
or only among the known texts, tells of a topic; one that is spread thinly tells of a habit.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from whowrote.features.ngrams import Counts
from whowrote.languages import choose_pack
from whowrote.languages.taggers import with_tagger
from whowrote.languages.tokens import Tokens
from whowrote.methods.attributor.arrangement import Batch
from whowrote.methods.attributor.network import Floats, Network
from whowrote.methods.attributor.views import FAMILIES, VIEWS, Material, View

_DENSE_ABOVE = 1 / 25  # for an n-gram in more than this share of the texts, dense products are the faster
_DENSE_CELLS = 2**24


@dataclass(frozen=True)
class Table:
    """One view's n-grams that occur in two texts or more."""

    keys: NDArray[np.uint32]
    values: csc_array  # texts by n-grams
    traits: Floats  # n-grams by what the weighting goes by

    def weighted(self, log_weights: Floats) -> csc_array:
        return scale_columns(self.values, np.exp(log_weights / 2))


def scale_columns(matrix: csc_array, factors: Floats) -> csc_array:
    data = matrix.data * np.repeat(factors.astype(np.float32), np.diff(matrix.indptr))
    return csc_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def analyse(batch: Batch, tagger: str) -> Material:
    texts = batch.texts
    return Material(Tokens(texts, with_tagger(choose_pack(texts, batch.language), tagger)))


def _shared_columns(counts: Counts) -> tuple[NDArray[np.uint32], csc_array]:
    # One sort of key and place together is several times as fast as an argsort.
    packed = counts.keys.astype(np.uint64) << np.uint64(32) | np.arange(len(counts.keys), dtype=np.uint64)
    packed.sort()
    keys = (packed >> np.uint64(32)).astype(np.uint32)
    same = np.zeros(len(keys) + 1, bool)
    same[1:-1] = keys[1:] == keys[:-1]
    shared = np.flatnonzero(same[1:] | same[:-1])
    places = packed[shared].astype(np.uint32).astype(np.intp)
    starts = np.flatnonzero(~same[shared])
    parts = (counts.counts[places].astype(np.float32), counts.rows[places], np.append(starts, len(shared)))
    return keys[shared[starts]], csc_array(parts, shape=(len(counts), len(starts)))


def tabulate(view: View, material: Material, owners: NDArray[np.intp]) -> Table:
    counts = Counts.of(view.read(material).stream, view.orders)
    keys, matrix = _shared_columns(counts)
    texts, known, candidates = len(counts), len(owners), int(owners[-1]) + 1
    rows, starts = matrix.indices, matrix.indptr[:-1]

    def column_sums(values: NDArray[np.generic]) -> Floats:
        return np.add.reduceat(values, starts, dtype=np.float32)

    per_count = 1 / np.maximum(counts.totals, 1).astype(np.float32)
    shares = matrix.data * per_count[rows]
    roots = np.sqrt(shares)
    mean_square = column_sums(shares) / texts
    variance = np.maximum(mean_square - (column_sums(roots) / texts) ** 2, 0) + 0.1 * per_count.mean() / texts
    in_texts, occurrences = np.diff(matrix.indptr).astype(np.float32), column_sums(matrix.data)
    is_known = rows < known
    owner = np.append(owners, np.full(texts - known, -1)).astype(np.int32)[rows]
    new_owner = np.ones(len(rows), bool)
    new_owner[1:] = owner[1:] != owner[:-1]
    new_owner[starts] = True
    in_known, in_candidates = column_sums(is_known), column_sums(new_owner & is_known)

    def by_chance(draws: Floats, bins: int) -> Floats:
        return -bins * np.expm1(-draws / bins)

    # Each is scaled to vary by about 1 around 0.
    spread = (
        np.log(in_texts) - 1.5,
        np.log(in_texts / texts) + 2,
        np.log(occurrences / in_texts),
        np.log(by_chance(occurrences, texts) / in_texts) * 3,
        np.log(variance / mean_square + 1e-3),
        np.log(variance / per_count.mean()) + 2,
        np.log((in_known + 0.5) / (in_texts * (known / texts) + 0.5)) * 2,
        np.log((in_texts - in_known + 0.5) / (in_texts * (1 - known / texts) + 0.5)) * 2,
        np.log((in_candidates + 0.5) / (by_chance(in_known, candidates) + 0.5)) * 2,
        np.log(in_candidates + 0.5) - 1,
        np.log1p(len(keys)) - 8.5,
        np.log1p(np.median(material.tokens.lengths)) - 6.5,
        np.log(texts) - 4,
    )
    traits = np.zeros((len(spread) + len(VIEWS), len(keys)), np.float32)
    for row, trait in zip(traits, spread, strict=False):
        row[:] = trait
    traits[len(spread) + VIEWS.index(view)] = 1
    # Halfway to z-scores, and with a total variance of 1 in each view.
    deviation = np.sqrt(variance)
    matrix.data = roots
    return Table(keys, scale_columns(matrix, (deviation * deviation.sum()) ** -0.5), traits.T)


def products(vectors: csc_array) -> Floats:
    """Every text's inner product with every other."""
    texts = vectors.shape[0]
    is_common = np.diff(vectors.indptr) > max(3, texts * _DENSE_ABOVE)
    rare, common = vectors[:, np.flatnonzero(~is_common)], np.flatnonzero(is_common)
    total = (rare.tocsr() @ rare.T).toarray()
    for first in range(0, len(common), step := _DENSE_CELLS // texts):
        block = vectors[:, common[first : first + step]].toarray()
        total += block @ block.T
    return total


def centred_cosines(inner: Floats) -> tuple[Floats, Floats]:
    """Cosines as seen from the mean text, and the reciprocal of each text's distance from it."""
    centred = inner - inner.mean(0, dtype=np.float64)
    centred -= centred.mean(1, keepdims=True)
    scales = np.maximum(np.diag(centred), 1e-6) ** -0.5
    centred *= scales
    centred *= scales[:, None]
    return centred, scales


@dataclass(frozen=True)
class Space:
    """All that the decision knows of a batch. The known texts come first."""

    families: list[Floats]  # inner products within each family of views
    lengths: NDArray[np.int64]  # in tokens
    owners: NDArray[np.intp]

    @classmethod
    def of(cls, material: Material, owners: NDArray[np.intp], weighting: Network) -> "Space":
        texts = len(material.tokens)
        families = {family: np.zeros((texts, texts), np.float32) for family in FAMILIES}
        for view in VIEWS:
            table = tabulate(view, material, owners)
            families[view.family] += products(table.weighted(weighting(table.traits)))
        return cls(list(families.values()), material.tokens.lengths, owners)
