"""How alike every two texts of a collection are in each view, and in a blend of the views."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.features.views import VIEWS, View
from whowrote.scoring.similarity import centred_cosines, cosines, style_similarity
from whowrote.scoring.space import CohortSpace, unit_rows
from whowrote.text.tokens import Tokens
from whowrote.workers import in_threads

_DENSE_SHARE = 0.05  # n-grams in more of the texts than this multiply faster as a dense matrix
_DELTA_NGRAMS = 3000
LENGTHS = (50, 400, 5000)  # tokens; the blend has weights for each, and interpolates


def _tfidf(view: View, tokens: Tokens) -> Floats:
    """Centred cosines of sublinear TF-IDF. A paragraph has few common n-grams, so the rare ones count too."""
    counts, size = view.count(tokens), len(tokens)
    rarity = (1 + np.log((size + 1) / (counts.texts_with + 1))).astype(np.float32)
    cells = (1 + np.log(counts.counts)) * np.repeat(rarity, counts.texts_with)
    cells /= np.sqrt(np.bincount(counts.rows, cells**2, size))[counts.rows]
    matrix, is_common = counts.sparse(cells), counts.texts_with > max(_DENSE_SHARE * size, 20)
    common, rare = matrix[:, is_common].toarray(), matrix[:, ~is_common & (counts.texts_with > 1)]
    products = common @ common.T + (rare @ rare.T).toarray()
    np.fill_diagonal(products, 1)
    return centred_cosines(products)[0].astype(np.float32)


def _delta(view: View, tokens: Tokens) -> Floats:
    """Cosines of the most widespread n-grams' departures from the collection's habits."""
    counts = view.count(tokens, shared_only=True)
    matrix = counts.dense(counts.most_widespread(_DELTA_NGRAMS))
    vectors = unit_rows(CohortSpace.fit(matrix, np.maximum(counts.totals, 1).astype(np.float32))[1])
    return vectors @ vectors.T


_TFIDF_VIEWS = (
    *("character triples", "character 5-grams", "exact spellings", "word pairs"),
    *("phrase patterns", "stopwords", "punctuation", "spacing and capitals"),
)
_DELTA_VIEWS = ("character triples", "exact spellings", "lower-case words", "spacing and capitals")
_MEASURES = {f"TF-IDF of {name}": partial(_tfidf, VIEWS[name]) for name in _TFIDF_VIEWS} | {
    f"Delta of {name}": partial(_delta, VIEWS[name]) for name in _DELTA_VIEWS
}
SIMILARITIES = ("style", *_MEASURES)
# No corpus of the fit has whole books, whose marks and spacing are their editors'. They get these in equal parts.
_FOR_BOOKS = np.isin(SIMILARITIES, ("style", "Delta of exact spellings", "Delta of lower-case words")) / 2
_BOOK_LENGTHS = (10_000, 30_000)  # tokens, over which that blend takes over


@dataclass(frozen=True)
class Likeness:
    similarities: Floats  # `SIMILARITIES` by texts by texts
    lengths: Floats  # in tokens

    @classmethod
    def of(cls, tokens: Tokens, jobs: int = 1) -> "Likeness":
        similarities = np.empty((len(SIMILARITIES), len(tokens), len(tokens)), np.float32)
        similarities[0] = style_similarity(tokens, jobs)
        for at, own in enumerate(in_threads(lambda measure: measure(tokens), _MEASURES.values(), jobs), 1):
            similarities[at] = own
        return cls(similarities, tokens.lengths.astype(np.float32))

    @property
    def spreads(self) -> Floats:
        """Each similarity's standard deviation among the pairs."""
        pairs = np.triu_indices(len(self.lengths), 1)
        return np.array([own[pairs].std() + 1e-3 for own in self.similarities], np.float32)

    @property
    def length_shares(self) -> Floats:
        """How far the collection belongs to each of `LENGTHS`."""
        usual = np.log(np.median(self.lengths) + 1)
        return np.array([np.interp(usual, np.log(LENGTHS), own) for own in np.eye(len(LENGTHS))], np.float32)

    def blended(self, weights: Floats) -> Floats:
        """`weights` is `LENGTHS` by `SIMILARITIES`, for similarities in standard deviations, and never negative."""
        book = np.interp(np.median(self.lengths), _BOOK_LENGTHS, (0, 1))
        own = ((1 - book) * self.length_shares @ weights + book * _FOR_BOOKS) / self.spreads
        return cosines(np.tensordot(own.astype(np.float32), self.similarities, 1))
