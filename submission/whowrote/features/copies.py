"""Finds texts that repeat one another, by the runs of words that they share."""

from collections.abc import Iterable, Sequence

import numpy as np

from pan_evaluator.arrays import Ints
from whowrote.features import streams
from whowrote.features.ngrams import NO_NGRAM, Vocabulary, changes
from whowrote.text.tokens import Tokens

_RUN = (6,)
_SAMPLED_BELOW = 2**32 // 4
_NEAR_COPY = 0.7


def runs_of(tokens: Tokens, sides: Iterable[Sequence[int]]) -> list[Vocabulary]:
    """Each side's distinct runs of six words."""
    stream = streams.words(tokens)
    by_text = np.split(stream.ngrams(_RUN)[0], stream.bounds[1:-1])
    found = (np.sort(np.concatenate([by_text[text] for text in side])) for side in sides)
    return [keys[changes(keys)[:-1] & (keys != NO_NGRAM)] for keys in found]


def shared_runs(first: Vocabulary, second: Vocabulary) -> float:
    """As a share of the side that has fewer."""
    return len(np.intersect1d(first, second, assume_unique=True)) / max(1, min(len(first), len(second)))


def originals(tokens: Tokens) -> Ints:
    """For each text, the earliest one that is all but the same text: usually itself."""
    stream = streams.words(tokens)
    keys = stream.ngrams(_RUN)[0]
    positions = np.flatnonzero((keys < _SAMPLED_BELOW) & (keys > 0))
    entries = np.sort(keys[positions].astype(np.int64) << 32 | np.searchsorted(stream.bounds, positions, "right") - 1)
    sampled, texts = entries >> 32, entries & 0xFFFFFFFF
    is_first = np.diff(sampled, prepend=-1) != 0
    earliest = texts[is_first][np.cumsum(is_first) - 1]
    pairs, shared = np.unique((texts * len(tokens) + earliest)[texts != earliest], return_counts=True)
    later, earlier = np.divmod(pairs, len(tokens))
    sizes = np.bincount(texts, minlength=len(tokens))
    copied = shared > _NEAR_COPY * np.maximum(sizes[later], sizes[earlier])
    found = np.arange(len(tokens))
    for copy, original in zip(later[copied], earlier[copied], strict=True):
        found[copy] = found[original]
    return found
