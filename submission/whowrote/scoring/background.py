"""What is usual in a language: the rates of n-grams in many genres, and the ways in which texts commonly differ.

It does for one pair what the other texts of a corpus do for a collection. Speaker recognition calls this a universal
background model (Reynolds, Quatieri and Dunn 2000). `training/scorer/backgrounds.py` fits it.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.features.named import Feature, FeatureList, Values
from whowrote.features.ngrams import Vocabulary
from whowrote.models import Model, shipped_path
from whowrote.scoring.profile import BANDS, GENRE_BAND, Discriminants
from whowrote.scoring.space import expected_root, norms
from whowrote.scoring.tallies import GENRE_VIEWS, SIZES, SPANS, STARTS, Tallies, by_column, view_sums
from whowrote.text.languages import GENERIC
from whowrote.text.taggers import BUILTIN

NGRAM_STATISTICS = FeatureList(
    Feature("rate", "log of its expected count in a passage", centre=-2, scale=0.5),
    Feature("dispersion", "log of its variance among passages, over what chance gives", scale=2),
    Feature("evenness", "log of the passages that have it, over what chance gives: low for a subject's words", scale=3),
    Feature("writer share", "the part of that variance which two works by one writer share", scale=8),
    Feature("steady writer share", "the same with no one genre counting for much", scale=20),
    Feature("genre spread", "how much its rate varies between genres", centre=0.33, scale=3),
    Feature("level", "log of its mean root count, over what chance gives", scale=3),
    Feature("pairs", "log of the pairs of works behind these figures", centre=6.5),
)
GENRE_TRAITS = {
    "oddness": "the usual oddness in words",
    "purity": "the usual purity",
    "agreement": "the usual cosine between two works by one writer",
}
CIRCUMSTANCES = FeatureList(
    *(Feature(f"oddness in {name}", "log of the distance from the genre, over chance", scale=2) for name in SIZES),
    *(
        Feature(f"genre's part in {name}", "log of how much less that is than from the language", scale=4)
        for name in SIZES
    ),
    Feature("length", "log of the number of tokens", centre=6.2),
    Feature("purity", "the share of the leading genre in the text's mixture", centre=0.5, scale=3),
    Feature("commonness", "the share of its oddness that lies in the common directions", centre=0.1, scale=10),
    *(Feature(f"distinctness {n}", "log of its profile's distance from the genre, in a band") for n in range(3)),
    Feature("novelty", "the same along the axes that tell genres apart"),
    *(Feature(f"genre's {trait}", f"{meaning}, in the text's genre") for trait, meaning in GENRE_TRAITS.items()),
    Feature("coverage", "the share of its words that are in the vocabulary", centre=0.8, scale=10),
    Feature("relative coverage", "the same, over that share in the language", centre=1, scale=10),
)
_FEATURES = {"views": list(SIZES), "statistics": NGRAM_STATISTICS.names}
_ROUNDS, _OVERSHOOT = 5, 4  # of expectation maximisation, whose plain steps are very short
_VIEW_SCALES = np.array(list(SIZES.values()), np.float32) ** 0.15  # more n-grams make a steadier view
_VIEW_SCALES /= np.linalg.norm(_VIEW_SCALES)
_TINY = np.float32(1e-6)


class Profiles(NamedTuple):
    """How texts depart from what is usual in their genre. Each array has a row for each text."""

    residuals: Floats  # by n-gram
    noise: Floats  # the part of each squared residual that chance alone would give, judging by the count
    remainders: Floats  # the same, less the common directions
    places: Floats  # the overall profile, as seen from the language
    bearings: Floats  # the same, as seen from the genre
    counts: Floats  # of the common n-grams
    totals: Floats  # by view
    circumstances: Floats
    mixture: Floats  # each genre's share

    def at(self, index: object) -> "Profiles":
        return Profiles(*(rows[index] for rows in self))  # type: ignore[call-overload]


def chance_variance(expected: Floats) -> Floats:
    """Close to the variance of a Poisson count's square root."""
    return expected / (1 + 4 * expected)


def genre_rates(counts: Floats, totals: Floats, usual: Floats) -> Floats:
    """From a genre's summed counts and totals. A rate that rests on little is drawn towards the language's."""
    prior = by_column(totals) * np.float32(0.05) + np.float32(0.5) / usual
    return (counts + prior * usual) / (by_column(totals) + prior)


def mixture_of(counts: Floats, rates: Floats) -> Floats:
    """The shares of genres whose blend explains each text's counts best, as in a topic model (Hofmann 1999)."""
    counts, rates = counts[..., : STARTS[GENRE_VIEWS]], rates[:, : STARTS[GENRE_VIEWS]]
    seen, covered = view_sums(counts), view_sums(rates)
    shares = np.full((*counts.shape[:-1], len(rates)), 1 / len(rates), np.float32)
    for _ in range(_ROUNDS):
        gains = ((counts / (shares @ rates)) @ rates.T + _TINY) / ((seen / (shares @ covered)) @ covered.T + _TINY)
        shares *= gains**_OVERSHOOT
        shares /= shares.sum(axis=-1, keepdims=True)
    return shares


@dataclass(frozen=True)
class Background:
    vocabularies: list[Vocabulary]
    genres: list[str]
    rates: Floats  # genres by n-grams
    usual: Floats  # each n-gram's rate in the language
    levels: Floats  # its mean root count, over what chance gives
    scales: Floats  # its weight before any learning; 0 for an empty column
    statistics: Floats  # n-grams by NGRAM_STATISTICS
    directions: Floats  # the leading principal components of many passages' residuals, as rows
    discriminants: Discriminants
    traits: Floats  # genres by GENRE_TRAITS

    def joined(self, name: str, texts: Tallies) -> "Background":
        """With one more genre, made of these texts."""
        rates = genre_rates(texts.counts.sum(axis=0), texts.totals.sum(axis=0), self.usual)
        traits = np.vstack((self.traits, self.traits.mean(axis=0)))
        return replace(self, genres=[*self.genres, name], rates=np.vstack((self.rates, rates)), traits=traits)

    def residuals(self, texts: Tallies) -> tuple[Floats, Floats, Floats, Values]:
        """A row's part in each view has a fixed length. Also their noise, the genres' shares and some circumstances."""
        mixture, totals, roots = mixture_of(texts.counts, self.rates), by_column(texts.totals), np.sqrt(texts.counts)
        in_genre, in_language = totals * (mixture @ self.rates), totals * self.usual
        # What is common in this genre varies more by chance, and so weighs less.
        variances = chance_variance(in_genre)
        scales = self.scales * np.cbrt(chance_variance(in_language) / variances)
        residuals = (roots - self.levels * expected_root(in_genre)) * scales
        plain = (roots - self.levels * expected_root(in_language)) * self.scales
        oddness, plain_oddness, chance = (
            view_sums(own) + _TINY for own in (residuals**2, plain**2, variances * self.scales**2)
        )
        to_length = by_column(_VIEW_SCALES / np.sqrt(oddness))
        residuals *= to_length
        # The jackknife: what leaving out each occurrence in turn would do to the root.
        noise = texts.counts * ((roots - np.sqrt(np.maximum(texts.counts - 1, 0))) * scales * to_length) ** 2
        values = {
            **dict(
                zip((f"oddness in {name}" for name in SIZES), np.moveaxis(np.log(oddness / chance), -1, 0), strict=True)
            ),
            **dict(
                zip(
                    (f"genre's part in {name}" for name in SIZES),
                    np.moveaxis(np.log(plain_oddness / oddness), -1, 0),
                    strict=True,
                )
            ),
            "length": np.log(texts.totals[..., 0]),
            "purity": mixture.max(axis=-1),
            "coverage": (seen := texts.counts[..., SPANS[0]].sum(axis=-1)) / texts.totals[..., 0],
            "relative coverage": seen / in_language[..., SPANS[0]].sum(axis=-1),
        }
        return residuals, noise, mixture, values

    def profiles(self, texts: Tallies) -> Profiles:
        residuals, noise, mixture, values = self.residuals(texts)
        common = residuals @ self.directions.T
        places, bearings = (self.discriminants(texts, rates) for rates in (self.usual, mixture @ self.rates))
        values = {
            **values,
            "commonness": (common**2).sum(axis=-1),
            **{f"distinctness {n}": np.log(norms(bearings[..., band])) for n, band in enumerate(BANDS[:3])},
            "novelty": np.log(norms(bearings[..., GENRE_BAND])),
            **{f"genre's {trait}": mixture @ own for trait, own in zip(GENRE_TRAITS, self.traits.T, strict=True)},
        }
        counts, remainders = texts.counts[..., self.discriminants.columns], residuals - common @ self.directions
        circumstances = CIRCUMSTANCES.stack(values, mixture.shape[:-1])
        return Profiles(residuals, noise, remainders, places, bearings, counts, texts.totals, circumstances, mixture)

    def to_model(self) -> Model:
        """In few bits, because these files are the bulk of the package."""
        steps = np.abs(self.directions).max(axis=1, keepdims=True) / 63
        arrays = {
            **{f"vocabulary/{name}": own for name, own in zip(SIZES, self.vocabularies, strict=True)},
            "log rates": np.round(16 * np.log(self.rates / self.usual)).clip(-127, 127).astype(np.int8),
            "directions": np.round(self.directions / steps).astype(np.int8),
            "steps": steps,
            "profile columns": self.discriminants.columns,
            "profile axes": self.discriminants.axes.astype(np.float16),
            "statistics": self.statistics.astype(np.float16),
            **{name: getattr(self, name) for name in ("usual", "levels", "scales", "traits")},
        }
        return Model("background", arrays, _FEATURES, BUILTIN, {"genres": self.genres})

    @classmethod
    def from_model(cls, model: Model) -> "Background":
        model.require_features(_FEATURES)
        arrays = model.arrays
        return cls(
            vocabularies=[arrays[f"vocabulary/{name}"] for name in SIZES],
            genres=model.settings["genres"],
            rates=np.exp(arrays["log rates"] / np.float32(16)) * arrays["usual"],
            directions=arrays["directions"] * arrays["steps"],
            discriminants=Discriminants(arrays["profile columns"], arrays["profile axes"].astype(np.float32)),
            statistics=arrays["statistics"].astype(np.float32),
            **{name: arrays[name] for name in ("usual", "levels", "scales", "traits")},
        )


def background_name(language: str) -> str:
    """A language whose pack has no background yet gets the generic one."""
    name = f"background-{language}"
    return name if shipped_path(name).exists() else f"background-{GENERIC.code}"


@cache
def shipped_background(language: str) -> Background:
    return Background.from_model(Model.load(shipped_path(background_name(language))))
