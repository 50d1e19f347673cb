"""From a comparison to a log likelihood ratio for one writer.

The style's part is linear in the evidence, so it comes apart exactly. The context only sets what each measure is worth
and where it is neutral. Then follow the cautions, each of which can only take weight away.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.scoring.comparison import CONTEXT, Comparisons, array_library
from whowrote.scoring.probability import sigmoid

SUBJECT, NEW_GENRE, UNLIKE_GENRES, NEW_LANGUAGE, BOUNDS = CAUTIONS = (
    "shared subject",
    "unfamiliar genre",
    "unlike genres",
    "unfamiliar language",
    "bounds",
)
_COVERAGE = CONTEXT.names.index("mean relative coverage")
# The context that means the same in any genre. With the rest, an expert learns to recognise the genres of its fit.
PORTABLE = [
    column
    for column, name in enumerate(CONTEXT.names)
    if any(part in name for part in ("length", "reliability", "mean distinctness", "shared subject"))
]
_UNCOVERED, _COVERED = -4.5, -2.5  # there, 55% and 75% as many of the words are known as is usual
_MAX_DEVIATIONS = 4
_MAX_ACROSS_GENRES = np.log(1.9)  # few writers have texts in two genres, too few to vouch for a verdict


class Expert(NamedTuple):
    """Weighs the evidence for one kind of case. It works on standardised comparisons, on NumPy or JAX."""

    first: Floats  # context by hidden units
    bias: Floats
    slopes: Floats  # (1 + hidden units) by evidence
    offsets: Floats  # 1 + hidden units
    usual_subject: Floats  # likewise: how much of a subject any two texts share
    subject_cost: Floats

    def __call__(self, context: Floats) -> tuple[Floats, Floats, Floats]:
        """The evidence's slopes, the offset, and how much of the likeness the subject explains."""
        xp = array_library(context)
        # The subject, which comes last, stays out of the hidden layer. There it could count for one writer.
        hidden = xp.tanh(context[..., :-1] @ self.first + self.bias)
        hidden = xp.concat((xp.ones_like(hidden[..., :1]), hidden), axis=-1)
        excess = xp.logaddexp(0, context[..., -1] - hidden @ self.usual_subject)
        return hidden @ self.slopes / 3, hidden @ self.offsets, xp.logaddexp(0, self.subject_cost) * excess


def less_subject(style: Floats, explained: Floats) -> Floats:
    xp = array_library(style)
    return style - xp.minimum(xp.maximum(style, 0), explained)


def _no_further(log_ratios: Floats, limit: Floats) -> Floats:
    """Between 0 and the limit."""
    return np.clip(log_ratios, np.minimum(limit, 0), np.maximum(limit, 0))


def within(log_ratios: Floats, bound: Floats) -> Floats:
    """A soft clip: it keeps the order, and leaves alone what is well inside the bound."""
    return log_ratios / (1 + (log_ratios / bound) ** 6) ** (1 / 6)


class Gate(NamedTuple):
    """The log odds of something about a pair: a linear term and a hidden layer, which may be empty."""

    first: Floats
    bias: Floats
    second: Floats
    linear: Floats
    offset: Floats

    def __call__(self, inputs: Floats) -> Floats:
        return (
            array_library(inputs).tanh(inputs @ self.first + self.bias) @ self.second
            + inputs @ self.linear
            + self.offset
        )


class Scaling(NamedTuple):
    evidence: Floats  # the mean and the spread in fitting
    context: Floats

    def __call__(self, pairs: Comparisons) -> Comparisons:
        evidence, context = ((own - mean) / spread for own, (mean, spread) in zip(pairs, self, strict=True))
        return Comparisons(evidence, context.clip(-_MAX_DEVIATIONS, _MAX_DEVIATIONS))


def coverage(context: Floats) -> Floats:
    """From 1 down to 0 for a language that the background does not know."""
    return np.interp(context[..., _COVERAGE], (_UNCOVERED, _COVERED), (0, 1))


@dataclass(frozen=True)
class Weighing:
    slopes: Floats  # of the standardised evidence
    stages: Floats  # the log ratio from style, and then after each of CAUTIONS
    opinions: Floats  # the familiar and the unfamiliar expert's log ratio from style, and the former's share

    @property
    def log_ratios(self) -> Floats:
        return self.stages[-1]

    @property
    def within_genre(self) -> Floats:
        """The log ratios if both sides are in one genre, and without bounds."""
        return self.stages[1 + CAUTIONS.index(NEW_GENRE)]


@dataclass(frozen=True)
class Combiner:
    """A mixture of two experts (Jacobs, Jordan, Nowlan and Hinton 1991), for familiar and for new genres."""

    scaling: Scaling
    familiar: Expert
    unfamiliar: Expert  # it reads the PORTABLE context
    is_familiar: Gate  # from the context
    is_unlike: Gate  # likewise: whether the sides are in two genres
    typical: Floats  # (1 + context) by evidence: what it is on average, in that context
    across_genres: Floats  # the slope and offset of the mean evidence, for sides in two genres
    new_genre_trust: Floats  # the part of a log ratio that is kept in a new genre: below 0, and above
    # The lowest and highest log ratio that the validation data can vouch for: in a new genre, and in a familiar one.
    bounds: Floats

    @property
    def widest_bounds(self) -> tuple[float, float]:
        return float(self.bounds.min()), float(self.bounds.max())

    def weigh(self, pairs: Comparisons) -> Weighing:
        evidence, context = self.scaling(pairs)
        familiar = sigmoid(self.is_familiar(context[..., :-1]))
        (slopes, offset, explained), (new_slopes, new_offset, new_explained) = (
            self.familiar(context),
            self.unfamiliar(context[..., PORTABLE]),
        )
        known, new = (slopes * evidence).sum(axis=-1) + offset, (new_slopes * evidence).sum(axis=-1) + new_offset
        slopes, style = new_slopes + familiar[..., None] * (slopes - new_slopes), new + familiar * (known - new)
        opinions = np.stack((known, new, familiar))
        known, new = less_subject(known, explained), less_subject(new, new_explained)
        own = _no_further(new + familiar * (known - new), style)
        # A mean of probabilities: one expert's certainty cannot outweigh the chance that the other is right.
        new = new * self.new_genre_trust[(new > 0).astype(int)]
        one, two = (familiar * sigmoid(sign * known) + (1 - familiar) * sigmoid(sign * new) for sign in (1, -1))
        trusted = _no_further(np.log((one + 1e-30) / (two + 1e-30)), own)
        across = np.polyval(self.across_genres, evidence.mean(axis=-1)).clip(-_MAX_ACROSS_GENRES, _MAX_ACROSS_GENRES)
        either = trusted + sigmoid(self.is_unlike(context[..., :-1])) * (across - trusted)
        covered = either * coverage(pairs.context)
        new_bound, bound = self.bounds[:, (covered > 0).astype(int)]
        bounded = within(covered, new_bound + familiar * (bound - new_bound))
        return Weighing(slopes, np.stack((style, own, trusted, either, covered, bounded)), opinions)

    def parts(self, pair: Comparisons, slopes: Floats, style: float) -> Floats:
        """One pair's log ratio from style, shared out among the evidence.

        Each measure is set against its typical value in this context. What typical evidence would give is shared by
        weight, so nothing is left over for the amount of text.
        """
        evidence, context = self.scaling(pair)
        parts, weights = slopes * (evidence - np.concatenate((np.ones(1), context)) @ self.typical), np.abs(slopes)
        return parts + (style - parts.sum()) * weights / weights.sum()
