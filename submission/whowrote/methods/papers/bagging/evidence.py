"""From votes to a score for each text and author: the share of votes, or how well a vote profile matches."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from whowrote.methods.papers.bagging.ensemble import Ballots, Votes
from whowrote.methods.papers.bagging.samples import Samples


@dataclass(frozen=True)
class AuthorScores:
    """Scores of texts by authors; higher is likelier."""

    unknown: Floats
    validation: Floats
    outsiders: Floats  # in an open set: the validation texts again, as if their own authors were no candidates
    truth: Ints  # the validation texts' authors

    @classmethod
    def over_splits(cls, parts: Sequence["AuthorScores"]) -> "AuthorScores":
        return cls(
            np.mean([part.unknown for part in parts], axis=0),
            np.concatenate([part.validation for part in parts]),
            np.concatenate([part.outsiders for part in parts]),
            np.concatenate([part.truth for part in parts]),
        )

    @property
    def spread(self) -> float:
        """The unit in which scores of different kinds can be compared."""
        return max(float(self.validation.std()), 1e-6) if self.validation.size else 1.0

    def plus(self, other: "AuthorScores") -> "AuthorScores":
        """Both kinds of score, with an equal say."""
        weight = np.float32(self.spread / other.spread)
        return AuthorScores(
            self.unknown + weight * other.unknown,
            self.validation + weight * other.validation,
            self.outsiders + weight * other.outsiders,
            self.truth,
        )


def shares(votes: Votes, authors: int) -> Floats:
    return np.array([np.mean(votes == author, axis=0) for author in range(authors)], np.float32).T


def by_vote(ballots: Sequence[Ballots], samples: Samples) -> AuthorScores:
    authors = samples.author_count
    return AuthorScores.over_splits(
        [
            AuthorScores(
                shares(own.unknown, authors),
                shares(own.validation, authors),
                shares(own.outsiders, authors),
                samples.authors[own.split.validation],
            )
            for own in ballots
        ]
    )
