"""Attribution as a classifier of texts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import unique_labels
from sklearn.utils.validation import check_is_fitted

from pan_evaluator.files.errors import InputError
from whowrote.casework.texts import Text
from whowrote.estimators.conventions import checked_labels, checked_texts, on_texts, options_of, passing_on
from whowrote.methods import attribution_method
from whowrote.methods.base import DEFAULT_METHOD, GENERIC_NOTICE
from whowrote.methods.intake import Account
from whowrote.problems import AttributionProblem
from whowrote.text.languages import choose_pack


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
        return on_texts(super().__sklearn_tags__())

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
        with passing_on() as say:
            say(
                f"y holds numbers, as cross_val_predict makes them, so every class is taken as a candidate; "
                f"to say which is {self.outsider!r}, pass all labels as `classes`"
            )
        return None

    def fit(self, X: Iterable[Text], y: ArrayLike) -> Self:
        """Texts labelled as `outsider` are left out, so that cross-validation can hold some."""
        texts = checked_texts(X)
        labels = checked_labels(y, texts)
        options = options_of(self.settings, self.n_jobs, lambda _: None)
        attribution_method(self.method)(options)  # to refuse bad settings now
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
        problem = AttributionProblem(self.candidates_, checked_texts(X), open_set=self.outsider_ is not None)
        with passing_on() as say:
            method, account = attribution_method(self.method)(options_of(self.settings, self.n_jobs, say)), Account()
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
