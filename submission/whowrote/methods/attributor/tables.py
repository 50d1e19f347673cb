"""One view's n-grams as a table of texts by n-grams, with the traits that each n-gram's weight is learned from.

An n-gram that comes in bursts, or only among the known texts, tells of a topic. One that is spread thinly tells of
a habit. The traits are measured on the problem's own texts, so they serve for any language.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from whowrote.features.ngrams import NO_NGRAM, Stream
from whowrote.languages.tokens import Shape
from whowrote.methods.attributor.network import Floats
from whowrote.methods.attributor.views import VIEWS, Material, View

_SECTIONS = 8  # of each text; an n-gram that keeps to few of them comes in bursts


def scale_columns(matrix: csc_array, factors: Floats) -> csc_array:
    data = matrix.data * np.repeat(factors.astype(np.float32), np.diff(matrix.indptr))
    return csc_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


@dataclass(frozen=True)
class Table:
    """Of the n-grams that occur in two texts or more."""

    keys: NDArray[np.uint32]  # ascending
    values: csc_array  # texts by n-grams
    traits: Floats  # n-grams by traits

    def weighted(self, log_weights: Floats) -> csc_array:
        return scale_columns(self.values, np.exp(log_weights / 2))


def _changes(values: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Where a run of equal values starts, and one more True for the end."""
    changes = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return changes


class _Occurrences:
    """Unlike `Counts`, this sorts by n-gram and remembers where in the texts they stand."""

    def __init__(self, stream: Stream, order: int) -> None:
        lengths = np.diff(stream.bounds)
        # Sorting key and place as one number is several times as fast as an argsort.
        packed = np.empty(len(stream.symbols), [("place", "<u4"), ("key", "<u4")])
        packed["key"], packed["place"] = stream.ngrams((order,))[0], np.arange(len(packed), dtype=np.uint32)
        packed.view("<u8").sort()
        packed = packed[np.count_nonzero(packed["key"] == NO_NGRAM) :]
        section_sizes = np.diff(lengths[:, None] * np.arange(_SECTIONS + 1) // _SECTIONS).ravel()
        sections = np.repeat(np.arange(len(section_sizes), dtype=np.int32), section_sizes).take(packed["place"])
        rows = sections // _SECTIONS
        new_key = _changes(packed["key"])
        cells = np.flatnonzero(new_key | _changes(rows))
        opens_column = new_key[cells]
        shared = np.flatnonzero(~(opens_column[:-1] & opens_column[1:]))
        firsts, ends = cells[shared], cells[shared + 1]
        starts = np.flatnonzero(opens_column[shared])
        parts = ((ends - firsts).astype(np.float32), rows[firsts], np.append(starts, len(shared)).astype(np.int32))
        self.counts = csc_array(parts, shape=(len(lengths), len(starts)))
        column_starts, column_ends = firsts[starts], ends[self.counts.indptr[1:] - 1]
        self.keys, self.first_places = packed["key"][column_starts], packed["place"][column_starts]
        occupied = np.cumsum(new_key | _changes(sections), dtype=np.int32)
        self.in_sections = (occupied[column_ends] - occupied[column_starts]).astype(np.float32)

    def sums(self, values: NDArray[np.generic]) -> Floats:
        """Each n-gram's sum of `values`, which has an entry for each cell of `counts`."""
        return np.add.reduceat(values, self.counts.indptr[:-1], dtype=np.float32)


def _bins_hit(draws: Floats, bins: int) -> Floats:
    """How many bins that many random draws are expected to reach."""
    return -bins * np.expm1(draws * np.float32(np.log1p(-1 / bins)))


def _spread_traits(found: _Occurrences, owners: NDArray[np.intp]) -> list[Floats]:
    counts, rows = found.counts.data, found.counts.indices
    texts, known, candidates = found.counts.shape[0], len(owners), int(owners[-1]) + 1
    in_texts, occurrences = np.diff(found.counts.indptr).astype(np.float32), found.sums(counts)
    is_known = rows < known
    new_owner = _changes(owners.astype(np.int32).take(rows, mode="clip"))
    new_owner[found.counts.indptr] = True
    in_known, in_candidates = found.sums(is_known), found.sums(new_owner[:-1] & is_known)
    return [
        np.log(in_texts) - 1.5,
        np.log(in_texts / texts) + 2,
        np.log(occurrences / in_texts),
        np.log(_bins_hit(occurrences, texts) / in_texts) * 3,
        np.log(found.sums(_bins_hit(counts, _SECTIONS)) / found.in_sections) * 6,
        np.log((in_known + 0.5) / (in_texts * (known / texts) + 0.5)) * 2,
        np.log((in_texts - in_known + 0.5) / (in_texts * (1 - known / texts) + 0.5)) * 2,
        np.log((in_candidates + 0.5) / (_bins_hit(in_known, candidates) + 0.5)) * 2,
        np.log(in_candidates + 0.5) - 1,
    ]


def _wording_traits(material: Material, tokens: NDArray[np.int32]) -> list[Floats]:
    """`tokens` holds, for each place in the n-gram, its token at each n-gram's first occurrence."""
    shapes, rarity = material.shapes[tokens], np.log1p(material.ranks[tokens], dtype=np.float32) / 2 - 2.5
    return [
        rarity.max(0),
        rarity.mean(0),
        (shapes == Shape.PUNCTUATION).mean(0, dtype=np.float32) * 3,
        ((shapes == Shape.TITLE) | (shapes == Shape.UPPER)).mean(0, dtype=np.float32) * 3,
        (tokens[0] != tokens[-1]).astype(np.float32),
    ]


def tabulate(view: View, material: Material, owners: NDArray[np.intp]) -> Table:
    reading = view.read(material)
    found = _Occurrences(reading.stream, view.order)
    texts = len(material.tokens)
    per_count = 1 / np.maximum(np.diff(reading.stream.bounds), 1).astype(np.float32)
    shares = found.counts.data * per_count.take(found.counts.indices)
    roots = np.sqrt(shares)
    mean_square = found.sums(shares) / texts
    variance = np.maximum(mean_square - (found.sums(roots) / texts) ** 2, 0) + 0.1 * per_count.mean() / texts
    # Each trait is scaled to vary by about 1 around 0. Then follows a mark for the view.
    measured = [
        *_spread_traits(found, owners),
        *_wording_traits(
            material, reading.origins(material.tokens)[found.first_places + np.arange(view.order)[:, None]]
        ),
        np.log(variance / mean_square + 1e-3),
        np.log(variance / per_count.mean()) + 2,
        np.log1p(len(found.keys)) - 8.5,
        np.log1p(np.median(material.tokens.lengths)) - 6.5,
        np.log(texts) - 4,
    ]
    traits = np.zeros((len(measured) + len(VIEWS), len(found.keys)), np.float32)
    for number, trait in enumerate(measured):
        traits[number] = trait
    traits[len(measured) + VIEWS.index(view)] = 1
    # Halfway to z-scores, and with a total variance of 1 in each view.
    deviation = np.sqrt(variance)
    values = csc_array((roots, found.counts.indices, found.counts.indptr), shape=found.counts.shape)
    return Table(found.keys, scale_columns(values, (deviation * deviation.sum()) ** -0.5), traits.T)
