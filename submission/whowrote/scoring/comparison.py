"""From two texts' profiles to evidence, a few weighted cosines for each view, and the context that it is weighed in.

The code runs on NumPy, and unchanged on JAX for fitting.
"""

from typing import Any, NamedTuple

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.features.named import Feature, FeatureList
from whowrote.scoring.background import CIRCUMSTANCES, Profiles
from whowrote.scoring.tallies import SIZES, SPANS, STYLE_VIEWS

# The ways to take a cosine, each with its own learned weights for the n-grams.
WAYS = {
    "residuals": "the sides' weighted cosine",
    "remainders": "the same without the common directions",
    "signal": "the first, corrected for attenuation (Spearman 1904): a share of what one writer's texts could reach",
}
PROFILE = "overall profile"
EVIDENCE = FeatureList(
    *(
        Feature(f"{view.name}: {way}", meaning, scale=(0.4 if way == "signal" else 1.5) * SIZES[view.name] ** 0.25)
        for view in STYLE_VIEWS
        for way, meaning in WAYS.items()
    ),
    Feature(PROFILE, "the cosine along the directions that best tell writers apart", scale=3),
)
_OF_A_TEXT = [*CIRCUMSTANCES.names, "reliability"]
CONTEXT = FeatureList(
    *(Feature(f"mean {name}", "over the two sides") for name in _OF_A_TEXT),
    *(Feature(f"gap in {name}", "between the two sides") for name in _OF_A_TEXT),
    Feature("genre affinity", "Bhattacharyya's coefficient between the sides' mixtures of genres"),
    Feature("shared subject", "the cosine between their content words"),
)
EVIDENCE_SCALES = np.array([feature.scale for feature in EVIDENCE.features], np.float32)
_STYLE = slice(SPANS[-1].start)
_VIEW_OF_COLUMN = np.repeat(np.arange(len(SIZES)), list(SIZES.values()))


def array_library(array: Floats) -> Any:
    """NumPy or JAX."""
    return array.__array_namespace__()


class Weighting(NamedTuple):
    """A small network, shared by all languages, from an n-gram's statistics to its weights."""

    first: Floats  # statistics by hidden units
    by_view: Floats  # views by hidden units
    second: Floats  # hidden units by ways

    def __call__(self, statistics: Floats) -> Floats:
        """Ways by n-grams."""
        xp = array_library(statistics)
        hidden = xp.tanh(statistics @ self.first + self.by_view[_VIEW_OF_COLUMN])
        return xp.exp(self.second.T @ hidden.T)


class Comparisons(NamedTuple):
    """Of pairs of texts. The last axis follows EVIDENCE and CONTEXT."""

    evidence: Floats
    context: Floats

    def at(self, index: object) -> "Comparisons":
        return Comparisons(*(rows[index] for rows in self))  # type: ignore[call-overload]


def reliability_of(texts: Profiles, weights: Floats) -> Floats:
    """The share of each text's residuals that is not noise. Estimates scatter, and may fall below 0."""
    residuals, noise, weights = (own[..., _STYLE] for own in (texts.residuals, texts.noise, weights[-1]))
    return 1 - (noise @ weights) / ((residuals * residuals) @ weights + 1e-12)


def _unit(vectors: Floats) -> Floats:
    return vectors / array_library(vectors).sqrt((vectors * vectors).sum(axis=-1, keepdims=True) + 1e-12)


def style_vectors(texts: Profiles, weights: Floats, reliability: Floats) -> list[Floats]:
    """For each view and way, the vectors whose products are the evidence."""
    xp = array_library(texts.residuals)
    roots, attainable = xp.sqrt(weights), xp.sqrt(xp.maximum(reliability[..., None] + 0.15, 0.07))
    found = []
    for span in SPANS[:-1]:
        residuals, remainders, signal = (
            _unit(own[..., span] * way[span])
            for own, way in zip((texts.residuals, texts.remainders, texts.residuals), roots, strict=True)
        )
        found += [residuals, remainders, signal / attainable]
    return found


def compare(left: Profiles, right: Profiles, weights: Floats) -> Comparisons:
    """Every left text with every right one. Axes before the texts' are kept."""
    xp = array_library(left.residuals)
    reliabilities = [reliability_of(texts, weights) for texts in (left, right)]
    ours, theirs = (style_vectors(texts, weights, own) for texts, own in zip((left, right), reliabilities, strict=True))
    cosines = [own @ other.mT for own, other in zip(ours, theirs, strict=True)]
    evidence = xp.stack([*cosines, left.coordinates @ right.coordinates.mT], axis=-1)
    first, second = (
        xp.concat((texts.circumstances, own[..., None]), axis=-1)
        for texts, own in zip((left, right), reliabilities, strict=True)
    )
    first, second = first[..., None, :], second[..., None, :, :]
    affinity = xp.sqrt(left.mixture) @ xp.sqrt(right.mixture).mT
    subject = _unit(left.residuals[..., SPANS[-1]]) @ _unit(right.residuals[..., SPANS[-1]]).mT
    context = xp.concat([(first + second) / 2, abs(first - second), affinity[..., None], subject[..., None]], axis=-1)
    return Comparisons(evidence * EVIDENCE_SCALES, context)
