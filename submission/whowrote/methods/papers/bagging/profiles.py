"""The two-stage method (the paper's section 6): vote profiles, matched to each author's prototype."""

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from whowrote.methods.papers.bagging.ensemble import Ballots, Votes
from whowrote.methods.papers.bagging.evidence import AuthorScores, by_vote
from whowrote.methods.papers.bagging.samples import Samples
from whowrote.methods.papers.bagging.settings import BaggingSettings


class Profiler:
    def __init__(self, subsets: Ints, *, sort: bool) -> None:
        uses = np.zeros((len(subsets), subsets.max() + 1), np.float32)
        np.put_along_axis(uses, subsets, 1, axis=1)
        self._uses = uses[:, uses.any(axis=0)]  # a feature that no model drew has no component
        self._sort = sort

    def profiles(self, votes: Votes, author: int) -> Floats:
        """For each text and feature, the share of the models using that feature that vote for the author."""
        found = (votes == author).T.astype(np.float32) @ self._uses / self._uses.sum(axis=0)
        return np.sort(found, axis=1) if self._sort else found


def _similarity(profiles: Floats, prototypes: Floats, match: str) -> Floats:
    if match == "euclidean":
        # In units of the prototype's length. Otherwise an author whose own texts get few votes lies close to
        # every text that gives them none.
        return -np.linalg.norm(profiles - prototypes, axis=-1) / np.maximum(np.linalg.norm(prototypes, axis=-1), 1e-6)
    if match == "correlation":
        profiles, prototypes = (rows - rows.mean(axis=-1, keepdims=True) for rows in (profiles, prototypes))
    lengths = np.linalg.norm(profiles, axis=-1) * np.linalg.norm(prototypes, axis=-1)
    return np.sum(profiles * prototypes, axis=-1) / np.maximum(lengths, 1e-6)


def _match_split(ballots: Ballots, samples: Samples, settings: BaggingSettings) -> AuthorScores:
    profiler = Profiler(ballots.subsets, sort=settings.sorted)
    trained, truth = samples.authors[ballots.split.training], samples.authors[ballots.split.validation]
    judged = (ballots.unknown, ballots.validation, ballots.outsiders)
    scores = [np.zeros((votes.shape[1], samples.author_count), np.float32) for votes in judged]
    unknown, validation, outsiders = scores
    for author in range(samples.author_count):
        held_out = profiler.profiles(ballots.validation[:, truth == author], author)
        own = np.concatenate((held_out, profiler.profiles(ballots.training[:, trained == author], author)))
        for table, votes in zip(scores, judged, strict=True):
            table[:, author] = _similarity(profiler.profiles(votes, author), own.mean(axis=0), settings.match)
        # No text is matched to a prototype that it helped to form.
        others = (own.sum(axis=0) - held_out) / max(1, len(own) - 1)
        validation[truth == author, author] = _similarity(held_out, others, settings.match)
    return AuthorScores(unknown, validation, outsiders, truth)


def by_profile(ballots: list[Ballots], samples: Samples, settings: BaggingSettings) -> AuthorScores:
    """Each split has its own models, and so its own prototypes. The matches are averaged."""
    evidence = AuthorScores.over_splits([_match_split(own, samples, settings) for own in ballots])
    return evidence.plus(by_vote(ballots, samples)) if settings.combine else evidence
