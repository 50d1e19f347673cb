"""Fits the attributor's networks, with JAX."""

from collections.abc import Callable, Sequence
from typing import Any

import jax
import numpy as np
from jax import numpy as jnp

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.methods.attributor.model import Network
from whowrote.scoring.combiner import Gate
from whowrote.training.scorer.descent import descend, minimise, random_gate

_STEPS, _BATCH = 1500, 192
_NOISE = 0.1


def _fitted(inputs: Floats, hidden: int, fit: Callable[[Gate, Floats], Gate]) -> Network:
    """`fit` sees standardised inputs. Folding that in lets the network take them as they come."""
    limits = np.quantile(inputs[:: len(inputs) // 100_000 + 1], (0.0005, 0.9995), axis=0).astype(np.float32)
    inputs = np.clip(inputs, *limits, dtype=np.float32)
    mean, spread = inputs.mean(0), inputs.std(0) + np.float32(1e-3)
    gate = fit(random_gate(len(mean), hidden), (inputs - mean) / spread)
    first, linear = gate.first / spread[:, None], gate.linear / spread
    return Network(limits, Gate(first, gate.bias - mean @ first, gate.second, linear, gate.offset - mean @ linear))


def fit_odds(inputs: Floats, truth: Bools, weights: Floats, *, hidden: int, decay: float) -> Network:
    def fit(start: Gate, rows: Floats) -> Gate:
        return descend(start, Gate.__call__, [rows], truth, weights, steps=_STEPS, decay=decay, noise=_NOISE)

    return _fitted(inputs, hidden, fit)


def fit_choice(
    features: Sequence[Floats], writers: Ints, weights: Floats, *, open_set: bool, hidden: int, decay: float
) -> Network:
    """Each of `features` is texts by candidates by features. `writers` and `weights` run over all their texts.

    In an open set the network gives log ratios against an outsider, who wrote the texts that have -1 for a writer.
    """
    sizes = np.concatenate([np.full(len(own), own.shape[1]) for own in features])
    places, random = np.arange(sizes.max()), np.random.default_rng(0)

    def loss(gate: Gate, data: Any, drawn: Any) -> Any:
        (rows, firsts, sizes, writers), (at, shift) = data, drawn
        found = gate(rows.take(firsts[at, None] + places, axis=0, mode="clip") + shift) - jnp.log(sizes[at, None])
        outsider = jnp.full((len(at), 1), 0.0 if open_set else -1e4)
        logits = jnp.concat((jnp.where(places < sizes[at, None], found, -1e4), outsider), axis=1)
        return -jax.nn.log_softmax(logits)[jnp.arange(len(at)), writers[at]].mean()

    def fit(start: Gate, rows: Floats) -> Gate:
        texts = random.choice(len(sizes), (_STEPS, _BATCH), p=weights / weights.sum())
        draws = texts, _NOISE * random.standard_normal((_STEPS, rows.shape[1]), np.float32)
        return minimise(start, loss, (rows, sizes.cumsum() - sizes, sizes, writers), draws, steps=_STEPS, decay=decay)

    return _fitted(np.concatenate([own.reshape(-1, own.shape[-1]) for own in features]), hidden, fit)
