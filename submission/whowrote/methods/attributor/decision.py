"""From features to probabilities, in rounds. Each round learns from what the last believed of the other texts."""

from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.features.named import Values
from whowrote.methods.attributor.features import CERTAINTY_FEATURES, OPENNESS_FEATURES, OUTSIDER_QUANTILES, ROUNDS
from whowrote.methods.attributor.matching import Matches
from whowrote.methods.attributor.network import Network, Networks
from whowrote.scoring.probability import sigmoid, softmax

# A hard closed problem looks much like an open one. These odds keep the cost to closed ones within 2 points.
_PRIOR_ODDS_OF_OPEN = 1 / 3


@dataclass(frozen=True)
class Posterior:
    among_candidates: Floats  # texts by candidates, supposing that a candidate wrote the text
    outsider_logits: Floats  # for each text, supposing that the problem is open

    def beliefs(self, chance_open: float = 1.0) -> Floats:
        return self.among_candidates * (1 - chance_open * sigmoid(self.outsider_logits))[:, None]

    def openness_features(self) -> Floats:
        """What tells a problem with outsiders from one without."""
        logits, outside = self.outsider_logits, sigmoid(self.outsider_logits)
        quantiles = {f"outsider quantile {q}": np.quantile(logits, q) for q in OUTSIDER_QUANTILES}
        values: Values = {
            **quantiles,
            "outsider share": outside.mean(),
            "sure outsider share": (outside**3).mean(),
            "unknown texts": np.log(len(logits)),
            "candidates": np.log(self.among_candidates.shape[1]),
            "doubt": 1 - self.among_candidates.max(1).mean(),
        }
        return OPENNESS_FEATURES.stack(values, (1,), float)


def rank(features: Floats, network: Network) -> Floats:
    return softmax(network(features.reshape(-1, features.shape[-1])).reshape(features.shape[:2]).astype(np.float64))


def outsider_features(features: Floats, among_candidates: Floats) -> Floats:
    """For each text, the features of its likely authors and how sure the choice among them is."""
    best = among_candidates.max(1)
    expected = np.einsum("tc,tcf->tf", among_candidates, features)
    certainty = CERTAINTY_FEATURES.stack(
        {"best chance": best, "best log odds": np.log(best / (1.001 - best))}, best.shape
    )
    return np.hstack((expected, certainty), dtype=np.float32)


def judge(features: Floats, networks: Networks, round_number: int) -> Posterior:
    among_candidates = rank(features, networks[f"candidate{round_number}"])
    return Posterior(
        among_candidates, networks[f"outsider{round_number}"](outsider_features(features, among_candidates))
    )


def decide(matches: Matches, networks: Networks) -> Posterior:
    posterior = judge(matches.fixed, networks, 0)
    for round_number in range(1, ROUNDS):
        posterior = judge(matches.given(posterior.beliefs()), networks, round_number)
    return posterior


def chance_of_outsiders(posterior: Posterior, networks: Networks) -> float:
    """The probability that the problem is open. The network's own output is from even odds."""
    return float(sigmoid(networks["openness"](posterior.openness_features()) + np.log(_PRIOR_ODDS_OF_OPEN))[0])
