"""Verification by the cosine between TF-IDF vectors of character 4-grams: PAN's first baseline since 2020."""

from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from pan_evaluator.arrays import Floats
from pan_evaluator.files.errors import InputError
from whowrote.methods.baselines.pairwise import Pair, PairwiseBaseline
from whowrote.models import Model
from whowrote.problems import NON_ANSWER

_CLOSEST_ANSWER = 0.01  # to 0.5


def vectoriser(**vocabulary: Any) -> TfidfVectorizer:
    return TfidfVectorizer(analyzer="char", ngram_range=(4, 4), **vocabulary)


def cosines(pairs: list[Pair], fitted: TfidfVectorizer) -> Floats:
    known, unknown = map(fitted.transform, zip(*pairs, strict=True))
    return np.ravel(known.multiply(unknown).sum(axis=1))


def rescaled(similarities: Floats, low: float, high: float) -> Floats:
    """Up to `low` is no, from `high` is yes, and between them is no answer."""
    no = np.interp(similarities, [0, low], [0, NON_ANSWER - _CLOSEST_ANSWER])
    yes = np.interp(similarities, [high, 1], [NON_ANSWER + _CLOSEST_ANSWER, 1])
    return np.select([similarities <= low, similarities >= high], [no, yes], NON_ANSWER)


class Cosine(PairwiseBaseline):
    name = "cosine"

    def scores(self, pairs: list[Pair], model: Model, part: str) -> Floats:
        ngrams = model.array(f"{part}/ngrams", "U", (None,)).tolist()
        if not ngrams or len(set(ngrams)) < len(ngrams):
            raise InputError(f"{model.source}: damaged: '{part}/ngrams' is empty or has repeats")
        fitted = vectoriser(vocabulary=ngrams)
        fitted.idf_ = model.array(f"{part}/idf", "f", (len(ngrams),))
        low, high = model.array(f"{part}/thresholds", "f", (2,))
        if not self.options.may_abstain:
            low = high = (low + high) / 2
        return rescaled(cosines(pairs, fitted), low, high)
