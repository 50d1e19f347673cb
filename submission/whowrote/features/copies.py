"""Finds texts that repeat one another, by the runs of words that they share."""

import numpy as np

from pan_evaluator.arrays import Ints
from whowrote.features import streams
from whowrote.features.ngrams import NO_NGRAM
from whowrote.text.tokens import Tokens

_RUN = (6,)
_SAMPLED_BELOW = 2**32 // 4
_NEAR_COPY = 0.7


def quoted_share(tokens: Tokens) -> float:
    """The runs of six words that the last text shares with the others, as a share of the side that has fewer."""
    stream = streams.words(tokens)
    others, last = (np.setdiff1d(side, [NO_NGRAM]) for side in np.split(stream.ngrams(_RUN)[0], [stream.bounds[-2]]))
    return len(np.intersect1d(others, last, assume_unique=True)) / max(1, min(len(others), len(last)))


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
