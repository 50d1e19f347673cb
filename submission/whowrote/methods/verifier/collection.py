"""Features of problems that are judged against the other texts of their input.

The cohort is the set of distinct texts. How often a text recurs is never looked at. Which texts are known
together feeds only a few averages over the whole input, never the similarity of one pair.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Floats, Ints
from whowrote.features.copies import originals
from whowrote.features.named import Feature, FeatureList, Values
from whowrote.problems import VerificationProblem
from whowrote.scoring.calibration import log_joint_length
from whowrote.scoring.similarity import (
    WeightedView,
    neighbour_smoothed,
    standardised,
    style_similarity,
    trust_in,
    whitened,
)
from whowrote.text.tokens import Tokens

_RIVALS = 3
_SATURATION = 6  # standing far above the cohort says more about the cohort than about the pair

_MIN_TEXTS = 8

S_NORM_FEATURES = FeatureList(
    Feature("S-norm", "how far the sides' whitened similarity stands above each side's to the cohort"),
    Feature("smoothed S-norm", "the same after neighbour smoothing"),
)
CIRCUMSTANCE_FEATURES = FeatureList(
    Feature("rivals", "each side's similarity to its three nearest other texts"),
    Feature("shortfall", "how much less like the known texts the unknown one is than they are like each other"),
    Feature("joint length", "log of the sides' joint length in tokens"),
    Feature("known texts", "log of their number"),
    Feature("known spare", "1 - 1 / their number"),
    Feature("cohort size", "log of the number of distinct texts"),
    Feature("known agreement", "how alike known texts of one problem are in this input, times the trust in that"),
    Feature("trust", "from 0 to 1, by the number of pairs of known texts"),
)


@dataclass(frozen=True)
class Collection:
    """Problems as positions among their distinct texts."""

    tokens: Tokens
    known: Floats  # problems by texts; 1 for a known text
    unknown: Ints

    @classmethod
    def of(cls, problems: Sequence[VerificationProblem], read: Callable[[list[str]], Tokens]) -> "Collection":
        texts = sorted({text for problem in problems for text in problem.texts}, key=lambda text: (-len(text), text))
        tokens = read(texts)
        # The shortest of near-copies stands for them all: a longer one may hold what was set aside from the others.
        firsts, shortest = originals(tokens), np.arange(len(texts))
        np.maximum.at(shortest, firsts, np.arange(len(texts)))
        kept, positions = np.unique(shortest[firsts], return_inverse=True)
        position_of = dict(zip(texts, positions, strict=True))
        known = np.zeros((len(problems), len(kept)), np.float32)
        for row, problem in zip(known, problems, strict=True):
            row[[position_of[text] for text in problem.known]] = 1
        return cls(tokens.only(kept), known, np.array([position_of[problem.unknown] for problem in problems]))

    @cached_property
    def _known_pairs(self) -> Floats:
        """1 where two texts are known texts of one problem, unless a problem asks about those very two."""
        pairs = (self.known.T @ self.known > 0).astype(np.float32)
        np.fill_diagonal(pairs, 0)
        problems, known = np.nonzero(self.known)
        pairs[known, self.unknown[problems]] = pairs[self.unknown[problems], known] = 0
        return pairs

    @cached_property
    def size(self) -> int:
        """The number of distinct problems; 1 if their texts are too few to be a cohort."""
        distinct = {(row.tobytes(), unknown) for row, unknown in zip(self.known, self.unknown.tolist(), strict=True)}
        return len(distinct) if len(self.tokens) >= _MIN_TEXTS else 1

    @property
    def side_lengths(self) -> NDArray[np.int64]:
        """Tokens on each problem's known and unknown side."""
        return np.stack((self.known.astype(np.int64) @ self.tokens.lengths, self.tokens.lengths[self.unknown]))

    @property
    def shorter_sides(self) -> NDArray[np.int64]:
        return self.side_lengths.min(axis=0)

    def _rows(self, similarity: Floats) -> tuple[Floats, Floats]:
        """Each problem's similarities to all texts: the mean of its known texts', and its unknown text's."""
        similarity = similarity + np.diag(similarity.max(axis=1) + 3)  # for an unknown text that is also a known one
        profiles = np.stack([similarity[row > 0].mean(axis=0, dtype=float) for row in self.known])
        return profiles, similarity[self.unknown].astype(float)

    def _s_norm(self, similarity: Floats) -> tuple[Floats, Floats]:
        """How far the sides' similarity stands out from each side's to the cohort, and that of their best rivals.

        The first is symmetric score normalisation, or S-norm (Kenny 2010).
        """
        sides, problems = self._rows(similarity), np.arange(len(self.unknown))
        own = sides[0][problems, self.unknown]
        in_cohort = self.known == 0
        in_cohort[problems, self.unknown] = False
        size = np.maximum(in_cohort.sum(axis=1), 1)
        s_norm, rivals = np.zeros((2, len(problems)))
        for side in sides:
            mean = (side * in_cohort).sum(axis=1) / size
            s_norm += (own - mean) / np.sqrt((((side - mean[:, None]) * in_cohort) ** 2).sum(axis=1) / size + 0.05)
            rivals += np.sort(np.where(in_cohort, side, 0), axis=1)[:, -_RIVALS:].mean(axis=1)
        return _SATURATION * np.tanh(s_norm / _SATURATION), rivals

    def _shortfall(self, similarity: Floats) -> Floats:
        """How much less like the known texts the unknown one is than they are like each other."""
        found = np.zeros(len(self.unknown))
        for problem, unknown in enumerate(self.unknown):
            own = np.flatnonzero(self.known[problem])
            if len(own) > 1:
                among = similarity[np.ix_(own, own)].sum() / (len(own) * (len(own) - 1))
                found[problem] = max(0, among - similarity[unknown, own].mean()) * (1 - 1 / len(own))
        return found

    def values(self, views: Sequence[WeightedView], jobs: int = 1) -> Values:
        style = style_similarity(self.tokens, jobs, views)
        sharp = standardised(whitened(style, self._known_pairs))
        smooth = standardised(neighbour_smoothed(sharp))
        smoothed_s_norm, rivals = self._s_norm(smooth)
        trust, known = trust_in(self._known_pairs), self.known.sum(axis=1, dtype=float)
        agreement = (smooth * self._known_pairs).sum(dtype=float) / max(1, self._known_pairs.sum(dtype=float))
        return {
            "S-norm": self._s_norm(sharp)[0],
            "smoothed S-norm": smoothed_s_norm,
            "rivals": rivals,
            "shortfall": self._shortfall(standardised(style)),
            "joint length": log_joint_length(*self.side_lengths),
            "known texts": np.log(known),
            "known spare": 1 - 1 / known,
            "cohort size": np.log(len(self.tokens)),
            "known agreement": trust * agreement,
            "trust": trust,
        }
