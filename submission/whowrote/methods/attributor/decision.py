"""From cues to probabilities, in a few rounds. Each round learns from what the last believed of the other texts."""

from dataclasses import dataclass

import numpy as np

from whowrote.methods.attributor.cues import Cues
from whowrote.methods.attributor.network import Floats, Network, Networks

ROUNDS = 3
# A hard closed problem looks much like an open one. These odds keep the cost to closed ones within 2 points.
_PRIOR_ODDS_OF_OPEN = 1 / 3


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits.astype(np.float64) / 2)


@dataclass(frozen=True)
class Verdict:
    among_candidates: Floats  # texts by candidates, supposing that a candidate wrote the text
    outsider_logits: Floats  # for each text, supposing that the problem is open

    def beliefs(self, chance_open: float = 1.0) -> Floats:
        return self.among_candidates * (1 - chance_open * sigmoid(self.outsider_logits))[:, None]

    def openness_cues(self) -> Floats:
        """What tells a problem with outsiders from one without."""
        logits, outside = self.outsider_logits, sigmoid(self.outsider_logits)
        size = np.log(len(logits))
        spread = [*np.quantile(logits, (0.5, 0.75, 0.9, 1)), outside.mean() * 5, (outside**3).mean() * 5]
        doubt = 1 - self.among_candidates.max(1).mean()
        return np.array([[*spread, size, np.log(self.among_candidates.shape[1]), doubt * 5]])


def rank(cues: Floats, network: Network) -> Floats:
    logits = network(cues.reshape(-1, cues.shape[-1])).reshape(cues.shape[:2]).astype(np.float64)
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def outsider_cues(cues: Floats, among_candidates: Floats) -> Floats:
    """For each text, the cues of its likely authors and how sure the choice among them is."""
    best = among_candidates.max(1)
    expected = np.einsum("tc,tcf->tf", among_candidates, cues)
    return np.column_stack((expected, best, np.log(best / (1.001 - best)))).astype(np.float32)


def judge(cues: Floats, networks: Networks, round_number: int) -> Verdict:
    among_candidates = rank(cues, networks[f"candidate{round_number}"])
    return Verdict(among_candidates, networks[f"outsider{round_number}"](outsider_cues(cues, among_candidates)))


def decide(cues: Cues, networks: Networks) -> Verdict:
    verdict = judge(cues.fixed, networks, 0)
    for round_number in range(1, ROUNDS):
        verdict = judge(cues.given(verdict.beliefs()), networks, round_number)
    return verdict


def chance_of_outsiders(verdict: Verdict, networks: Networks) -> float:
    """The probability that the problem is open. The network's own output is from even odds."""
    return float(sigmoid(networks["openness"](verdict.openness_cues()) + np.log(_PRIOR_ODDS_OF_OPEN))[0])
