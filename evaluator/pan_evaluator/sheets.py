"""A run's answers lined up with the truth, as the arrays that measures take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pan_evaluator.arrays import Bools, Floats, Ints
from pan_evaluator.measures.base import NON_ANSWER
from pan_evaluator.measures.clustering import Link

# Class numbers with a fixed meaning. Candidates follow them.
NOBODY, WRONG = 0, 1
_FIXED_LABELS = ("none of the candidates", "no valid answer")


class VerificationAnswer(NamedTuple):
    """One verification answer. Either part may stand in for the other."""

    decision: float | None
    """PAN13's Y, N or -, as 1, 0 or 0.5."""
    score: float | None


@dataclass(frozen=True)
class VerificationSheet:
    ids: Sequence[str]
    same: Bools
    scores: Floats
    decisions: Floats
    missing: Bools
    has_scores: bool
    """False for a run that gives only Y, N and -."""

    @classmethod
    def of(cls, truth: Mapping[str, bool], answers: Mapping[str, VerificationAnswer]) -> "VerificationSheet":
        verdicts = [answers.get(problem, (NON_ANSWER, None)) for problem in truth]
        return cls(
            ids=list(truth),
            same=np.array(list(truth.values())),
            scores=np.array([decision if score is None else score for decision, score in verdicts]),
            decisions=np.array([score if decision is None else decision for decision, score in verdicts]),
            missing=np.array([problem not in answers for problem in truth]),
            has_scores=not answers or any(verdict.score is not None for verdict in answers.values()),
        )


@dataclass(frozen=True)
class AttributionSheet:
    ids: Sequence[str]
    labels: Sequence[str]
    """The name of each class number."""
    authors: Ints
    predicted: Ints

    @classmethod
    def of(
        cls,
        truth: Mapping[str, str | None],
        answers: Mapping[str, str | None],
        candidates: frozenset[str],
        fallback: int,
    ) -> "AttributionSheet":
        """None means none of the candidates. A missing answer, or a label that is no candidate, is `fallback`."""
        labels = [*_FIXED_LABELS, *sorted(candidates)]
        number = {None: NOBODY} | {label: n for n, label in enumerate(labels) if n >= len(_FIXED_LABELS)}
        predicted = [number.get(answers[text], fallback) if text in answers else fallback for text in truth]
        return cls(list(truth), labels, np.array([number[author] for author in truth.values()]), np.array(predicted))


class ClusteringAnswer(NamedTuple):
    clusters: Sequence[Sequence[str]] | None
    """None if they overlap."""
    links: Sequence[Link]


@dataclass(frozen=True)
class ClusteringSheet:
    """One problem."""

    authors: Mapping[str, str]
    """By document."""
    clusters: Sequence[int]
    """Of the same documents. Empty if there is no valid clustering."""
    links: Sequence[Link]

    @property
    def ids(self) -> Sequence[str]:
        return list(self.authors)

    @classmethod
    def of(cls, authors: Mapping[str, str], answer: ClusteringAnswer | None) -> "ClusteringSheet":
        """A document that the answer leaves out is a cluster of its own."""
        if answer is None or answer.clusters is None:
            return cls(authors, [], answer.links if answer else [])
        numbers = {document: number for number, own in enumerate(answer.clusters) for document in own}
        return cls(authors, [numbers.get(document, ~at) for at, document in enumerate(authors)], answer.links)


Sheet = VerificationSheet | AttributionSheet | ClusteringSheet
