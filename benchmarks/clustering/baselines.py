"""What the clusterer is measured against. Each gives a similarity for every two texts."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize, scale

from pan_evaluator.arrays import Floats


def character_tfidf(texts: Sequence[str]) -> Floats:
    """Cosines of sublinear TF-IDF on character 2-5-grams, in their own letter case."""
    vectors = TfidfVectorizer(analyzer="char", ngram_range=(2, 5), sublinear_tf=True, lowercase=False)
    return cosine_similarity(vectors.fit_transform(texts))


def cosine_delta(texts: Sequence[str], words: int = 500) -> Floats:
    """Cosines of the z-scored rates of the most frequent words (Smith and Aldridge 2011)."""
    counts = CountVectorizer(token_pattern=r"\w+").fit_transform(texts)
    most_frequent = np.argsort(-np.ravel(counts.sum(axis=0)), kind="stable")[:words]
    return cosine_similarity(scale(normalize(counts, "l1")[:, most_frequent].toarray()))
