"""Gradient descent for small networks, with JAX."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import jax
import numpy as np
import optax
from jax import numpy as jnp

from pan_evaluator.arrays import Bools, Floats
from whowrote.scoring.combiner import Gate

Parameters = TypeVar("Parameters")

_BATCH = 512


def random_layer(random: np.random.Generator, *shape: int, size: float = 1) -> Floats:
    return (random.standard_normal(shape) * size / np.sqrt(max(1, shape[0]))).astype(np.float32)


def random_gate(size: int, hidden: int) -> Gate:
    random = np.random.default_rng(0)
    layers = random_layer(random, size, hidden), np.zeros(hidden, np.float32), random_layer(random, hidden, size=0.1)
    return Gate(*layers, np.zeros(size, np.float32), np.zeros((), np.float32))


def minimise(
    start: Parameters, loss: Callable[..., Any], data: Any, draws: Any, *, steps: int, decay: float
) -> Parameters:
    """By AdamW, on `loss(parameters, data, drawn)`. The arrays in `draws` have a row for each step."""
    optimiser = optax.adamw(optax.cosine_decay_schedule(6e-3, steps), weight_decay=decay)

    def run(data: Any, draws: Any) -> Any:
        def step(carried: Any, drawn: Any) -> Any:
            parameters, state = carried
            updates, state = optimiser.update(jax.grad(loss)(parameters, data, drawn), state, parameters)
            return (optax.apply_updates(parameters, updates), state), None

        return jax.lax.scan(step, (start, optimiser.init(start)), draws)[0][0]

    return jax.device_get(jax.jit(run)(data, draws))


def descend(
    start: Parameters,
    log_odds: Callable[..., Any],
    inputs: Sequence[Floats],
    truth: Bools,
    weights: Floats,
    *,
    steps: int,
    decay: float,
    noise: float,
) -> Parameters:
    """Minimises the cross-entropy of `log_odds(parameters, *inputs)`.

    All rows of a step are shifted by one random vector of size `noise`, as a new genre would shift them.
    """
    random = np.random.default_rng(0)
    rows = random.choice(len(truth), (steps, _BATCH), p=weights / weights.sum())
    shifts = [noise * random.standard_normal((steps, own.shape[1]), np.float32) for own in inputs]

    def loss(parameters: Any, data: Any, drawn: Any) -> Any:
        (inputs, signs), (at, shifts) = data, drawn
        shifted = (own[at] + shift for own, shift in zip(inputs, shifts, strict=True))
        return jax.nn.softplus(signs[at] * log_odds(parameters, *shifted)).mean()

    return minimise(start, loss, (inputs, jnp.where(truth, -1.0, 1.0)), (rows, shifts), steps=steps, decay=decay)
