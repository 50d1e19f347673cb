"""The scorer of lone pairs: its fitted parts together. docs/verification.md explains the method."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Floats, Ints
from whowrote.models.parts import flattened, rebuilt
from whowrote.scoring.background import NGRAM_STATISTICS, Background, Profiles, shipped_background
from whowrote.scoring.combiner import Combiner, Weighing
from whowrote.scoring.comparison import (
    CONTEXT,
    EVIDENCE,
    EVIDENCE_SCALES,
    WAYS,
    Comparisons,
    Weighting,
    Weights,
    chi_squares,
    compare,
    reliability_of,
    style_vectors,
)
from whowrote.scoring.tallies import STYLE_VIEWS, Tallies

SCORER_FEATURES = {"statistics": NGRAM_STATISTICS.names, "evidence": EVIDENCE.names, "context": CONTEXT.names}
_BLOCK = 48  # texts of each side, when all pairs are weighed
_SIDES_AT_ONCE = 16  # their arrays stay in the processor's cache


@dataclass(frozen=True)
class WeighedPairs:
    comparisons: Comparisons
    weighing: Weighing
    mixtures: Floats  # sides by genres


@dataclass(frozen=True)
class Scorer:
    weighting: Weighting
    combiner: Combiner
    backgrounds: Callable[[str], Background] = shipped_background  # by language

    def weigh(self, texts: Tallies, sides: Sequence[Sequence[int] | Ints], background: Background) -> WeighedPairs:
        """The first side against the second, the third against the fourth, and so on. A side is some of the texts."""
        weights, pairs, mixtures = self.weighting.of(background), [], []
        for first in range(0, len(sides), _SIDES_AT_ONCE):
            # As stacks of single rows. A product of whole matrices rounds each row by its place, and a pair's last
            # digit would then depend on the other pairs.
            stacks = (rows[:, None] for rows in texts.pooled(sides[first : first + _SIDES_AT_ONCE]))
            profiles = background.profiles(Tallies(*stacks))
            pairs.append(compare(profiles.at(np.s_[::2]), profiles.at(np.s_[1::2]), weights).at(np.s_[:, 0]))
            mixtures.append(profiles.mixture[:, 0])
        stacked = Comparisons(*(np.ascontiguousarray(np.concatenate(parts)) for parts in zip(*pairs, strict=True)))
        weighing = self.combiner.weigh(stacked)
        weighing = Weighing(weighing.slopes[:, 0], weighing.stages[..., 0], weighing.opinions[..., 0])
        return WeighedPairs(stacked.at(np.s_[:, 0]), weighing, np.concatenate(mixtures))

    def cross(self, left: Profiles, right: Profiles, weights: Weights) -> Weighing:
        """Every left text against every right one."""
        rows, columns = (
            [own.at(np.s_[at : at + _BLOCK]) for at in range(0, len(own.counts), _BLOCK)] for own in (left, right)
        )
        blocks = [[self.combiner.weigh(compare(row, column, weights)) for column in columns] for row in rows]
        stages, opinions = (
            np.block([[getattr(own, part) for own in row] for row in blocks]) for part in ("stages", "opinions")
        )
        return Weighing(np.empty(0), stages, opinions)

    def by_ngram(self, sides: Tallies, background: Background, slopes: Floats) -> Floats:
        """Each n-gram's part in one pair's measures, which add to the log ratio by `slopes`.

        It is exact for the cosines, and of first order for the logarithm of the mean chi-square.
        """
        profiles, weights = background.profiles(sides), self.weighting.of(background)
        worth = slopes * EVIDENCE_SCALES / self.combiner.scaling.evidence[1]
        vectors = style_vectors(profiles, weights, reliability_of(profiles, weights))
        parts = [factor * pair.prod(axis=0) for factor, pair in zip(worth, vectors, strict=False)]
        found = np.concatenate([np.sum(parts[at : at + len(WAYS)], axis=0) for at in range(0, len(parts), len(WAYS))])
        left, right = map(Tallies, profiles.counts, profiles.totals)
        uneven, telling = (
            own * weights.rates / (weights.rates @ own + 2)[:, None] for own in chi_squares(left, right, weights)
        )
        found[background.discriminants.columns] += worth[len(parts) :][: len(STYLE_VIEWS)] @ (uneven - telling)
        return found

    def arrays(self) -> dict[str, NDArray[Any]]:
        return flattened(self.weighting, "weighting") | flattened(self.combiner, "combiner")

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Scorer":
        return cls(rebuilt(Weighting, arrays, "weighting"), rebuilt(Combiner, arrays, "combiner"))
