"""How alike every two texts of a collection are, once what is not the author has been played down."""

from functools import partial

import numpy as np

from whowrote.features.space import Matrix, Space, norms
from whowrote.features.views import VIEWS, View
from whowrote.languages.tokens import Tokens
from whowrote.workers import in_threads

# Character triples cost the most time, and among a cohort they add nothing to the other views.
COHORT_VIEWS = tuple(view for view in VIEWS if view.name != "character triples")
_QUARTERED_TEXTS = 100  # more add time and no accuracy
_DRIFT_RIDGE = 0.2
_WHITENING_RIDGE = 2.0
_HALF_TRUSTED_PAIRS = 40
_NEIGHBOUR_THRESHOLD, _OWN_WEIGHT = 0.5, 0.45


def cosines(products: Matrix) -> Matrix:
    lengths = np.sqrt(np.abs(products.diagonal())) + np.float32(1e-9)
    return products / lengths / lengths[:, None]


def _view_products(passages: Tokens, quartered: int, view: View) -> Matrix:
    """Dot products among the texts' unit vectors and, after them, the quartered texts' contrasts."""
    counts = view.count(passages)
    matrix = counts.dense(counts.most_widespread(view.size))
    totals = np.maximum(counts.totals, 1).astype(np.float32)
    cut, size = 4 * quartered, matrix.shape[1]
    quarters, quarter_totals = matrix[:cut].reshape(quartered, 4, size), totals[:cut].reshape(quartered, 4)
    space, vectors = Space.fit(
        np.concatenate((quarters.sum(axis=1), matrix[cut:])), np.concatenate((quarter_totals.sum(axis=1), totals[cut:]))
    )
    rows = np.concatenate((vectors, *space.contrasts(quarters, quarter_totals)))
    lengths = norms(vectors) + np.float32(1e-3)
    rows *= view.scale(size) / np.append(lengths, [lengths[:quartered]] * 3)[:, None]
    return rows @ rows.T


def steady_similarity(tokens: Tokens, jobs: int = 1) -> Matrix:
    """Cosines over all views, less the directions in which texts drift between their own passages.

    Dialogue against narration, or one subject against the next, varies within an author as it does within a text.
    """
    size, quartered = len(tokens), min(len(tokens), _QUARTERED_TEXTS)
    by_view = in_threads(partial(_view_products, tokens.quartered(quartered), quartered), COHORT_VIEWS, jobs)
    products = cosines(sum(by_view, np.zeros((size + 3 * quartered,) * 2, np.float32)))
    drift = products[size:, size:] + _DRIFT_RIDGE * np.eye(3 * quartered, dtype=np.float32)
    return cosines(products[:size, :size] - products[:size, size:] @ np.linalg.solve(drift, products[size:, :size]))


def trust_in(same_author: Matrix) -> float:
    """From 0 to 1. It starts flat, so that a few pairs sway nothing."""
    pairs = float(same_author.sum()) / 2
    return pairs**2 / (pairs**2 + _HALF_TRUSTED_PAIRS**2)


def whitened(similarity: Matrix, same_author: Matrix) -> Matrix:
    """Flatten the few directions that dominate the collection, most of all those on which known texts disagree.

    `same_author` marks pairs of known texts from one problem. It sets one number for each dominant direction,
    and so says nothing about any one pair of texts.
    """
    variances, directions = np.linalg.eigh(similarity)
    variances = np.maximum(variances, 1e-6)
    dominant = variances > _WHITENING_RIDGE
    top = directions[:, dominant]
    usual = 0.8 * (variances[dominant] - 0.8) / (variances[dominant] + 0.3)
    observed = np.einsum("ij,ij->j", same_author @ top, top) * len(similarity) / max(1, same_author.sum())
    agreement = usual + trust_in(same_author) * (observed - usual)
    gains = variances / (variances + _WHITENING_RIDGE)
    gains[dominant] *= np.clip(agreement / usual, 0.02, 1)
    scaled = directions * np.sqrt(gains)
    return cosines(scaled @ scaled.T)


def standardised(similarity: Matrix) -> Matrix:
    """In standard deviations from the mean pair, with zeros on the diagonal."""
    pairs = max(1, similarity.size - len(similarity))
    centred = similarity - np.float32((similarity.sum(dtype=float) - similarity.trace()) / pairs)
    np.fill_diagonal(centred, 0)
    return centred / np.float32(np.linalg.norm(centred) / np.sqrt(pairs) + 1e-9)


def pooled(similarity: Matrix) -> Matrix:
    """A standardised similarity after each text is blended with its close neighbours, probably by its author.

    Only neighbours beyond a threshold count, so a text without any stays itself.
    """
    blend = np.maximum(similarity - np.float32(_NEIGHBOUR_THRESHOLD), 0)
    blend /= blend.sum(axis=1, keepdims=True) + 2
    np.fill_diagonal(blend, _OWN_WEIGHT)
    products = blend @ (similarity + 3 * np.eye(len(similarity), dtype=np.float32)) @ blend.T
    # In a tiny collection a blend can cancel itself out.
    np.fill_diagonal(products, np.maximum(products.diagonal(), _OWN_WEIGHT**2))
    return cosines(products)
