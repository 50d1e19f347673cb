"""Fits the attributor's networks. The gradients are written out, which spares a dependency."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csc_array

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.methods.attributor.kernels import products
from whowrote.methods.attributor.matching import ridge_inverse, targets
from whowrote.methods.attributor.network import Network
from whowrote.methods.attributor.tables import scale_columns
from whowrote.scoring.probability import sigmoid, softmax
from whowrote.scoring.similarity import centred_cosines

Loss = Callable[[Floats], tuple[float, Floats]]  # from a network's outputs to the loss and its gradient


@dataclass(frozen=True)
class _Shape:
    """A network's parameters as one flat vector, which optimisers need."""

    inputs: int
    hidden: int

    def start(self) -> Floats:
        rng = np.random.default_rng(0)
        first = rng.normal(0, self.inputs**-0.5, self.inputs * self.hidden)
        return np.concatenate(
            (first, np.zeros(self.hidden), rng.normal(0, 0.05, self.hidden), np.zeros(self.inputs + 1))
        )

    def parts(self, flat: Floats) -> list[Floats]:
        ends = np.cumsum([self.inputs * self.hidden, self.hidden, self.hidden, self.inputs])
        first, *rest = np.split(flat.astype(np.float32), ends)
        return [first.reshape(self.inputs, self.hidden), *rest]

    def loss_and_gradient(self, flat: Floats, inputs: Floats, loss: Loss) -> tuple[float, Floats]:
        first, bias, second, linear, offset = self.parts(flat)
        hidden = np.tanh(inputs @ first + bias)
        value, by_output = loss(hidden @ second + inputs @ linear + offset)
        by_output = by_output.astype(np.float32)
        by_second = by_output @ hidden
        hidden *= hidden
        np.subtract(1, hidden, out=hidden)
        hidden *= by_output[:, None]
        by_first, by_bias = inputs.T @ hidden * second, np.ones_like(by_output) @ hidden * second
        return value, np.concatenate((by_first.ravel(), by_bias, by_second, by_output @ inputs, [by_output.sum()]))


def fit_network(inputs: Floats, loss: Loss, hidden: int, penalty: float) -> Network:
    limits = np.quantile(inputs[:: len(inputs) // 100_000 + 1], (0.0005, 0.9995), axis=0).astype(np.float32)
    inputs = np.clip(inputs, *limits, dtype=np.float32)
    mean, deviation = inputs.mean(0), inputs.std(0) + np.float32(1e-3)
    inputs = (inputs - mean) / deviation
    shape = _Shape(inputs.shape[1], hidden)

    def objective(flat: Floats) -> tuple[float, Floats]:
        value, gradient = shape.loss_and_gradient(flat, inputs, loss)
        return value + penalty / 2 * float(flat @ flat), gradient + penalty * flat

    found = minimize(objective, shape.start(), jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    first, bias, second, linear, offset = shape.parts(found)
    # Folding the standardisation in lets the network take its inputs as they come.
    first, linear = first / deviation[:, None], linear / deviation
    return Network(limits, first, bias - mean @ first, second, linear, offset - mean @ linear)


def binary_loss(truth: Bools, weights: Floats) -> Loss:
    weights = weights / weights.sum()

    def loss(logits: Floats) -> tuple[float, Floats]:
        return float(weights @ (np.logaddexp(0, logits) - truth * logits)), weights * (sigmoid(logits) - truth)

    return loss


def choice_loss(sizes: Ints, truth: Ints, weights: Floats) -> Loss:
    """The outputs come in groups of `sizes`, and `truth` is the right one's place in each group."""
    weights, starts = weights / weights.sum(), np.cumsum(sizes) - sizes

    def loss(logits: Floats) -> tuple[float, Floats]:
        odds = np.exp(logits.astype(np.float64))
        totals = np.add.reduceat(odds, starts)
        gradient = odds * np.repeat(weights / totals, sizes)
        gradient[starts + truth] -= weights
        return float(weights @ (np.log(totals) - logits[starts + truth])), gradient

    return loss


@dataclass(frozen=True)
class WeightingExample:
    """A closed problem with all its views side by side."""

    values: csc_array
    features: Floats
    owners: Ints
    truth: Ints

    def loss(self, log_weights: Floats) -> tuple[float, Floats]:
        """Cross-entropy of the ridge regression's scores, scaled to one spread, on the unknown texts."""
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


def fit_weighting(examples: Sequence[WeightingExample], epochs: int = 6, hidden: int = 16) -> Network:
    """By Adam, one problem a step."""
    shape, rng = _Shape(examples[0].features.shape[1], hidden), np.random.default_rng(0)
    flat = shape.start()
    momentum, energy = np.zeros_like(flat), np.zeros_like(flat)
    order = np.concatenate([rng.permutation(len(examples)) for _ in range(epochs)])
    for step, number in enumerate(order, 1):
        example = examples[number]
        _, gradient = shape.loss_and_gradient(flat, example.features.astype(np.float32), example.loss)
        momentum += 0.1 * (gradient - momentum)
        energy += 0.01 * (gradient**2 - energy)
        flat -= 0.035 * (1 - step / len(order)) * momentum / (np.sqrt(energy / (1 - 0.99**step)) + 1e-6)
    lowest = np.min([example.features.min(0) for example in examples], axis=0)
    highest = np.max([example.features.max(0) for example in examples], axis=0)
    return Network(np.array([lowest, highest], np.float32), *shape.parts(flat))
