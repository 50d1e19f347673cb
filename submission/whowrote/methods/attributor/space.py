"""The similarities between a batch's texts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from whowrote.features.space import Matrix
from whowrote.languages import choose_pack
from whowrote.languages.taggers import with_tagger
from whowrote.languages.tokens import Tokens
from whowrote.methods.attributor.arrangement import Batch
from whowrote.methods.attributor.network import Floats, Network
from whowrote.methods.attributor.tables import tabulate
from whowrote.methods.attributor.views import FAMILIES, VIEWS, Material
from whowrote.methods.verifier.similarity import steady_similarity

STEADY_SHARE = 0.5  # of the regression's kernel
_DENSE_ABOVE = 1 / 25  # for an n-gram in more than this share of the texts, dense products are the faster
_DENSE_CELLS = 2**24


def analyse(batch: Batch, tagger: str) -> Material:
    texts = batch.texts
    return Material(Tokens(texts, with_tagger(choose_pack(texts, batch.language), tagger)))


def products(vectors: csc_array) -> Floats:
    """Every text's inner product with every other."""
    texts = vectors.shape[0]
    is_common = np.diff(vectors.indptr) > max(3, texts * _DENSE_ABOVE)
    rare, common = vectors[:, np.flatnonzero(~is_common)], np.flatnonzero(is_common)
    total = (rare.tocsr() @ rare.T).toarray()
    for first in range(0, len(common), step := _DENSE_CELLS // texts):
        block = vectors[:, common[first : first + step]].toarray()
        total += block @ block.T
    return total


def centred_cosines(inner: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """Cosines as seen from the (weighted) mean text, and the reciprocal of each text's distance from it."""
    centred = inner.astype(np.float64)
    centred -= np.average(centred, 0, weights)
    centred -= np.average(centred, 1, weights, keepdims=True)
    scales = np.maximum(np.diag(centred), 1e-6) ** -0.5
    centred *= scales
    centred *= scales[:, None]
    return centred, scales


@dataclass(frozen=True)
class Space:
    """All that the decision knows of a batch. The known texts come first."""

    families: list[Matrix]  # inner products within each family of views
    steady: Matrix  # the verifier's cosines, which are less swayed by the subject and so err on other texts
    lengths: NDArray[np.int64]  # in tokens
    owners: NDArray[np.intp]

    @classmethod
    def of(cls, material: Material, owners: NDArray[np.intp], weighting: Network) -> "Space":
        texts = len(material.tokens)
        families = {family: np.zeros((texts, texts), np.float32) for family in FAMILIES}
        for view in VIEWS:
            table = tabulate(view, material, owners)
            families[view.family] += products(table.weighted(weighting(table.traits)))
        return cls(list(families.values()), steady_similarity(material.tokens), material.tokens.lengths, owners)

    @property
    def inner(self) -> Matrix:
        """Inner products over all the views."""
        return np.sum(self.families, axis=0)

    def kernel(self) -> Floats:
        """What the chief regression learns from."""
        return (1 - STEADY_SHARE) * centred_cosines(self.inner)[0] + STEADY_SHARE * centred_cosines(self.steady)[0]
