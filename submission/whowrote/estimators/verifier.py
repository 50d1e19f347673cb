"""Verification as a classifier of pairs."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from pan_evaluator.files.errors import InputError
from whowrote.casework.texts import Text, checked_source, checked_sources
from whowrote.estimators.conventions import checked_labels, on_texts, options_of, passing_on
from whowrote.methods import method_of, verification_method
from whowrote.methods.base import DEFAULT_METHOD
from whowrote.models import Model
from whowrote.problems import NON_ANSWER, VerificationProblem
from whowrote.text.taggers import BUILTIN
from whowrote.training.labelled import LabelledCorpus
from whowrote.training.trainers import trainer

Pair = tuple[Text | Iterable[Text], Text]  # the known text or texts, and the unknown one


def _problems(pairs: Iterable[Pair]) -> list[VerificationProblem]:
    problems = []
    # As objects, the rows of a list, an array and a data frame all look the same.
    for at, pair in enumerate(np.asarray(pairs, object) if hasattr(pairs, "__array__") else pairs):
        if isinstance(pair, str) or len(pair) != 2:
            raise TypeError(f"X[{at}] must be a pair: the known text or texts, and the unknown text")
        *known, unknown = sources = [*checked_sources(pair[0], f"X[{at}][0]"), checked_source(pair[1], f"X[{at}][1]")]
        names = tuple(source.name for source in sources)
        problems.append(VerificationProblem(tuple(source.text for source in known), unknown.text, names=names))
    return problems


class Verifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]  # scikit-learn ships no types
    """Classifies pairs of (known texts, unknown text): True or 1 for one author.

    `method` is as for `whowrote run`, and `settings` are those of `whowrote train --set`. The default method
    uses the pairs of one call as each other's background, unless `isolated`.
    """

    def __init__(
        self,
        method: str = DEFAULT_METHOD,
        *,
        isolated: bool = False,
        settings: Mapping[str, object] | None = None,
        n_jobs: int | None = 1,
    ) -> None:
        self.method = method
        self.isolated = isolated
        self.settings = settings
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Tags:
        tags = on_texts(super().__sklearn_tags__())
        tags.classifier_tags.multi_class = False
        return tags

    @classmethod
    def pretrained(cls, method: str = DEFAULT_METHOD) -> Self:
        """Ready to predict, with the shipped model."""
        verification_method(method)
        return cls(method)._fitted(None, [False, True])

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Ready to predict, with a model from `save` or `whowrote train`."""
        model = Model.load(Path(path))
        return cls(method_of(model))._fitted(model, [False, True])

    def save(self, path: str | Path) -> None:
        check_is_fitted(self)
        if self.model_ is None:
            raise InputError("this verifier uses the shipped model; there is nothing to save")
        self.model_.save(Path(path))

    def _fitted(self, model: Model | None, labels: ArrayLike) -> Self:
        self.model_, self.classes_ = model, np.unique(labels)
        return self

    def fit(self, X: Iterable[Pair], y: ArrayLike) -> Self:
        problems = _problems(X)
        labels = checked_labels(y, problems)
        if set(labels.tolist()) != {False, True}:
            raise InputError(
                "y must hold both True (or 1) for one author and False (or 0) for two, and no other class. "
                "Only binary classification is supported."
            )
        corpus = LabelledCorpus("X", problems, labels.astype(bool).tolist())
        train = trainer(self.method)
        with passing_on() as say:
            return self._fitted(train([corpus], options_of(self.settings, self.n_jobs, say)), labels)

    def predict_proba(self, X: Iterable[Pair]) -> NDArray[np.float64]:
        """The second column is the probability of one author at even prior odds; exactly 0.5 is no answer."""
        check_is_fitted(self)
        tagger = (self.model_ and self.model_.tagger) or BUILTIN
        problems = _problems(X)
        with passing_on() as say:
            options = options_of(None, self.n_jobs, say, model=self.model_, tagger=tagger, isolated=self.isolated)
            names = [f"X[{at}]" for at in range(len(problems))]
            same = np.fromiter(verification_method(self.method)(options).verify(problems, names), float)
        return np.column_stack((1 - same, same))

    def predict(self, X: Iterable[Pair]) -> NDArray[Any]:
        is_same = self.predict_proba(X)[:, 1] > NON_ANSWER
        return self.classes_[is_same.astype(int)]
