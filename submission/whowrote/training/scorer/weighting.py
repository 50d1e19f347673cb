"""Learns the n-grams' weights, with JAX. A throwaway network on top turns their cosines into a loss."""

import random
from collections.abc import Sequence
from typing import Any

import jax
import numpy as np
import optax
from jax import numpy as jnp

from pan_evaluator.arrays import Floats, Ints
from whowrote.scoring.background import NGRAM_STATISTICS, Profiles
from whowrote.scoring.comparison import CONTEXT, EVIDENCE, WAYS, Weighting, compare
from whowrote.scoring.tallies import SIZES
from whowrote.training.scorer.batches import SIDES, SideBatch, plain_batch
from whowrote.training.scorer.descent import random_layer
from whowrote.training.scorer.scenarios import Scenario

_STEPS = 700  # three times as many gain 0.002 in Cllr
_HIDDEN, _TOP_HIDDEN = 16, 32


def _padded(batch: SideBatch) -> tuple[Profiles, Floats, Floats]:
    """Profiles of one fixed shape, which JAX compiles once, and the weights of one-writer and two-writer pairs."""
    size = len(batch.tokens)
    profiles = batch.profiles.at(np.minimum(np.arange(SIDES), size - 1))
    profiles = profiles._replace(mixture=np.pad(profiles.mixture, ((0, 0), (0, SIDES - profiles.mixture.shape[1]))))
    one, two = (np.pad(own, (0, SIDES - size)).astype(np.float32) for own in batch.pair_weights())
    return profiles, one, two


def _loss(parameters: Any, ngrams: tuple[Floats, Ints], profiles: Profiles, one: Floats, two: Floats) -> Any:
    weighting, (first, second, linear, offset) = parameters
    evidence, context = compare(profiles, profiles, weighting(*ngrams))
    log_ratios = jax.nn.silu(jnp.concat((evidence, context), axis=-1) @ first) @ second + evidence @ linear + offset
    return (one * jax.nn.softplus(-log_ratios) + two * jax.nn.softplus(log_ratios)).sum()


def fit_weighting(scenarios: Sequence[Scenario]) -> Weighting:
    generator, draw = np.random.default_rng(0), random.Random(0)
    weighting = Weighting(
        random_layer(generator, len(NGRAM_STATISTICS), _HIDDEN),
        random_layer(generator, len(SIZES), _HIDDEN),
        random_layer(generator, _HIDDEN, len(WAYS) + 1, size=0.5),
    )
    top = (
        random_layer(generator, len(EVIDENCE) + len(CONTEXT), _TOP_HIDDEN),
        random_layer(generator, _TOP_HIDDEN, size=0.1),
        np.full(len(EVIDENCE), 0.02, np.float32),
        np.float32(0),
    )
    schedule = optax.warmup_cosine_decay_schedule(1e-3, 1e-2, _STEPS // 20, _STEPS, 2e-4)
    optimiser = optax.chain(optax.clip_by_global_norm(1), optax.adamw(schedule, weight_decay=0.01))

    @jax.jit
    def step(parameters: Any, state: Any, *inputs: Any) -> Any:
        updates, state = optimiser.update(jax.grad(_loss)(parameters, *inputs), state, parameters)
        return optax.apply_updates(parameters, updates), state

    parameters = weighting, top
    state = optimiser.init(parameters)
    for scenario in draw.choices(scenarios, [scenario.weight for scenario in scenarios], k=_STEPS):
        ngrams = scenario.background.statistics, scenario.background.discriminants.columns
        parameters, state = step(parameters, state, ngrams, *_padded(plain_batch(scenario, draw)))
    return jax.device_get(parameters[0])
