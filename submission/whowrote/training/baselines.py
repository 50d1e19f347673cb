"""Trains the two verification baselines."""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from pan_evaluator.arrays import Bools
from pan_evaluator.files.errors import InputError
from pan_evaluator.measures import auc, c_at_1
from whowrote.methods.base import Options
from whowrote.methods.baselines import compression, cosine
from whowrote.methods.baselines.pairwise import ANY_LANGUAGE, Pair, as_pair, by_language
from whowrote.methods.settings import parse_settings
from whowrote.models import Model
from whowrote.training.corpora import Library
from whowrote.training.corpora.catalogue import VERIFICATION_GENRES
from whowrote.training.labelled import LabelledCorpus

Arrays = dict[str, NDArray[Any]]

_NGRAMS = 3000
_THRESHOLDS_TRIED = 40
_FEWEST_PROBLEMS_FOR_OWN_PART = 20


def _fit_cosine(pairs: list[Pair], same: Bools, options: Options) -> Arrays:
    try:
        fitted = cosine.vectoriser(max_features=_NGRAMS).fit({text for pair in pairs for text in pair})
    except ValueError as error:
        raise InputError("the texts are too short to hold a character 4-gram") from error
    similarities = cosine.cosines(pairs, fitted)

    def merit(band: tuple[float, float]) -> tuple[float, float]:
        scores = cosine.rescaled(similarities, *band)
        return auc(same, scores) * c_at_1(same, scores), band[0] - band[1]

    ordered = np.sort(similarities)
    tried = np.quantile((ordered[1:] + ordered[:-1]) / 2, np.linspace(0, 1, _THRESHOLDS_TRIED), method="nearest")
    return {
        "ngrams": fitted.get_feature_names_out().astype(str),
        "idf": fitted.idf_,
        "thresholds": np.array(max(combinations_with_replacement(tried, 2), key=merit)),
    }


def _fit_compression(pairs: list[Pair], same: Bools, options: Options) -> Arrays:
    fitted = LogisticRegression(class_weight="balanced").fit(compression.features(pairs, options.jobs), same)
    return {"weights": fitted.coef_[0], "offset": fitted.intercept_}


_FITS: dict[str, Callable[[list[Pair], Bools, Options], Arrays]] = {
    cosine.Cosine.name: _fit_cosine,
    compression.Compression.name: _fit_compression,
}


def train(method: str, corpora: Sequence[LabelledCorpus], options: Options) -> Model:
    parse_settings(options.settings, {}, f"the method {method}")
    problems = [problem for corpus in corpora for problem in corpus.problems]
    same = np.array([own for corpus in corpora for own in corpus.same_author], bool)
    if len(set(same)) < 2:
        raise InputError("training needs both same-author and different-author problems")
    parts = {ANY_LANGUAGE: list(range(len(problems)))} | {
        language: own
        for language, own in by_language(problems).items()
        if _FEWEST_PROBLEMS_FOR_OWN_PART <= len(own) < len(problems) and len(set(same[own])) == 2
    }
    arrays = {
        f"{part}/{name}": array
        for part, own in sorted(parts.items())
        for name, array in _FITS[method]([as_pair(problems[at]) for at in own], same[own], options).items()
    }
    return Model(method, arrays)


def shipped_models(library: Library) -> list[Model]:
    """Fits on PAN14's and PAN15's training corpora."""
    corpora = [library.verification(name).as_own_prose(lambda _: None) for name in sorted(VERIFICATION_GENRES)]
    return [train(method, corpora, Options()) for method in _FITS]
