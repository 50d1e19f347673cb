"""The one kind of learned function in the attributor: a linear term plus a small hidden layer."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.attributor.features import NETWORK_FEATURES
from whowrote.models import Model, shipped_path
from whowrote.text.taggers import BUILTIN


@dataclass(frozen=True)
class Network:
    limits: Floats  # the lowest and highest inputs met in training; beyond them the output stays level
    first: Floats  # inputs by hidden units
    bias: Floats
    second: Floats
    linear: Floats
    offset: Floats

    def __call__(self, inputs: Floats) -> Floats:
        """One number for each row."""
        inputs = np.clip(inputs, *self.limits, dtype=np.float32)
        hidden = inputs @ self.first
        hidden += self.bias
        return np.tanh(hidden, out=hidden) @ self.second + inputs @ self.linear + self.offset


Networks = Mapping[str, Network]


def as_model(networks: Networks) -> Model:
    arrays = {f"{name}.{part}": array for name, network in networks.items() for part, array in vars(network).items()}
    return Model("attributor", arrays, NETWORK_FEATURES, BUILTIN)


@cache
def shipped_networks() -> Networks:
    model = Model.load(shipped_path("attributor"))
    model.require_features(NETWORK_FEATURES)
    return {
        name: Network(*(model.arrays[f"{name}.{part.name}"] for part in fields(Network))) for name in NETWORK_FEATURES
    }
