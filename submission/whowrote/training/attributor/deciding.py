"""Fits the networks of each round of the decision, and those that say how many texts are by outsiders."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from whowrote.methods.attributor.decision import judge, outsider_features, rank
from whowrote.methods.attributor.features import ROUNDS
from whowrote.methods.attributor.matching import Matches
from whowrote.methods.attributor.model import Network
from whowrote.methods.attributor.verdicts import NOBODY
from whowrote.training.attributor.fitting import fit_choice, fit_odds

# The decays are those that did best on genres left out of the fitting. Weaker ones learn each corpus's quirks.
_CANDIDATE_DECAY, _OUTSIDER_DECAY, _OPENNESS_DECAY = 1.5, 2.0, 0.5


@dataclass(frozen=True)
class DecisionExample:
    matches: Matches
    writers: Ints
    is_open: bool

    @property
    def weights(self) -> Floats:
        """The texts of one problem are not independent, so a large problem counts for less than its size."""
        return np.full(len(self.writers), (len(self.writers) + 3) ** -0.6)


def _fit_candidates(examples: Sequence[DecisionExample], features: Sequence[Floats]) -> Network:
    # PAN's macro-F1 values a rare author as much as a prolific one.
    weights = [
        own.weights * (own.writers != NOBODY) * (np.bincount(own.writers + 1)[own.writers + 1] + 1.0) ** -0.35
        for own in examples
    ]
    writers = np.concatenate([own.writers for own in examples])
    return fit_choice(features, writers, np.concatenate(weights), open_set=False, hidden=10, decay=_CANDIDATE_DECAY)


def _fit_outsiders(
    examples: Sequence[DecisionExample], features: Sequence[Floats], decay: float, *, only_open: bool = True
) -> Network:
    truth = np.concatenate([own.writers == NOBODY for own in examples])
    weights = np.concatenate([own.weights * (own.is_open or not only_open) for own in examples])
    return fit_odds(np.vstack(features), truth, weights, hidden=10, decay=decay)


def fit_decision(examples: Sequence[DecisionExample]) -> dict[str, Network]:
    networks: dict[str, Network] = {}
    features = [example.matches.fixed for example in examples]
    for number in range(ROUNDS):
        candidates = networks[f"candidate{number}"] = _fit_candidates(examples, features)
        of_texts = [outsider_features(own, rank(own, candidates)) for own in features]
        networks[f"outsider{number}"] = _fit_outsiders(examples, of_texts, _OUTSIDER_DECAY)
        judged = [(own.matches, judge(found, networks, number)) for own, found in zip(examples, features, strict=True)]
        features = [matches.given(posterior.beliefs()) for matches, posterior in judged]
    openness = [posterior.openness_features(matches) for matches, posterior in judged]
    networks["told open"] = _fit_outsiders(examples, openness, _OPENNESS_DECAY)
    networks["untold"] = _fit_outsiders(examples, openness, _OPENNESS_DECAY, only_open=False)
    return networks
