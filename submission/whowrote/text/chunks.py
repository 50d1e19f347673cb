"""Finds the distinct space-separated chunks of texts, in NumPy: a dictionary look-up for each is most of tokenising."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pan_evaluator.arrays import Ints
from whowrote.text.hashing import Keys, combine, ranges, top_bits

_BREAK = b"\x7f"  # stands for a line break; normalised text never holds it
_WORD = 8  # bytes that are read at once


class Chunks(NamedTuple):
    lines: str  # each distinct chunk on a line. Line 0 is empty: it is the line break, with which every text begins
    ids: Ints  # each chunk's line
    bounds: Ints  # of the texts among `ids`


def _keys(data: bytes, starts: Ints, ends: Ints) -> Keys:
    words, lengths = np.ndarray(len(data) - _WORD + 1, "<u8", data, strides=(1,)), ends - starts
    keys = words[starts] << (8 * np.maximum(_WORD - lengths, 0)).astype(np.uint64)
    if len(long := np.flatnonzero(lengths > _WORD)):
        counts = (lengths[long] - 1) // _WORD
        steps = ranges(np.ones_like(counts), counts)
        places = np.minimum(starts[long].repeat(counts) + _WORD * steps, (ends[long] - _WORD).repeat(counts))
        rest = np.add.reduceat(combine(combine(words[places], steps), 0), counts.cumsum() - counts)
        keys[long] = combine(combine(keys[long], lengths[long]), rest)
    return keys


def _representatives(keys: Keys) -> Ints:
    """For each key, one of its positions. Keys that lose their slot in a hash table try again, hashed anew."""
    found, left = np.empty(len(keys), np.intp), np.arange(len(keys))
    while len(left):
        keys, bits = combine(keys, 0), min(len(left).bit_length(), 19)
        table, slots = np.empty(2**bits, np.int32), top_bits(keys, bits)
        table[slots] = np.arange(len(left), dtype=np.int32)
        winners = table[slots]
        found[left] = left[winners]
        lost = np.flatnonzero(keys[winners] != keys)
        keys, left = keys[lost], left[lost]
    return found


def chunks_of(texts: Sequence[str]) -> Chunks:
    parts = [f"\n{text}".encode().replace(b"\n", b" %b " % _BREAK) for text in texts]
    data = b"".join([*parts, b" " * _WORD])
    codes = np.frombuffer(data, np.uint8)
    is_space = codes <= ord(" ")
    starts, ends = (np.flatnonzero(is_space[1:] != is_space[:-1]) + 1).reshape(-1, 2).T
    chosen = _representatives(_keys(data, starts, ends))
    chosen[chosen == chosen[0]] = 0
    distinct = np.flatnonzero(chosen == np.arange(len(chosen)))
    numbers, sizes = np.empty_like(chosen), ends[distinct] - starts[distinct] + 1
    numbers[distinct] = np.arange(len(distinct))
    lines = codes[ranges(starts[distinct], sizes)]
    lines[sizes.cumsum() - 1] = ord("\n")
    return Chunks(lines[1:].tobytes().decode(), numbers[chosen], starts.searchsorted(np.cumsum([0, *map(len, parts)])))
