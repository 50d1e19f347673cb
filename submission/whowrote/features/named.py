"""Named features: the numbers that a fitted model takes in.

A model file stores their names in order, so weights can never be applied to the wrong column.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from pan_evaluator.arrays import Floats

Values = Mapping[str, ArrayLike]  # by the feature's name


@dataclass(frozen=True)
class Feature:
    """A model sees `(value - centre) * scale`, which should vary by about 1 around 0."""

    name: str
    meaning: str
    centre: float = 0
    scale: float = 1


class FeatureList:
    def __init__(self, *features: Feature) -> None:
        self.features = features
        self.names = [feature.name for feature in features]

    def __len__(self) -> int:
        return len(self.features)

    def __add__(self, other: "FeatureList") -> "FeatureList":
        return FeatureList(*self.features, *other.features)

    def stack(self, values: Values, shape: tuple[int, ...], dtype: DTypeLike = np.float32) -> Floats:
        """An array of `shape` by features, in this list's order. Each value is broadcast to `shape`."""
        stacked = np.empty((len(self), *shape), dtype)
        for layer, feature in zip(stacked, self.features, strict=True):
            layer[...] = values[feature.name]
            if feature.centre:
                layer -= feature.centre
            if feature.scale != 1:
                layer *= feature.scale
        return np.moveaxis(stacked, 0, -1)
