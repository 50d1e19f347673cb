"""Attribution by calibrated one-against-the-rest SVMs on character trigrams: PAN19's baseline."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MaxAbsScaler
from sklearn.svm import SVC

from pan_evaluator.arrays import Floats
from pan_evaluator.files.errors import InputError
from whowrote.methods.base import CLOSED_NOTICE, AttributionMethod
from whowrote.problems import Attribution, AttributionProblem

_FEWEST_OCCURRENCES = 5
_FOLDS = 5  # for calibration, and each needs a text by every author
_LEAST_LEAD = 0.1  # over the second candidate, in an open set


def _enough_for_folds(texts: Sequence[str]) -> list[str]:
    parts = math.ceil(_FOLDS / len(texts))
    return [
        text[len(text) * start // parts : len(text) * end // parts]
        for text in sorted(texts)
        for start, end in pairwise(range(parts + 1))
    ]


def _chances(candidates: Sequence[Sequence[str]], unknown: Sequence[str]) -> Floats:
    known = [text for texts in candidates for text in texts]
    authors = np.repeat(np.arange(len(candidates)), [len(texts) for texts in candidates])
    texts = [*known, *unknown]
    try:
        counts = CountVectorizer(analyzer="char", ngram_range=(3, 3), lowercase=False).fit(known).transform(texts)
        frequent = np.flatnonzero(counts[: len(known)].sum(axis=0) >= _FEWEST_OCCURRENCES)
        rates = counts[:, frequent].multiply(1 / np.c_[[max(len(text), 1) for text in texts]]).tocsr()
        rows = MaxAbsScaler().fit(rates[: len(known)]).transform(rates)
    except ValueError as error:  # there is no column
        raise InputError(f"the known texts are too short: no trigram occurs {_FEWEST_OCCURRENCES} times") from error
    model = CalibratedClassifierCV(OneVsRestClassifier(SVC(gamma="auto")), cv=_FOLDS)
    return model.fit(rows[: len(known)], authors).predict_proba(rows[len(known) :])


class CharacterSvm(AttributionMethod):
    name = "svm"

    def attribute_prose(self, problem: AttributionProblem) -> list[Attribution]:
        if len(problem.candidates) < 2:
            raise InputError("svm needs at least two candidates")
        if problem.open_set is None:
            self.options.say(CLOSED_NOTICE)
        # The folds follow the order of the texts, so that order comes from the texts alone.
        known = {name: _enough_for_folds(texts) for name, texts in problem.candidates.items()}
        names = sorted(known, key=known.__getitem__)
        chances = _chances([known[name] for name in names], problem.unknown)
        if problem.open_set:
            chances = np.column_stack((chances, np.sort(chances)[:, -2] + _LEAST_LEAD))
        labels = [*names, None] if problem.open_set else names
        return [Attribution.of(dict(zip(labels, (row / row.sum()).tolist(), strict=True))) for row in chances]
