"""What speaks for a link between every two texts of a collection, measured against the collection itself."""

from collections.abc import Iterator

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.features.views import VIEWS, View
from whowrote.scoring.similarity import centred_cosines, neighbour_smoothed, standardised, style_similarity, whitened
from whowrote.text.tokens import Tokens

# A paragraph has too few common n-grams to show a style, so these views keep the rare ones too.
_TFIDF_VIEWS = ("character triples", "character 5-grams", "words", "punctuation", "spacing and capitals")
_BLEND = {"style": 1.0, "character triples": 0.6, "character 5-grams": 0.4, "spacing and capitals": 0.2}
_DENSE_SHARE = 0.05  # n-grams in more of the texts than this multiply faster as a dense matrix
_LONGEST_KNOWN, _MOST_KNOWN = 2000, 150  # tokens and texts; the network has not seen more

FEATURES = (
    *("style", *_TFIDF_VIEWS, "blend", "whitened", "smoothed", "S-norm", "raw style", "raw 5-grams"),
    *("better rank", "worse rank", "shorter", "longer", "texts", "skewness", "nearest"),
)


def _tfidf_products(tokens: Tokens, view: View) -> Floats:
    """Cosines of sublinear TF-IDF vectors."""
    counts, size = view.count(tokens), len(tokens)
    rarity = (1 + np.log((size + 1) / (counts.texts_with + 1))).astype(np.float32)
    cells = (1 + np.log(counts.counts)) * np.repeat(rarity, counts.texts_with)
    cells /= np.sqrt(np.bincount(counts.rows, cells**2, size))[counts.rows]
    matrix, is_common = counts.sparse(cells), counts.texts_with > max(_DENSE_SHARE * size, 20)
    common, rare = matrix[:, is_common].toarray(), matrix[:, ~is_common & (counts.texts_with > 1)]
    products = common @ common.T + (rare @ rare.T).toarray()
    np.fill_diagonal(products, 1)
    return products


def _centred(products: Floats) -> Floats:
    return centred_cosines(products)[0].astype(np.float32)


def _pairwise(tokens: Tokens, jobs: int) -> Iterator[tuple[str, Floats]]:
    """Each feature as anything that broadcasts to texts by texts."""
    size, style = len(tokens), style_similarity(tokens, jobs)
    chance = 1 / (size - 1)  # centring alone makes the mean cosine this far below zero
    yield "style", standardised(style)
    yield "raw style", style + chance
    blend = _BLEND["style"] * style
    for name in _TFIDF_VIEWS:
        centred = _centred(_tfidf_products(tokens, VIEWS[name]))
        blend += _BLEND.get(name, 0) * centred
        yield name, standardised(centred)
        if name == "character 5-grams":
            yield "raw 5-grams", centred + chance
    blend /= sum(_BLEND.values())
    yield "blend", standardised(blend)
    flattened = standardised(whitened(blend, np.zeros_like(blend)))
    yield "whitened", flattened
    scores = standardised(standardised(blend) + flattened)
    yield "smoothed", standardised(neighbour_smoothed(scores))
    by_row = (scores - scores.mean(axis=1, keepdims=True)) / (scores.std(axis=1, keepdims=True) + 1e-3)
    yield "S-norm", (by_row + by_row.T) / 2
    yield "skewness", np.clip((scores**3).mean(keepdims=True), -1, 3)
    np.fill_diagonal(scores, -np.inf)
    yield "nearest", np.median(scores.max(axis=1), keepdims=True)
    ranks = np.log1p((-scores).argsort(axis=1, kind="stable").argsort(axis=1), dtype=np.float32)
    yield "better rank", np.minimum(ranks, ranks.T).clip(max=np.log(_MOST_KNOWN))
    yield "worse rank", np.maximum(ranks, ranks.T).clip(max=np.log(_MOST_KNOWN))
    lengths = np.log(tokens.lengths.clip(20, _LONGEST_KNOWN), dtype=np.float32)
    yield "shorter", np.minimum.outer(lengths, lengths)
    yield "longer", np.maximum.outer(lengths, lengths)
    yield "texts", np.log([min(size, _MOST_KNOWN)])


def link_evidence(tokens: Tokens, jobs: int = 1) -> Floats:
    """Pairs by `FEATURES`. The pairs are in the order of `numpy.triu_indices`."""
    size = len(tokens)
    pairs = np.triu_indices(size, 1)
    evidence = np.empty((len(FEATURES), len(pairs[0])), np.float32)
    for name, values in _pairwise(tokens, jobs):
        evidence[FEATURES.index(name)] = np.broadcast_to(values, (size, size))[pairs]
    return evidence.T
