"""How alike every two texts of a collection are, once what is not the author has been played down."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.features.views import VIEWS, View
from whowrote.scoring.space import CohortSpace, norms
from whowrote.text.tokens import Tokens
from whowrote.workers import in_threads


@dataclass(frozen=True)
class WeightedView:
    view: View
    size: int  # of its vocabulary
    weight: float  # in the sum of all views' similarities

    def scale(self, ngrams: int) -> np.float32:
        """The length of this view's part of a text's vector. More n-grams make a steadier view."""
        return np.float32(np.sqrt(self.weight * ngrams**0.3))


# Character n-grams cost the most time, and among a cohort they add nothing to these.
SIMILARITY_VIEWS = (
    WeightedView(VIEWS["phrase patterns"], 2000, 1.4),
    WeightedView(VIEWS["words"], 2500, 1.0),
    WeightedView(VIEWS["word pairs"], 1500, 0.8),
    WeightedView(VIEWS["stems"], 1500, 1.2),
    WeightedView(VIEWS["stopwords"], 400, 1.5),
    WeightedView(VIEWS["parts of speech"], 800, 1.5),
    WeightedView(VIEWS["spacing and capitals"], 400, 1.0),
    WeightedView(VIEWS["punctuation"], 300, 0.8),
    WeightedView(VIEWS["clause openers"], 500, 0.7),
    WeightedView(VIEWS["sentence lengths"], 60, 0.7),
)
_QUARTERED_TEXTS = 100  # more add time and no accuracy
_NUISANCE_RIDGE = 0.2
_WHITENING_RIDGE = 2.0
_HALF_TRUSTED_PAIRS = 40
_NEIGHBOUR_THRESHOLD, _OWN_WEIGHT = 0.5, 0.45


def cosines(products: Floats) -> Floats:
    lengths = np.sqrt(np.abs(products.diagonal())) + np.float32(1e-9)
    return products / lengths / lengths[:, None]


def _view_products(passages: Tokens, quartered: int, weighted: WeightedView) -> Floats:
    """Dot products among the texts' unit vectors and, after them, the quartered texts' contrasts."""
    counts = weighted.view.count(passages, shared_only=True)
    matrix = counts.dense(counts.most_widespread(weighted.size))
    totals = np.maximum(counts.totals, 1).astype(np.float32)
    cut, size = 4 * quartered, matrix.shape[1]
    quarters, quarter_totals = matrix[:cut].reshape(quartered, 4, size), totals[:cut].reshape(quartered, 4)
    space, vectors = CohortSpace.fit(
        np.concatenate((quarters.sum(axis=1), matrix[cut:])), np.concatenate((quarter_totals.sum(axis=1), totals[cut:]))
    )
    rows = np.concatenate((vectors, *space.contrasts(quarters, quarter_totals)))
    lengths = norms(vectors) + np.float32(1e-3)
    rows *= weighted.scale(size) / np.append(lengths, [lengths[:quartered]] * 3)[:, None]
    return rows @ rows.T


def style_similarity(tokens: Tokens, jobs: int = 1, views: Sequence[WeightedView] = SIMILARITY_VIEWS) -> Floats:
    """Cosines over all views, less the directions in which texts drift between their own passages.

    Dialogue against narration, or one subject against the next, varies within an author as it does within a text.
    This is nuisance attribute projection (Solomonoff, Campbell and Boardman 2005), softened by a ridge.
    """
    size, quartered = len(tokens), min(len(tokens), _QUARTERED_TEXTS)
    by_view = in_threads(partial(_view_products, tokens.quartered(quartered), quartered), views, jobs)
    products = cosines(sum(by_view, np.zeros((size + 3 * quartered,) * 2, np.float32)))
    nuisance = products[size:, size:] + _NUISANCE_RIDGE * np.eye(3 * quartered, dtype=np.float32)
    return cosines(products[:size, :size] - products[:size, size:] @ np.linalg.solve(nuisance, products[size:, :size]))


def centred_cosines(inner: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """Cosines as seen from the (weighted) mean text, and the reciprocal of each text's distance from it."""
    centred = inner.astype(np.float64)
    centred -= np.average(centred, 0, weights)
    centred -= np.average(centred, 1, weights, keepdims=True)
    scales = np.maximum(np.diag(centred), 1e-6) ** -0.5
    centred *= scales
    centred *= scales[:, None]
    return centred, scales


def trust_in(same_author: Floats) -> float:
    """From 0 to 1. It starts flat, so that a few pairs sway nothing."""
    pairs = float(same_author.sum()) / 2
    return pairs**2 / (pairs**2 + _HALF_TRUSTED_PAIRS**2)


def whitened(similarity: Floats, same_author: Floats) -> Floats:
    """Flatten the few directions that dominate the collection, most of all those on which known texts disagree.

    `same_author` marks pairs of known texts from one problem. It sets one number for each dominant direction,
    and so says nothing about any one pair of texts. It is a cautious form of within-class covariance normalisation
    (Hatch, Kajarekar and Stolcke 2006).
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


def standardised(similarity: Floats) -> Floats:
    """In standard deviations from the mean pair, with zeros on the diagonal."""
    pairs = max(1, similarity.size - len(similarity))
    centred = similarity - np.float32((similarity.sum(dtype=float) - similarity.trace()) / pairs)
    np.fill_diagonal(centred, 0)
    return centred / np.float32(np.linalg.norm(centred) / np.sqrt(pairs) + 1e-9)


def neighbour_smoothed(similarity: Floats) -> Floats:
    """A standardised similarity after each text is blended with its close neighbours, probably by its author.

    Only neighbours beyond a threshold count, so a text without any stays itself. Image retrieval knows
    this as database-side augmentation (Arandjelović and Zisserman 2012).
    """
    blend = np.maximum(similarity - np.float32(_NEIGHBOUR_THRESHOLD), 0)
    blend /= blend.sum(axis=1, keepdims=True) + 2
    np.fill_diagonal(blend, _OWN_WEIGHT)
    products = blend @ (similarity + 3 * np.eye(len(similarity), dtype=np.float32)) @ blend.T
    # In a tiny collection a blend can cancel itself out.
    np.fill_diagonal(products, np.maximum(products.diagonal(), _OWN_WEIGHT**2))
    return cosines(products)
