"""One view's n-grams as a table of texts by n-grams, with the features that each n-gram's weight is learned from.

An n-gram that comes in bursts, or only among the known texts, tells of a topic. One that is spread thinly tells of
a habit. The features are measured on the problem's own texts, so they serve for any language.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from pan_evaluator.arrays import Floats, Ints
from whowrote.features.named import Values
from whowrote.features.ngrams import Counts, Stream, Vocabulary, changes
from whowrote.features.views import View
from whowrote.methods.attributor.features import NGRAM_FEATURES
from whowrote.methods.attributor.views import ATTRIBUTION_VIEWS
from whowrote.text.tokens import Shape, Tokens

_SECTIONS = 8  # of each text; an n-gram that keeps to few of them comes in bursts


def scale_columns(matrix: csc_array, factors: Floats) -> csc_array:
    data = matrix.data * np.repeat(factors.astype(np.float32), np.diff(matrix.indptr))
    return csc_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


@dataclass(frozen=True)
class NgramTable:
    """Of the n-grams that occur in two texts or more."""

    keys: Vocabulary
    values: csc_array  # texts by n-grams
    features: Floats  # n-grams by features

    def weighted(self, log_weights: Floats) -> csc_array:
        return scale_columns(self.values, np.exp(log_weights / 2))


def _bins_hit(draws: Floats, bins: int) -> Floats:
    """How many bins that many random draws are expected to reach."""
    return -bins * np.expm1(draws * np.float32(np.log1p(-1 / bins)))


def _sections_reached(counts: Counts, stream: Stream) -> Floats:
    sizes = np.diff(np.diff(stream.bounds)[:, None] * np.arange(_SECTIONS + 1) // _SECTIONS).ravel()
    entered = np.cumsum(
        changes(np.repeat(np.arange(len(sizes), dtype=np.int32), sizes).take(counts.places)), dtype=np.int32
    )
    first = counts.firsts[counts.starts[:-1]]
    last = first + counts.sums(counts.counts).astype(np.intp) - 1
    return (entered[last] - entered[first] + 1).astype(np.float32)


def _spread(counts: Counts, stream: Stream, owners: Ints) -> Values:
    texts, known, candidates = len(stream), len(owners), int(owners[-1]) + 1
    in_texts, occurrences = counts.texts_with.astype(np.float32), counts.sums(counts.counts)
    is_known = counts.rows < known
    new_owner = changes(owners.astype(np.int32).take(counts.rows, mode="clip"))
    new_owner[counts.starts] = True
    in_known, in_candidates = counts.sums(is_known), counts.sums(new_owner[:-1] & is_known)
    return {
        "texts": np.log(in_texts),
        "share of texts": np.log(in_texts / texts),
        "repeats": np.log(occurrences / in_texts),
        "bursts among texts": np.log(_bins_hit(occurrences, texts) / in_texts),
        "bursts within texts": np.log(
            counts.sums(_bins_hit(counts.counts, _SECTIONS)) / _sections_reached(counts, stream)
        ),
        "known side": np.log((in_known + 0.5) / (in_texts * (known / texts) + 0.5)),
        "unknown side": np.log((in_texts - in_known + 0.5) / (in_texts * (1 - known / texts) + 0.5)),
        "spread over candidates": np.log((in_candidates + 0.5) / (_bins_hit(in_known, candidates) + 0.5)),
        "candidates": np.log(in_candidates + 0.5),
    }


def _wording(tokens: Tokens, origins: NDArray[np.int32]) -> Values:
    """`origins` holds, for each place in the n-gram, its token at each n-gram's first occurrence."""
    forms = tokens.ids[origins]
    shapes, rarity = tokens.shapes[forms], np.log1p(tokens.spread_ranks, dtype=np.float32)[forms]
    return {
        "rarest word": rarity.max(0),
        "mean rarity": rarity.mean(0),
        "punctuation": (shapes == Shape.PUNCTUATION).mean(0, dtype=np.float32),
        "capitals": ((shapes == Shape.TITLE) | (shapes == Shape.UPPER)).mean(0, dtype=np.float32),
        "several tokens": origins[0] != origins[-1],
    }


def tabulate(view: View, tokens: Tokens, owners: Ints) -> NgramTable:
    stream, [order], texts = view.read(tokens), view.orders, len(tokens)
    counts = Counts.of(stream, view.orders, shared_only=True)
    per_count = 1 / np.maximum(np.diff(stream.bounds), 1).astype(np.float32)
    shares = counts.counts * per_count.take(counts.rows)
    roots = np.sqrt(shares)
    mean_square = counts.sums(shares) / texts
    variance = np.maximum(mean_square - (counts.sums(roots) / texts) ** 2, 0) + 0.1 * per_count.mean() / texts
    first_places = counts.places[counts.firsts[counts.starts[:-1]]]
    values: Values = {
        **_spread(counts, stream, owners),
        **_wording(tokens, stream.origins[first_places + np.arange(order)[:, None]]),
        "relative variance": np.log(variance / mean_square + 1e-3),
        "variance over noise": np.log(variance / per_count.mean()),
        "n-grams in the view": np.log1p(len(counts.keys)),
        "usual length": np.log1p(np.median(tokens.lengths)),
        "texts in the problem": np.log(texts),
        **{f"in {other.name}": other is view for other in ATTRIBUTION_VIEWS},
    }
    # Halfway to z-scores, and with a total variance of 1 in each view.
    deviation = np.sqrt(variance)
    scaled = scale_columns(counts.sparse(roots), (deviation * deviation.sum()) ** -0.5)
    return NgramTable(counts.keys, scaled, NGRAM_FEATURES.stack(values, counts.keys.shape))
