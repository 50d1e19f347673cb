"""Every method as a scikit-learn estimator on strings. docs/api.md has examples."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, ClusterMixin
from sklearn.utils.multiclass import unique_labels
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from pan_evaluator.files.errors import InputError
from whowrote.casework.texts import Text, checked_source, checked_sources
from whowrote.methods import attribution_method, verification_method
from whowrote.methods.base import DEFAULT_METHOD, Options
from whowrote.methods.clusterer import cluster
from whowrote.models import Model
from whowrote.problems import NON_ANSWER, AttributionProblem, VerificationProblem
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


def _texts(texts: Iterable[Text]) -> tuple[str, ...]:
    if isinstance(texts, str) or getattr(texts, "ndim", 1) != 1:
        raise TypeError("X must be a flat list of texts")
    return tuple(checked_source(text, f"X[{at}]").text for at, text in enumerate(texts))


def _warn(message: str) -> None:
    """Of all that a method says, a library passes on only the warnings."""
    if message.startswith("warning: "):
        warnings.warn(message.removeprefix("warning: "), stacklevel=2)


def _options(settings: Mapping[str, object] | None, jobs: int, **others: Any) -> Options:
    if jobs < 1:
        raise InputError(f"n_jobs must be 1 or more, not {jobs}")
    spelt = {
        key: ("no", "yes")[value] if isinstance(value, bool) else str(value) for key, value in (settings or {}).items()
    }
    return Options(jobs=jobs, settings=spelt, say=_warn, **others)


class Verifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]  # scikit-learn ships no types
    """Classifies pairs of (known texts, unknown text): True or 1 for one author.

    `method` is "auto" or "knn", and `settings` are those of `whowrote train --set`. The default method uses
    the pairs of one call as each other's background, unless `isolated`.
    """

    def __init__(
        self,
        method: str = DEFAULT_METHOD,
        *,
        isolated: bool = False,
        settings: Mapping[str, object] | None = None,
        n_jobs: int = 1,
    ) -> None:
        self.method = method
        self.isolated = isolated
        self.settings = settings
        self.n_jobs = n_jobs

    @classmethod
    def pretrained(cls, method: str = DEFAULT_METHOD) -> Self:
        """Ready to predict, with the shipped model."""
        verification_method(method)
        return cls(method)._fitted(None, [False, True])

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Ready to predict, with a model from `save` or `whowrote train`."""
        model = Model.load(Path(path))
        return cls(model.method)._fitted(model, [False, True])

    def save(self, path: str | Path) -> None:
        check_is_fitted(self)
        if self.model_ is None:
            raise InputError("this verifier uses the shipped model; there is nothing to save")
        self.model_.save(Path(path))

    def _fitted(self, model: Model | None, labels: ArrayLike) -> Self:
        self.model_, self.classes_ = model, np.unique(labels)
        return self

    def fit(self, X: Iterable[Pair], y: ArrayLike) -> Self:
        problems, labels = _problems(X), column_or_1d(y)
        check_consistent_length(problems, labels)
        if set(labels.tolist()) != {False, True}:
            raise InputError("y must hold both True (or 1) for one author and False (or 0) for two, and nothing else")
        corpus = LabelledCorpus("X", problems, labels.astype(bool).tolist())
        train = trainer(self.method)
        return self._fitted(train([corpus], _options(self.settings, self.n_jobs)), labels)

    def predict_proba(self, X: Iterable[Pair]) -> NDArray[np.float64]:
        """The second column is the probability of one author at even prior odds; exactly 0.5 is no answer."""
        check_is_fitted(self)
        tagger = (self.model_ and self.model_.tagger) or BUILTIN
        options = _options(None, self.n_jobs, model=self.model_, tagger=tagger, isolated=self.isolated)
        same = np.fromiter(verification_method(self.method)(options).verify(_problems(X)), float)
        return np.column_stack((1 - same, same))

    def predict(self, X: Iterable[Pair]) -> NDArray[Any]:
        is_same = self.predict_proba(X)[:, 1] > NON_ANSWER
        return self.classes_[is_same.astype(int)]


class Attributor(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Classifies texts by author.

    `method` is "auto", "bagging" or "bagging-profiles", and `settings` are those of `whowrote run --set`.
    `outsider` is the label for a text by none of the candidates; without one, the set is closed. The methods
    learn from the known and the unknown texts together, so `fit` only keeps the texts and `predict` does the work.
    """

    def __init__(
        self,
        method: str = DEFAULT_METHOD,
        *,
        outsider: str | int | None = None,
        settings: Mapping[str, object] | None = None,
        n_jobs: int = 1,
    ) -> None:
        self.method = method
        self.outsider = outsider
        self.settings = settings
        self.n_jobs = n_jobs

    def fit(self, X: Iterable[Text], y: ArrayLike) -> Self:
        """Texts labelled as `outsider` are left out, so that cross-validation can hold some."""
        texts, labels = _texts(X), column_or_1d(y)
        check_consistent_length(texts, labels)
        attribution_method(self.method)
        classes = unique_labels(labels, *([] if self.outsider is None else [[self.outsider]]))
        by_author = defaultdict(list)
        for text, label in zip(texts, labels.tolist(), strict=True):
            if label != self.outsider:
                by_author[label].append(text)
        if not by_author:
            raise InputError("there are no candidates")
        self.classes_: NDArray[Any] = classes
        self.candidates_ = {str(label): tuple(own) for label, own in by_author.items()}
        return self

    def _answers(self, X: Iterable[Text]) -> tuple[NDArray[np.float64], list[bool]]:
        """Each text's probabilities, and whether it was refused."""
        check_is_fitted(self)
        problem = AttributionProblem(self.candidates_, _texts(X), open_set=self.outsider is not None)
        options = _options(self.settings, self.n_jobs)
        answers = attribution_method(self.method)(options).attribute(problem) if problem.unknown else []
        for at, answer in enumerate(answers):
            if answer.refusal:
                _warn(f"warning: X[{at}]: {answer.refusal}; no candidate is favoured")
        names = [None if label == self.outsider else str(label) for label in self.classes_.tolist()]
        chances = np.array([[answer.probabilities[name] for name in names] for answer in answers])
        return chances.reshape(-1, len(names)), [bool(answer.refusal) for answer in answers]

    def predict_proba(self, X: Iterable[Text]) -> NDArray[np.float64]:
        """A column for each of `classes_`."""
        return self._answers(X)[0]

    def predict(self, X: Iterable[Text]) -> NDArray[Any]:
        """A text that cannot be judged gets `outsider`, or else a label that no candidate has: "" or -1."""
        chances, is_refused = self._answers(X)
        labels = self.classes_[chances.argmax(axis=1)]
        if self.outsider is not None or not any(is_refused):
            return labels
        lowest = self.classes_.tolist()[0]
        if isinstance(lowest, str):
            return np.where(is_refused, "", labels)
        return np.where(is_refused, min(lowest, 0) - 1, labels.astype(int))


class Clusterer(ClusterMixin, BaseEstimator):  # type: ignore[misc]  # scikit-learn ships no types
    """Groups texts by writer, and finds the number of writers itself.

    `labels_` numbers the groups from 0, the largest first; -1 is a text that could not be used.
    `link_probabilities_` holds, for every two texts, the probability that they have one writer.
    """

    def __init__(self, n_jobs: int = 1) -> None:
        self.n_jobs = n_jobs

    def fit(self, X: Iterable[Text], y: object = None) -> Self:
        found = cluster(_texts(X), jobs=_options(None, self.n_jobs).jobs)
        for at, prose in enumerate(found.prose):
            if prose.fault:
                _warn(f"warning: X[{at}]: {prose.fault}; left out")
        self.labels_, self.link_probabilities_ = found.labels, found.probabilities
        self.n_clusters_ = len(found.groups)
        return self
