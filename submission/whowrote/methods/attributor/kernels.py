"""The similarities between a batch's texts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from pan_evaluator.arrays import Floats, Ints
from whowrote.methods.attributor.arrangement import Batch
from whowrote.methods.attributor.model import Network
from whowrote.methods.attributor.tables import tabulate
from whowrote.methods.attributor.views import FAMILIES
from whowrote.scoring.similarity import centred_cosines, style_similarity
from whowrote.text.languages import choose_pack
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.taggers.choice import with_tagger
from whowrote.text.tokens import Tokens

STYLE_SHARE = 0.5  # of the regression's kernel
_DENSE_ABOVE = 1 / 25  # for an n-gram in more than this share of the texts, dense products are the faster
_DENSE_CELLS = 2**24


def pack_of(batch: Batch, tagger: str) -> LanguagePack:
    return with_tagger(choose_pack(batch.texts, batch.language), tagger)


def analyse(batch: Batch, tagger: str) -> Tokens:
    return Tokens(batch.texts, pack_of(batch, tagger))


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


@dataclass(frozen=True)
class Kernels:
    """All that the decision knows of a batch. The known texts come first."""

    families: list[Floats]  # inner products within each family of views
    style: Floats  # the shared similarity's cosines, which are less swayed by the subject
    lengths: NDArray[np.int64]  # in tokens
    owners: Ints

    @classmethod
    def of(cls, tokens: Tokens, owners: Ints, weighting: Network) -> "Kernels":
        families = [np.zeros((len(tokens), len(tokens)), np.float32) for _ in FAMILIES]
        for inner, views in zip(families, FAMILIES.values(), strict=True):
            for view in views:
                table = tabulate(view, tokens, owners)
                inner += products(table.weighted(weighting(table.features)))
        return cls(families, style_similarity(tokens), tokens.lengths, owners)

    @property
    def inner(self) -> Floats:
        """Inner products over all the views."""
        return np.sum(self.families, axis=0)

    def kernel(self) -> Floats:
        """What the chief regression learns from."""
        return (1 - STYLE_SHARE) * centred_cosines(self.inner)[0] + STYLE_SHARE * centred_cosines(self.style)[0]
