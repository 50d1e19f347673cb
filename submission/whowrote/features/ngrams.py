"""Counts n-grams of integer symbols. An n-gram's key is the same in every run, so models can store its rate."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_MULTIPLIER = np.uint32(0x9E3779B1)
_SLOT_SHIFT = np.uint32(13)
NO_NGRAM = 0


def columns_of(keys: NDArray[np.uint32], vocabulary: NDArray[np.uint32]) -> NDArray[np.uint16]:
    """Each key's place in the vocabulary, counted from 1; 0 if it has none. A table is much faster than a search."""
    slots = np.zeros(2**32 >> int(_SLOT_SHIFT), np.uint16)
    slots[vocabulary >> _SLOT_SHIFT] = np.arange(1, len(vocabulary) + 1)
    columns = slots.take(keys >> _SLOT_SHIFT)
    columns *= np.append(np.uint32(NO_NGRAM), vocabulary).take(columns) == keys
    return columns


@dataclass(frozen=True)
class Stream:
    """The symbols of several texts, end to end. Text `t` is `symbols[bounds[t]:bounds[t + 1]]`."""

    symbols: NDArray[np.uint32]
    bounds: NDArray[np.int64]
    origins: NDArray[np.intp] | None = None  # where each symbol stood before `keep`

    def keep(self, mask: NDArray[np.bool_]) -> "Stream":
        positions = np.flatnonzero(mask)
        return Stream(self.symbols[positions], np.searchsorted(positions, self.bounds), positions)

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
                    row[self.bounds[self.bounds >= back] - back] = NO_NGRAM
        return found


@dataclass(frozen=True)
class Counts:
    """How often each n-gram occurs in each text, as the rows of a sparse matrix whose columns are keys."""

    keys: NDArray[np.uint32]
    counts: NDArray[np.int32]
    bounds: NDArray[np.int64]

    @classmethod
    def of(cls, stream: Stream, orders: Sequence[int]) -> "Counts":
        ngrams = stream.ngrams(orders)
        # Sorting text by text stays in the processor's cache. Each text starts with a NO_NGRAM, which keeps
        # its first run of keys apart from the previous text's last.
        starts = stream.bounds * len(orders) + np.arange(len(stream.bounds))
        ordered = np.zeros(starts[-1] + 1, np.uint32)
        for text, (first, last) in enumerate(zip(stream.bounds[:-1].tolist(), stream.bounds[1:].tolist(), strict=True)):
            own = ordered[starts[text] + 1 : starts[text + 1]]
            own[:] = ngrams[:, first:last].ravel()
            own.sort()
        runs = np.flatnonzero(ordered[1:] != ordered[:-1]) + 1
        keys = ordered[runs]
        real = np.flatnonzero(keys != NO_NGRAM)
        return cls(keys[real], np.diff(runs).astype(np.int32)[real], np.searchsorted(runs[real], starts))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def rows(self) -> NDArray[np.int64]:
        return np.repeat(np.arange(len(self)), np.diff(self.bounds))

    @property
    def totals(self) -> NDArray[np.int64]:
        return np.diff(np.concatenate(([0], np.cumsum(self.counts)))[self.bounds])

    def most_widespread(self, size: int) -> NDArray[np.uint32]:
        """The keys, ascending, of up to `size` n-grams that occur in the most texts, and in at least two."""
        keys, texts = np.unique(self.keys, return_counts=True)
        keys, texts = keys[texts > 1], texts[texts > 1]
        keys = np.sort(keys[np.argsort(-texts, kind="stable")[:size]])
        # `columns_of` has room for one key in each slot; about one in 400 gives way.
        return keys[np.diff(keys >> _SLOT_SHIFT, prepend=np.uint32(2**31)) != 0]

    def dense(self, vocabulary: NDArray[np.uint32]) -> NDArray[np.float32]:
        """The matrix of texts by the n-grams of a vocabulary from `most_widespread`."""
        width = len(vocabulary) + 1
        matrix = np.zeros((len(self), width), np.float32)
        cells = np.repeat(np.arange(len(self)) * width, np.diff(self.bounds))
        cells += columns_of(self.keys, vocabulary)
        matrix.ravel()[cells] = self.counts
        return matrix[:, 1:]

    def sparse(self) -> tuple["csr_array", NDArray[np.uint32]]:
        """The matrix of texts by n-grams, and its columns' keys in ascending order."""
        from scipy.sparse import csr_array  # slow to import, and verification does without

        keys, columns = np.unique(self.keys, return_inverse=True)
        parts = (self.counts.astype(np.float32), columns.astype(np.int32), self.bounds.astype(np.int32))
        return csr_array(parts, shape=(len(self), len(keys))), keys
