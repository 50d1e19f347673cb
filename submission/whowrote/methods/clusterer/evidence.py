"""What speaks for a link between every two texts of a collection, measured against the collection itself."""

from collections.abc import Iterator

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.clusterer.likeness import LENGTHS, SIMILARITIES, Likeness
from whowrote.scoring.similarity import neighbour_smoothed, standardised, whitened

_MOST_KNOWN = 150  # texts; the network has not seen more

FEATURES = (
    *SIMILARITIES,
    *("raw blend", "blend", "whitened", "smoothed", "smoothed twice", "S-norm", "smoothed S-norm"),
    *("better rank", "worse rank", "shorter", "longer", "usual length", "texts", "skewness", "nearest", "spread"),
)


def _s_norm(scores: Floats) -> Floats:
    by_row = (scores - scores.mean(axis=1, keepdims=True)) / (scores.std(axis=1, keepdims=True) + 1e-3)
    return (by_row + by_row.T) / 2


def _pairwise(likeness: Likeness, weights: Floats) -> Iterator[tuple[str, Floats]]:
    """Each feature as anything that broadcasts to texts by texts."""
    size, blend = len(likeness.lengths), likeness.blended(weights)
    yield from zip(SIMILARITIES, map(standardised, likeness.similarities), strict=True)
    yield "raw blend", blend + 1 / (size - 1)  # centring alone puts the mean cosine this far below zero
    yield "spread", np.log(blend[np.triu_indices(size, 1)].std(keepdims=True) + 1e-3)
    flattened, blend = standardised(whitened(blend, np.zeros_like(blend))), standardised(blend)
    yield "blend", blend
    yield "whitened", flattened
    scores = standardised(blend + flattened)
    smoothed = standardised(neighbour_smoothed(scores))
    yield "smoothed", smoothed
    yield "smoothed twice", standardised(neighbour_smoothed(smoothed))
    yield "S-norm", _s_norm(scores)
    yield "smoothed S-norm", _s_norm(smoothed)
    yield "skewness", np.clip((scores**3).mean(keepdims=True), -1, 3)
    np.fill_diagonal(scores, -np.inf)
    yield "nearest", np.median(scores.max(axis=1), keepdims=True)
    ranks = np.log1p((-scores).argsort(axis=1, kind="stable").argsort(axis=1).clip(max=_MOST_KNOWN), dtype=np.float32)
    yield "better rank", np.minimum(ranks, ranks.T)
    yield "worse rank", np.maximum(ranks, ranks.T)
    lengths = np.log(likeness.lengths.clip(20, LENGTHS[-1]))
    yield "shorter", np.minimum.outer(lengths, lengths)
    yield "longer", np.maximum.outer(lengths, lengths)
    yield "usual length", np.median(lengths, keepdims=True)
    yield "texts", np.log([min(size, _MOST_KNOWN)])


def link_evidence(likeness: Likeness, weights: Floats) -> Floats:
    """Pairs by `FEATURES`. The pairs are in the order of `numpy.triu_indices`."""
    size = len(likeness.lengths)
    is_pair = ~np.tri(size, dtype=bool)
    evidence = np.empty((len(FEATURES), is_pair.sum()), np.float32)
    for name, values in _pairwise(likeness, weights):
        evidence[FEATURES.index(name)] = np.broadcast_to(values, (size, size))[is_pair]
    return evidence.T
