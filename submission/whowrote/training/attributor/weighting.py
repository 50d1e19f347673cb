"""Learns how to weigh a problem's n-grams, from how well the ridge regression then attributes its unknown texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np
import optax
from scipy.sparse import csc_array, hstack

from pan_evaluator.arrays import Floats, Ints
from whowrote.methods.attributor.arrangement import Batch
from whowrote.methods.attributor.kernels import analyse, products
from whowrote.methods.attributor.matching import ridge_inverse, targets
from whowrote.methods.attributor.model import Network
from whowrote.methods.attributor.tables import scale_columns, tabulate
from whowrote.methods.attributor.views import ATTRIBUTION_VIEWS
from whowrote.scoring.combiner import Gate
from whowrote.scoring.probability import softmax
from whowrote.scoring.similarity import centred_cosines
from whowrote.text.taggers import BUILTIN
from whowrote.training.scorer.descent import random_gate

_EPOCHS, _HIDDEN = 4, 16
_ROWS = 4096  # JAX compiles for one shape, so n-grams go to it in blocks


@dataclass(frozen=True)
class WeightingExample:
    """A closed problem with all its views side by side."""

    values: csc_array
    features: Floats
    owners: Ints
    truth: Ints

    @classmethod
    def of(cls, batch: Batch, truth: Ints) -> "WeightingExample":
        tokens = analyse(batch, BUILTIN)
        tables = [tabulate(view, tokens, batch.owners) for view in ATTRIBUTION_VIEWS]
        features = np.vstack([table.features for table in tables], dtype=np.float16)  # half the memory
        return cls(hstack([table.values for table in tables], "csc"), features, batch.owners, truth)

    def loss(self, log_weights: Floats) -> tuple[float, Floats]:
        """Cross-entropy of the ridge regression's scores, scaled to one spread, on the unknown texts.

        Also its gradient by the log weights, which is written out because JAX has no fast sparse products.
        """
        vectors = scale_columns(self.values, np.exp(log_weights / 2))
        kernel, scales = centred_cosines(products(vectors))
        known, candidates = len(self.owners), self.owners[-1] + 1
        inverse = ridge_inverse(kernel[:known, :known])
        coefficients = inverse @ targets(self.owners)
        scores = kernel[known:, :known] @ coefficients
        spread = scores.std() + 1e-9
        scaled, sharpness = scores / spread, 1.6 * np.sqrt(np.log(candidates) + 1)
        chances, right = softmax(scaled * sharpness), np.eye(candidates)[self.truth]
        # Prolific authors and problems with a handful of texts both count for less.
        weights = np.bincount(self.truth)[self.truth] ** -0.5
        weights *= min(1, np.sqrt(len(weights) / 30)) / weights.sum()
        by_scaled = (chances - right) * weights[:, None] * sharpness
        by_scores = (by_scaled - scaled * (by_scaled * scaled).mean()) / spread
        # The gradient by the kernel is left @ right.T, and by the centred products that plus a diagonal. Its low
        # rank makes the gradient by every n-gram's weight cost one pass over the vectors.
        left = np.vstack((-inverse @ kernel[:known, known:] @ by_scores, by_scores))
        across = np.vstack((coefficients, np.zeros_like(by_scores)))
        diagonal = -0.5 * (left * (kernel @ across) + across * (kernel @ left)).sum(1) * scales**2
        factors = np.hstack((left, across)) * scales[:, None]
        columns = np.column_stack((factors - factors.mean(0), diagonal, np.full(len(kernel), 1 / len(kernel))))
        sums = vectors.T @ columns.astype(np.float32)
        gradient = np.einsum("fc,fc->f", sums[:, :candidates], sums[:, candidates:-2])
        means = sums[:, -1]
        gradient += vectors.power(2).T @ diagonal - 2 * sums[:, -2] * means + diagonal.sum() * means**2
        return float(-weights @ np.log((chances * right).sum(1))), gradient


def fit_weighting(examples: Sequence[WeightingExample]) -> Network:
    """By Adam, one problem a step."""
    random, gate = np.random.default_rng(0), random_gate(examples[0].features.shape[1], _HIDDEN)
    order = np.concatenate([random.permutation(len(examples)) for _ in range(_EPOCHS)])
    optimiser = optax.adam(optax.linear_schedule(0.03, 0, len(order)), b2=0.99)
    state = optimiser.init(gate)

    @jax.jit
    def gather(total: Gate, gate: Gate, features: Floats, slopes: Floats) -> Gate:
        return jax.tree.map(jax.numpy.add, total, jax.grad(lambda own: own(features) @ slopes)(gate))

    @jax.jit
    def step(gate: Gate, state: Any, gradient: Gate) -> Any:
        updates, state = optimiser.update(gradient, state)
        return optax.apply_updates(gate, updates), state

    for example in (examples[number] for number in order):
        features, spare = example.features.astype(np.float32), -len(example.features) % _ROWS
        slopes = np.pad(example.loss(gate(features))[1].astype(np.float32), (0, spare))
        features, gradient = np.pad(features, ((0, spare), (0, 0))), jax.tree.map(np.zeros_like, gate)
        for at in range(0, len(slopes), _ROWS):
            gradient = gather(gradient, gate, features[at : at + _ROWS], slopes[at : at + _ROWS])
        gate, state = jax.device_get(step(gate, state, gradient))
    lowest = np.min([example.features.min(0) for example in examples], axis=0)
    highest = np.max([example.features.max(0) for example in examples], axis=0)
    return Network(np.array([lowest, highest], np.float32), gate)
