"""Stable 64-bit keys for strings and their parts, computed for many strings at once."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]

_BASE = 0x9E3779B97F4A7C15
_SCRAMBLE = np.uint64(0xBF58476D1CE4E5B9)


def combine(left: NDArray[np.integer], right: NDArray[np.integer] | int) -> Keys:
    """The key of an ordered pair of keys."""
    keys = left.astype(np.uint64) * np.uint64(_BASE)
    keys ^= keys >> np.uint64(29)
    keys += np.asarray(right).astype(np.uint64)
    keys *= _SCRAMBLE
    return keys


def top_bits(keys: Keys, bits: int) -> NDArray[np.int64]:
    return (keys >> np.uint64(64 - bits)).view(np.int64)


def symbols_of(keys: Keys) -> NDArray[np.uint32]:
    """Keys shortened to the width of a stream's symbols."""
    return (keys >> np.uint64(32)).astype(np.uint32)


def ranges(starts: NDArray[np.int64], lengths: NDArray[np.int64]) -> NDArray[np.int32]:
    """The concatenation of `arange(start, start + length)` for each pair."""
    ends = np.cumsum(lengths)
    found = np.repeat((starts - ends + lengths).astype(np.int32), lengths)
    found += np.arange(len(found), dtype=np.int32)
    return found


class Strings:
    """Strings without line breaks, laid end to end as code points. A line break follows each."""

    def __init__(self, strings: list[str]) -> None:
        self.codes = np.frombuffer("\n".join([*strings, ""]).encode("utf-32-le"), np.uint32)
        self.ends = np.flatnonzero(self.codes == ord("\n"))
        self.lengths = np.diff(self.ends, prepend=-1) - 1
        self.starts = self.ends - self.lengths

    @cached_property
    def _polynomial(self) -> tuple[Keys, Keys]:
        # With running sums of code x base^position, any slice's key is one subtraction and one product.
        size = len(self.codes) + 1
        powers = np.cumprod(np.full(size, _BASE, np.uint64))
        sums = np.zeros(size, np.uint64)
        np.cumsum(self.codes * powers[:-1], out=sums[1:])
        return sums, np.cumprod(np.full(size, pow(_BASE, -1, 2**64), np.uint64), dtype=np.uint64)

    def _slices(self, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> Keys:
        sums, inverse_powers = self._polynomial
        return combine((sums[ends] - sums[starts]) * inverse_powers[starts], ends - starts)

    def keys(self) -> Keys:
        return self._slices(self.starts, self.ends)

    def prefixes(self, length: int) -> Keys:
        return self._slices(self.starts, np.minimum(self.starts + length, self.ends))

    def suffixes(self, length: int) -> Keys:
        return self._slices(np.maximum(self.ends - length, self.starts), self.ends)
