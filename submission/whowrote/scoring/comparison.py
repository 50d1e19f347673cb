"""From two texts' profiles to evidence, a few weighted cosines for each view, and the context that it is weighed in.

The code runs on NumPy, and unchanged on JAX for fitting.
"""

from typing import Any, NamedTuple

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from whowrote.features.named import Feature, FeatureList
from whowrote.scoring.background import CIRCUMSTANCES, Background, Profiles
from whowrote.scoring.profile import BANDS, GENRE_BAND
from whowrote.scoring.tallies import SIZES, SPANS, STYLE_VIEWS, VIEW_OF_COLUMN, Tallies

# The ways to take a cosine, each with its own learned weights for the n-grams.
WAYS = {
    "remainders": "the sides' weighted cosine, without the common directions",
    "signal": "the cosine with them, corrected for attenuation (Spearman 1904)",
}
PROFILE = "overall profile"
EVIDENCE = FeatureList(
    *(
        Feature(f"{view.name}: {way}", meaning, scale=(0.4 if way == "signal" else 1.5) * SIZES[view.name] ** 0.25)
        for view in STYLE_VIEWS
        for way, meaning in WAYS.items()
    ),
    *(
        Feature(f"{view.name}: even rates", "log of the mean chi-square between the counts", scale=-3)
        for view in STYLE_VIEWS
    ),
    *(Feature(f"{PROFILE}: cosine {band}", "in one band of axes", scale=3) for band in range(len(BANDS))),
    *(
        Feature(f"{PROFILE}: nearness {band}", "log of the distance there, against that in the last band", scale=-2)
        for band in range(len(BANDS) - 1)
    ),
    Feature(f"{PROFILE}: nearness by chance", "log of the distance in the last band, against chance", scale=-3),
)
_OF_A_TEXT = [*CIRCUMSTANCES.names, "reliability"]
CONTEXT = FeatureList(
    *(Feature(f"mean {name}", "over the two sides") for name in _OF_A_TEXT),
    *(Feature(f"gap in {name}", "between the two sides") for name in _OF_A_TEXT),
    Feature("genre affinity", "Bhattacharyya's coefficient between the sides' mixtures of genres"),
    Feature("genre gap", "log of their distance along the axes that tell genres apart"),
    Feature("relative genre gap", "the same, against their distance on the axes that tell writers apart"),
    Feature("shared subject", "the cosine between their content words"),
)
# What each measure is about: a view, or the profile.
EVIDENCE_SOURCES = [name.partition(":")[0] for name in EVIDENCE.names]
EVIDENCE_SCALES = np.array([feature.scale for feature in EVIDENCE.features], np.float32)
_STYLE = slice(SPANS[-1].start)
_USUAL_TOKENS = 500
_OVERDISPERSION = 0.004  # even one writer's rates vary between works, which tells once counts are in the hundreds
_MAX_CHI_SQUARE = 12  # one name or subject word must not outvote the rest


def array_library(array: Floats) -> Any:
    """NumPy or JAX."""
    return array.__array_namespace__()


class Weights(NamedTuple):
    """Of one background's n-grams."""

    cosines: Floats  # ways by n-grams
    views: Floats  # views by common n-grams: 1 where it belongs to the view
    rates: Floats  # likewise, with its weight in that place


class Weighting(NamedTuple):
    """A small network, shared by all languages, from an n-gram's statistics to its weights."""

    first: Floats  # statistics by hidden units
    by_view: Floats  # views by hidden units
    second: Floats  # hidden units by ways, and one more for the rates

    def __call__(self, statistics: Floats, common: Ints) -> Weights:
        """`common` are the columns of the common n-grams."""
        xp = array_library(statistics)
        hidden = xp.tanh(statistics @ self.first + self.by_view[VIEW_OF_COLUMN])
        found = xp.exp(self.second.T @ hidden.T)
        views = (xp.asarray(VIEW_OF_COLUMN)[common] == xp.arange(len(STYLE_VIEWS))[:, None]).astype(found.dtype)
        return Weights(found[:-1], views, views * found[-1, common] / found[-1, common].mean())

    def of(self, background: Background) -> Weights:
        return self(background.statistics, background.discriminants.columns)


class Comparisons(NamedTuple):
    """Of pairs of texts. The last axis follows EVIDENCE and CONTEXT."""

    evidence: Floats
    context: Floats

    def at(self, index: object) -> "Comparisons":
        return Comparisons(*(rows[index] for rows in self))  # type: ignore[call-overload]


def reliability_of(texts: Profiles, weights: Weights) -> Floats:
    """The share of each text's residuals that is not noise. Estimates scatter, and may fall below 0."""
    residuals, noise, signal = (own[..., _STYLE] for own in (texts.residuals, texts.noise, weights.cosines[-1]))
    return 1 - (noise @ signal) / ((residuals * residuals) @ signal + 1e-12)


def _unit(vectors: Floats) -> Floats:
    return vectors / array_library(vectors).sqrt((vectors * vectors).sum(axis=-1, keepdims=True) + 1e-12)


def style_vectors(texts: Profiles, weights: Weights, reliability: Floats) -> list[Floats]:
    """For each view and way, the vectors whose products are the evidence."""
    xp = array_library(texts.residuals)
    roots, attainable = xp.sqrt(weights.cosines), xp.sqrt(xp.maximum(reliability[..., None] + 0.15, 0.07))
    found = []
    for span in SPANS[:-1]:
        remainders, signal = (
            _unit(own[..., span] * way[span])
            for own, way in zip((texts.remainders, texts.residuals), roots, strict=True)
        )
        found += [remainders, signal / attainable]
    return found


def chi_squares(left: Tallies, right: Tallies, weights: Weights) -> tuple[Floats, Floats]:
    """How unevenly each common n-gram falls on the two sides, and whether it occurs often enough to tell.

    Only the pair's own counts go into it, so it holds in any genre.
    """
    xp = array_library(left.counts)
    shares, both = (left.totals / (left.totals + right.totals))[..., :-1] @ weights.views, left.counts + right.counts
    expected, is_telling = both * shares, (both > 1).astype(both.dtype)
    variances = expected * (1 - shares) * (1 + _OVERDISPERSION * both) + 1e-6
    return xp.minimum((left.counts - expected) ** 2 / variances, _MAX_CHI_SQUARE) * is_telling, is_telling


def compare(left: Profiles, right: Profiles, weights: Weights, pairs: tuple[Ints, Ints] | None = None) -> Comparisons:
    """Every left text with every right one, or only those of `pairs`. Axes before the texts' are kept."""
    xp = array_library(left.residuals)

    def sides(ours: Floats, theirs: Floats) -> tuple[Floats, Floats]:
        """Rows of the two sides, lined up."""
        return (ours[pairs[0]], theirs[pairs[1]]) if pairs else (ours[..., None, :], theirs[..., None, :, :])

    def products(ours: Floats, theirs: Floats) -> Floats:
        return (ours @ theirs.mT)[pairs or ()]

    def log_distance(band: slice) -> Floats:
        ours, theirs = left.places[..., band], right.places[..., band]
        first, second = sides(*((own * own).sum(axis=-1, keepdims=True) for own in (ours, theirs)))
        return xp.log(xp.maximum((first + second)[..., 0] - 2 * products(ours, theirs), 0) + 1e-3)

    reliabilities = [reliability_of(texts, weights) for texts in (left, right)]
    vectors = (style_vectors(texts, weights, own) for texts, own in zip((left, right), reliabilities, strict=True))
    cosines = xp.stack([products(*both) for both in zip(*vectors, strict=True)], axis=-1)

    tallies = list(map(Tallies, sides(left.counts, right.counts), sides(left.totals, right.totals)))
    found, by_chance = (own @ weights.rates.T + 2 for own in chi_squares(tallies[0], tallies[1], weights))

    *distances, rest = map(log_distance, BANDS)
    # A writer's own variation does not vanish, however long the texts.
    noise = xp.log(sum(_USUAL_TOKENS / own.totals[..., 0] for own in tallies) + 0.1)
    profile = [products(_unit(left.bearings[..., band]), _unit(right.bearings[..., band])) for band in BANDS]
    profile += [*(own - rest for own in distances), rest - noise]
    evidence = xp.concat((cosines, xp.log(found / by_chance), xp.stack(profile, axis=-1)), axis=-1)

    first, second = sides(
        *(
            xp.concat((texts.circumstances, own[..., None]), axis=-1)
            for texts, own in zip((left, right), reliabilities, strict=True)
        )
    )
    of_the_pair = [
        products(xp.sqrt(left.mixture), xp.sqrt(right.mixture)),
        genre_gap := log_distance(GENRE_BAND),
        genre_gap - distances[1],
        products(_unit(left.residuals[..., SPANS[-1]]), _unit(right.residuals[..., SPANS[-1]])),
    ]
    context = xp.concat([(first + second) / 2, abs(first - second), xp.stack(of_the_pair, axis=-1)], axis=-1)
    return Comparisons(evidence * EVIDENCE_SCALES, context)
