"""Counts n-grams of integer symbols. An n-gram's key is the same in every run, so models can store its rate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.text.hashing import ranges

if TYPE_CHECKING:
    from scipy.sparse import csc_array

_MULTIPLIER = np.uint32(0x9E3779B1)
_SLOT_SHIFT = np.uint32(13)
NO_NGRAM = 0

Vocabulary = NDArray[np.uint32]  # keys of n-grams, ascending


def columns_of(keys: NDArray[np.uint32], vocabulary: Vocabulary) -> NDArray[np.uint16]:
    """Each key's place in the vocabulary, counted from 1; 0 if it has none. A table is much faster than a search."""
    slots = np.zeros(2**32 >> int(_SLOT_SHIFT), np.uint16)
    slots[vocabulary >> _SLOT_SHIFT] = np.arange(1, len(vocabulary) + 1)
    columns = slots.take(keys >> _SLOT_SHIFT)
    columns *= np.append(np.uint32(NO_NGRAM), vocabulary).take(columns) == keys
    return columns


def without_clashes(keys: NDArray[np.uint32]) -> Vocabulary:
    """`columns_of` has room for one key in each slot; about one in 400 gives way."""
    keys = np.sort(keys)
    return keys[np.diff(keys >> _SLOT_SHIFT, prepend=np.uint32(2**31)) != 0]


def changes(values: NDArray[np.integer]) -> Bools:
    """Where a run of equal values starts, and one more True for the end."""
    found = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=found[1:-1])
    return found


@dataclass(frozen=True)
class Stream:
    """The symbols of several texts, end to end. Text `t` is `symbols[bounds[t]:bounds[t + 1]]`."""

    symbols: NDArray[np.uint32]
    bounds: NDArray[np.int64]
    spans: NDArray[np.integer] | Bools | None = None  # how many symbols each token gives, unless that is always one
    breaks: NDArray[np.int64] | None = None  # finer bounds, which no n-gram crosses either

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def _edges(self) -> NDArray[np.int64]:
        return self.bounds if self.breaks is None else self.breaks

    @cached_property
    def origins(self) -> NDArray[np.int32]:
        """The token that each symbol comes from."""
        if self.spans is None:
            return np.arange(len(self.symbols), dtype=np.int32)
        return np.repeat(np.arange(len(self.spans), dtype=np.int32), self.spans)

    def keep(self, tokens: Bools) -> "Stream":
        """Of a stream with one symbol for each token, those of some tokens."""
        positions = np.flatnonzero(tokens)
        return Stream(self.symbols[positions], np.searchsorted(positions, self.bounds), tokens)

    def totals(self, orders: Sequence[int]) -> NDArray[np.int64]:
        """How many n-grams each text has."""
        by_part = np.maximum(np.diff(self._edges)[:, None] - np.subtract(orders, 1), 0).sum(axis=1)
        return np.diff(np.append(0, by_part.cumsum())[np.searchsorted(self._edges, self.bounds)])

    def ngrams(self, orders: Sequence[int]) -> NDArray[np.uint32]:
        """For each order, the key of the n-gram that starts at each position; NO_NGRAM where its text ends first."""
        size = len(self.symbols)
        found = np.zeros((len(orders), size), np.uint32)
        keys = np.ones(size, np.uint32)
        for order in range(1, min(max(orders), size) + 1):
            keys = keys[: size - order + 1]
            keys += self.symbols[order - 1 :]
            keys *= _MULTIPLIER
            keys ^= keys >> np.uint32(15)
            if order in orders:
                row = found[orders.index(order)]
                np.multiply(keys, _MULTIPLIER, out=row[: len(keys)])
                for back in range(1, order):
                    row[self._edges[self._edges >= back] - back] = NO_NGRAM
        return found

    def tally(self, orders: Sequence[int], vocabulary: Vocabulary) -> NDArray[np.float32]:
        """Texts by the n-grams of a vocabulary without clashes. Knowing them spares the sorting."""
        width = len(vocabulary) + 1
        cells = columns_of(self.ngrams(orders), vocabulary) + np.repeat(
            np.arange(len(self)) * width, np.diff(self.bounds)
        )
        counts = np.zeros(len(self) * width, np.float32)
        np.add.at(counts, cells.ravel(), np.float32(1))
        return counts.reshape(-1, width)[:, 1:]


@dataclass(frozen=True)
class Counts:
    """How often each n-gram occurs in each text: a sparse matrix, stored column by column, and the places behind it."""

    keys: Vocabulary
    starts: NDArray[np.int32]  # n-gram `k` has the cells from `starts[k]` to `starts[k + 1]`
    rows: NDArray[np.int32]  # each cell's text
    counts: NDArray[np.float32]  # each cell's count
    totals: NDArray[np.int64]  # each text's number of n-grams, whether they have a column or not
    places: NDArray[np.uint32]  # every occurrence's position in the stream, n-gram by n-gram
    firsts: Ints  # where each cell's occurrences begin among `places`

    @classmethod
    def of(cls, stream: Stream, orders: Sequence[int], *, shared_only: bool = False) -> "Counts":
        """`shared_only` leaves out the n-grams that only one text has, which are most."""
        # Sorting key and place as one number is several times as fast as an argsort.
        packed = np.empty((len(orders), len(stream.symbols)), [("place", "<u4"), ("key", "<u4")])
        packed["key"], packed["place"] = stream.ngrams(orders), np.arange(len(stream.symbols), dtype=np.uint32)
        flat = packed.ravel()
        flat.view("<u8").sort()
        flat = flat[np.searchsorted(flat.view("<u8"), np.uint64(2**32)) :]  # NO_NGRAM sorts first
        rows = np.repeat(np.arange(len(stream), dtype=np.int32), np.diff(stream.bounds)).take(flat["place"])
        new_key = changes(flat["key"])
        edges = np.flatnonzero(new_key | changes(rows))
        opens_column = new_key[edges]
        cells = np.flatnonzero(~(opens_column[:-1] & opens_column[1:])) if shared_only else np.arange(len(edges) - 1)
        firsts, starts = edges[cells], np.flatnonzero(opens_column[cells])
        return cls(
            flat["key"][firsts[starts]],
            np.append(starts, len(cells)).astype(np.int32),
            rows[firsts],
            (edges[cells + 1] - firsts).astype(np.float32),
            stream.totals(orders),
            flat["place"],
            firsts,
        )

    @property
    def texts_with(self) -> NDArray[np.int32]:
        """For each n-gram, the number of texts that have it."""
        return np.diff(self.starts)

    def sums(self, by_cell: NDArray[np.generic]) -> Floats:
        """Each n-gram's sum of a value that every cell has."""
        return np.add.reduceat(by_cell, self.starts[:-1], dtype=np.float32)

    def most_widespread(self, size: int) -> Vocabulary:
        """Up to `size` of the n-grams that occur in the most texts."""
        return without_clashes(self.keys[np.argsort(-self.texts_with, kind="stable")[:size]])

    def dense(self, vocabulary: Vocabulary) -> NDArray[np.float32]:
        """Texts by some of the counted n-grams."""
        columns = np.searchsorted(self.keys, vocabulary)
        sizes = self.texts_with[columns].astype(np.int64)
        cells = ranges(self.starts[columns].astype(np.int64), sizes)
        matrix = np.zeros((len(self.totals), len(vocabulary)), np.float32)
        matrix[self.rows[cells], np.repeat(np.arange(len(vocabulary)), sizes)] = self.counts[cells]
        return matrix

    def sparse(self, by_cell: Floats | None = None) -> "csc_array":
        """Texts by n-grams: the counts, or other values in their cells."""
        from scipy.sparse import csc_array  # slow to import, and verification does without

        values = self.counts if by_cell is None else by_cell
        return csc_array((values, self.rows, self.starts), shape=(len(self.totals), len(self.keys)))
