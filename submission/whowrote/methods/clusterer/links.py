"""From a pair's evidence to the probability that it has one writer."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.spatial.distance import squareform
from scipy.special import expit

from pan_evaluator.arrays import Floats
from whowrote.methods.clusterer.evidence import FEATURES, link_evidence
from whowrote.methods.clusterer.likeness import Likeness
from whowrote.models import Model, shipped_path
from whowrote.models.parts import flattened, rebuilt

NAME = "clusterer"
_PAIRS_AT_ONCE = 100_000
_MAX_LOG_ODDS = 9  # approached smoothly, so that the strongest links keep their order


@dataclass(frozen=True)
class LinkNetwork:
    """One hidden layer. It sees the size and the spread of the collection too, so its output includes the prior."""

    blend: Floats  # the weights of the similarities
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def probabilities(self, likeness: Likeness) -> Floats:
        """Texts by texts, with ones on the diagonal."""
        evidence = link_evidence(likeness, self.blend)
        batches = np.array_split(evidence, 1 + len(evidence) // _PAIRS_AT_ONCE)
        sums = np.concatenate(
            [np.maximum(batch @ self.hidden + self.hidden_bias, 0) @ self.output for batch in batches]
        )
        log_odds = (sums + self.output_bias).astype(float)
        matrix = squareform(expit(np.minimum(log_odds, _MAX_LOG_ODDS * np.tanh(log_odds.clip(0) / _MAX_LOG_ODDS))))
        np.fill_diagonal(matrix, 1)
        return matrix

    def to_model(self) -> Model:
        return Model(NAME, flattened(self, "links"), {"links": FEATURES})


@cache
def shipped_network() -> LinkNetwork:
    model = Model.load(shipped_path(NAME))
    model.require_features({"links": FEATURES})
    return rebuilt(LinkNetwork, model.arrays, "links")
