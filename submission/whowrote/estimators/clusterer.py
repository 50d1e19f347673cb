"""Grouping by writer as a clusterer of texts."""

from collections.abc import Iterable
from typing import Self

from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import Tags

from whowrote.casework.texts import Text
from whowrote.estimators.conventions import checked_texts, on_texts, passing_on, threads
from whowrote.methods.base import GENERIC_NOTICE
from whowrote.methods.clusterer import cluster
from whowrote.methods.intake import Account


class Clusterer(ClusterMixin, BaseEstimator):  # type: ignore[misc]  # scikit-learn ships no types
    """Groups texts by writer, and finds the number of writers itself.

    `labels_` numbers the groups from 0, the largest first; -1 is a text that could not be used.
    `link_probabilities_` holds, for every two texts, the probability that they have one writer.
    """

    def __init__(self, n_jobs: int | None = 1) -> None:
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Tags:
        return on_texts(super().__sklearn_tags__())

    def fit(self, X: Iterable[Text], y: object = None) -> Self:
        texts, account = checked_texts(X), Account()
        found = cluster(texts, jobs=threads(self.n_jobs))
        with passing_on() as say:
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
