"""From features to probabilities, in rounds. Each round learns from what the last believed of the other texts."""

from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.features.named import Values
from whowrote.methods.attributor.features import (
    CERTAINTY_FEATURES,
    MATCH_FEATURES,
    OPENNESS_FEATURES,
    OUTSIDER_QUANTILES,
    ROUNDS,
)
from whowrote.methods.attributor.matching import Matches
from whowrote.methods.attributor.model import Network, Networks
from whowrote.scoring.probability import sigmoid, softmax

_PRESENCE = MATCH_FEATURES.names.index("presence")


@dataclass(frozen=True)
class Posterior:
    among_candidates: Floats  # texts by candidates, supposing that a candidate wrote the text
    outsider_logits: Floats  # for each text, supposing that the problem is open

    def beliefs(self) -> Floats:
        return self.among_candidates * sigmoid(-self.outsider_logits)[:, None]

    def openness_features(self, matches: Matches) -> Floats:
        presence = matches.fixed[:, 0, _PRESENCE]
        logits, outside = self.outsider_logits, sigmoid(self.outsider_logits)
        quantiles = {f"outsider quantile {q}": np.quantile(logits, q) for q in OUTSIDER_QUANTILES}
        values: Values = {
            **quantiles,
            "outsider": logits,
            "best chance": self.among_candidates.max(1),
            "presence": presence.mean(),
            "presence spread": presence.std(),
            "low presence": np.quantile(presence, 0.2),
            "outsider share": outside.mean(),
            "sure outsider share": (outside**3).mean(),
            "unknown texts": np.log(len(logits)),
            "candidates": np.log(self.among_candidates.shape[1]),
            "doubt": 1 - self.among_candidates.max(1).mean(),
        }
        return OPENNESS_FEATURES.stack(values, logits.shape)


def rank(features: Floats, network: Network) -> Floats:
    return softmax(network(features).astype(np.float64))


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


def decide(matches: Matches, networks: Networks, open_set: bool | None) -> Floats:
    """Texts by candidates. What a row lacks of 1 is the belief in an outsider."""
    posterior = judge(matches.fixed, networks, 0)
    for round_number in range(1, ROUNDS):
        posterior = judge(matches.given(posterior.beliefs()), networks, round_number)
    if open_set is False:
        return posterior.among_candidates
    logits = networks["told open" if open_set else "untold"](posterior.openness_features(matches))
    return Posterior(posterior.among_candidates, logits).beliefs()
