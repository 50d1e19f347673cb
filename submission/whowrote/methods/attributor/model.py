"""The attributor's fitted parts. Each network is a linear term plus a small hidden layer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.attributor.features import NETWORK_FEATURES
from whowrote.methods.attributor.line_up import LineUp
from whowrote.methods.attributor.verdicts import LineUpTrials
from whowrote.methods.verifier.own_genre import OwnGenre
from whowrote.methods.verifier.scored import ScoredModel
from whowrote.methods.verifier.storage import shipped_model, verifier_model
from whowrote.models import Model, shipped_path
from whowrote.models.parts import flattened, rebuilt
from whowrote.scoring.combiner import Gate, within
from whowrote.scoring.tallies import Tallies
from whowrote.text.taggers import BUILTIN

ONLY_VERIFIES = "a model from `train` is for verification; only one from `validate` helps to choose among candidates"


@dataclass(frozen=True)
class Network:
    limits: Floats  # the lowest and highest inputs met in training; beyond them the output stays level
    gate: Gate

    def __call__(self, inputs: Floats) -> Floats:
        """One number for each row."""
        return self.gate(np.clip(inputs, *self.limits, dtype=np.float32))


Networks = Mapping[str, Network]


@dataclass(frozen=True)
class AttributorModel:
    networks: Networks
    verifier: ScoredModel
    trials: LineUpTrials

    def log_ratios(self, line_up: LineUp, texts: Tallies) -> Floats:
        """Texts by candidates: each candidate against someone who is not in the line-up."""
        if len(line_up) == 1:
            return self.verifier.stepped(line_up.lone_ratios(texts), self.verifier.step(line_up.pack.code))
        found = self.networks["line-up"](line_up.features(texts)).astype(float)
        # Two candidates can vouch for no more than `verify`. Each further one who is unlike the text adds a little.
        highest = min(self.trials.bounds[1], self.verifier.scorer.combiner.widest_bounds[1] + np.log(len(line_up) / 2))
        return within(found, np.where(found > 0, highest, self.trials.bounds[0]))

    def to_file(self) -> Model:
        parts = (flattened(part, name) for name, part in {**self.networks, "trials": self.trials}.items())
        return Model("attributor", {key: own for part in parts for key, own in part.items()}, NETWORK_FEATURES, BUILTIN)


@cache
def _shipped() -> AttributorModel:
    model = Model.load(shipped_path("attributor"))
    model.require_features(NETWORK_FEATURES)
    networks = {name: rebuilt(Network, model.arrays, name) for name in NETWORK_FEATURES}
    return AttributorModel(networks, shipped_model(), rebuilt(LineUpTrials, model.arrays, "trials"))


def has_background(users: Model) -> bool:
    return OwnGenre.stored(users) is not None


def attributor_model(users: Model | None = None) -> AttributorModel:
    """A user's model brings its background, if it has one."""
    verifier = verifier_model(users)
    return replace(_shipped(), verifier=verifier) if isinstance(verifier, ScoredModel) else _shipped()
