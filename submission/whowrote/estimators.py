"""Every method as a scikit-learn estimator on strings. docs/api.md has examples."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from inspect import currentframe
from itertools import chain, takewhile
from numbers import Integral
from pathlib import Path
from traceback import walk_stack
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, ClusterMixin
from sklearn.utils import Tags, assert_all_finite
from sklearn.utils.multiclass import check_classification_targets, type_of_target, unique_labels
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from pan_evaluator.files.errors import InputError
from whowrote.casework.texts import Text, checked_source, checked_sources
from whowrote.methods import attribution_method, method_of, verification_method
from whowrote.methods.base import DEFAULT_METHOD, GENERIC_NOTICE, Options
from whowrote.methods.clusterer import cluster
from whowrote.methods.intake import Account, Say
from whowrote.models import Model
from whowrote.problems import NON_ANSWER, AttributionProblem, VerificationProblem
from whowrote.progress import ProgressLine
from whowrote.text.languages import choose_pack
from whowrote.text.taggers import BUILTIN
from whowrote.training.labelled import LabelledCorpus
from whowrote.training.trainers import trainer
from whowrote.workers import available_cores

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


def _labels(y: ArrayLike, samples: Sized) -> NDArray[Any]:
    if y is None:
        raise InputError("fit requires y to be passed, but the target y is None")
    labels = column_or_1d(y, warn=True)
    check_consistent_length(samples, labels)
    assert_all_finite(labels, input_name="y")
    if type_of_target(labels.tolist()) not in ("binary", "multiclass"):
        check_classification_targets(labels)  # for its message: it would also warn of many authors with one text each
    return labels


@contextmanager
def _passing_on() -> Iterator[Say]:
    """Turns all that a method says of the input into warnings, from the line that called the estimator."""
    said: list[str] = []
    try:
        yield said.append
    finally:
        ours = takewhile(
            lambda step: step[0].f_globals["__name__"] in (__name__, "contextlib"), walk_stack(currentframe())
        )
        level = len(list(ours)) + 1
        for message in dict.fromkeys(said):
            if not isinstance(message, ProgressLine):
                warnings.warn(message.removeprefix("warning: "), stacklevel=level)


def _threads(n_jobs: Any) -> int:
    """As in scikit-learn: None is one, -1 all cores, and -2 all but one."""
    if n_jobs is None:
        return 1
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise InputError(f"n_jobs must be None or a whole number other than 0, not {n_jobs!r}")
    return int(n_jobs) if int(n_jobs) > 0 else max(1, available_cores() + 1 + int(n_jobs))


def _options(settings: Mapping[str, object] | None, n_jobs: int | None, say: Say, **others: Any) -> Options:
    spelt = {
        key: ("no", "yes")[value] if isinstance(value, bool) else str(value) for key, value in (settings or {}).items()
    }
    return Options(jobs=_threads(n_jobs), settings=spelt, say=say, **others)


def _on_texts(tags: Tags) -> Tags:
    """A sample is a text or a pair of them, never a row of features."""
    tags.input_tags.string, tags.input_tags.one_d_array, tags.input_tags.two_d_array = True, True, False
    return tags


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
        tags = _on_texts(super().__sklearn_tags__())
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
        labels = _labels(y, problems)
        if set(labels.tolist()) != {False, True}:
            raise InputError(
                "y must hold both True (or 1) for one author and False (or 0) for two, and no other class. "
                "Only binary classification is supported."
            )
        corpus = LabelledCorpus("X", problems, labels.astype(bool).tolist())
        train = trainer(self.method)
        with _passing_on() as say:
            return self._fitted(train([corpus], _options(self.settings, self.n_jobs, say)), labels)

    def predict_proba(self, X: Iterable[Pair]) -> NDArray[np.float64]:
        """The second column is the probability of one author at even prior odds; exactly 0.5 is no answer."""
        check_is_fitted(self)
        tagger = (self.model_ and self.model_.tagger) or BUILTIN
        problems = _problems(X)
        with _passing_on() as say:
            options = _options(None, self.n_jobs, say, model=self.model_, tagger=tagger, isolated=self.isolated)
            names = [f"X[{at}]" for at in range(len(problems))]
            same = np.fromiter(verification_method(self.method)(options).verify(problems, names), float)
        return np.column_stack((1 - same, same))

    def predict(self, X: Iterable[Pair]) -> NDArray[Any]:
        is_same = self.predict_proba(X)[:, 1] > NON_ANSWER
        return self.classes_[is_same.astype(int)]


class Attributor(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Classifies texts by author.

    `method` and `settings` are those of `whowrote run` and its `--set`.
    `outsider` is the label for a text by none of the candidates; without one, the set is closed. The methods
    learn from the known and the unknown texts together, so `fit` only keeps the texts and `predict` does the work.

    `classes` lists the labels that `y` holds. `cross_val_predict` replaces them with their numbers in sorted order,
    and without this list the outsider's number cannot be known.
    """

    def __init__(
        self,
        method: str = DEFAULT_METHOD,
        *,
        outsider: str | int | None = None,
        classes: ArrayLike | None = None,
        settings: Mapping[str, object] | None = None,
        n_jobs: int | None = 1,
    ) -> None:
        self.method = method
        self.outsider = outsider
        self.classes = classes
        self.settings = settings
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Tags:
        return _on_texts(super().__sklearn_tags__())

    def _outsider_among(self, labels: NDArray[Any]) -> str | int | None:
        """`outsider`, or its number if the labels have been replaced with theirs."""
        if self.outsider is None or labels.dtype.kind not in "iu" or np.any(labels < 0):
            return self.outsider
        if self.classes is not None:
            names = np.unique(self.classes).tolist()
            if set(labels.tolist()) <= set(names):
                return self.outsider
            if labels.max() >= len(names):
                raise InputError("y holds labels that `classes` lacks")
            return names.index(self.outsider) if self.outsider in names else None
        if not isinstance(self.outsider, str):
            return self.outsider
        with _passing_on() as say:
            say(
                f"y holds numbers, as cross_val_predict makes them, so every class is taken as a candidate; "
                f"to say which is {self.outsider!r}, pass all labels as `classes`"
            )
        return None

    def fit(self, X: Iterable[Text], y: ArrayLike) -> Self:
        """Texts labelled as `outsider` are left out, so that cross-validation can hold some."""
        texts = _texts(X)
        labels = _labels(y, texts)
        attribution_method(self.method)(_options(self.settings, self.n_jobs, lambda _: None))  # to refuse bad ones now
        outsider = self._outsider_among(labels)
        classes = unique_labels(labels, *([] if outsider is None else [[outsider]]))
        by_author = defaultdict(list)
        for text, label in zip(texts, labels.tolist(), strict=True):
            if label != outsider:
                by_author[label].append(text)
        if not by_author:
            raise InputError("there are no candidates")
        self.classes_: NDArray[Any] = classes
        self.outsider_ = outsider
        self.candidates_ = {str(label): tuple(own) for label, own in by_author.items()}
        return self

    def _answers(self, X: Iterable[Text]) -> tuple[NDArray[np.float64], list[bool]]:
        """Each text's probabilities, and whether it was refused."""
        check_is_fitted(self)
        problem = AttributionProblem(self.candidates_, _texts(X), open_set=self.outsider_ is not None)
        with _passing_on() as say:
            method, account = attribution_method(self.method)(_options(self.settings, self.n_jobs, say)), Account()
            answers = method.attribute(problem, account) if problem.unknown else []
            account.tell(say)
            if answers and choose_pack(chain(*self.candidates_.values())).is_generic:
                say(GENERIC_NOTICE)
            for at, answer in enumerate(answers):
                if answer.refusal:
                    say(f"X[{at}]: {answer.refusal}; no candidate is favoured")
        names = [None if label == self.outsider_ else str(label) for label in self.classes_.tolist()]
        chances = np.array([[answer.probabilities.get(name, 0.0) for name in names] for answer in answers])
        return chances.reshape(-1, len(names)), [bool(answer.refusal) for answer in answers]

    def predict_proba(self, X: Iterable[Text]) -> NDArray[np.float64]:
        """A column for each of `classes_`."""
        return self._answers(X)[0]

    def predict(self, X: Iterable[Text]) -> NDArray[Any]:
        """A text that cannot be judged gets `outsider`, or else a label that no candidate has: "" or -1."""
        chances, is_refused = self._answers(X)
        labels = self.classes_[chances.argmax(axis=1)]
        if self.outsider_ is not None or not any(is_refused):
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

    def __init__(self, n_jobs: int | None = 1) -> None:
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Tags:
        return _on_texts(super().__sklearn_tags__())

    def fit(self, X: Iterable[Text], y: object = None) -> Self:
        texts, account = _texts(X), Account()
        found = cluster(texts, jobs=_threads(self.n_jobs))
        with _passing_on() as say:
            account.add(texts, found.prose)
            account.tell(say)
            if found.pack.is_generic:
                say(GENERIC_NOTICE)
            for at, prose in enumerate(found.prose):
                if prose.fault:
                    say(f"X[{at}]: {prose.fault}; left out")
        self.labels_, self.link_probabilities_ = found.labels, found.probabilities
        self.n_clusters_ = len(found.groups)
        return self
