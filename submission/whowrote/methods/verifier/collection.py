"""Cues for problems that are judged against the other texts of their input.

The cohort is the set of distinct texts. How often a text recurs, and with which others, is never looked at.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whowrote.features.copies import originals
from whowrote.features.space import Matrix
from whowrote.features.views import VIEWS, View
from whowrote.languages.normalise import excerpt
from whowrote.languages.pack import LanguagePack
from whowrote.languages.tokens import Tokens
from whowrote.methods.verifier.fusion import Cues, Floats, log_joint_length
from whowrote.methods.verifier.similarity import pooled, standardised, steady_similarity, whitened
from whowrote.problems import VerificationProblem

MAX_CHARACTERS = 200_000  # of one text; style is long since settled by then
_RIVALS = 3
_PRIOR_PAIRS = 10


@dataclass(frozen=True)
class Collection:
    """Problems as positions among their distinct texts."""

    tokens: Tokens
    known: Matrix  # problems by texts; 1 for a known text
    unknown: NDArray[np.intp]

    @classmethod
    def of(cls, problems: Sequence[VerificationProblem], pack: LanguagePack) -> "Collection":
        texts = sorted({text for problem in problems for text in problem.texts}, key=lambda text: (-len(text), text))
        tokens = Tokens([excerpt(text, MAX_CHARACTERS) for text in texts], pack)
        kept, positions = np.unique(originals(tokens), return_inverse=True)
        position_of = dict(zip(texts, positions, strict=True))
        known = np.zeros((len(problems), len(kept)), np.float32)
        for row, problem in zip(known, problems, strict=True):
            row[[position_of[text] for text in problem.known]] = 1
        return cls(tokens.only(kept), known, np.array([position_of[problem.unknown] for problem in problems]))

    @property
    def side_lengths(self) -> NDArray[np.int64]:
        """Tokens on each problem's known and unknown side."""
        return np.stack((self.known.astype(np.int64) @ self.tokens.lengths, self.tokens.lengths[self.unknown]))

    @property
    def shorter_sides(self) -> NDArray[np.int64]:
        return self.side_lengths.min(axis=0)

    def standing(self, similarity: Matrix) -> tuple[Floats, Floats, Floats]:
        """Each problem's similarity; how far that stands out from each side's to the cohort; its best rivals'."""
        rows = np.arange(len(self.unknown))
        similarity = similarity + np.diag(similarity.max(axis=1) + 3)  # for an unknown text that is also a known one
        profiles = np.stack([similarity[row > 0].mean(axis=0, dtype=float) for row in self.known])
        own = profiles[rows, self.unknown]
        in_cohort = self.known == 0
        in_cohort[rows, self.unknown] = False
        size = np.maximum(in_cohort.sum(axis=1), 1)
        standing, rivals = np.zeros((2, len(rows)))
        for side in (profiles, similarity[self.unknown].astype(float)):
            mean = (side * in_cohort).sum(axis=1) / size
            standing += (own - mean) / np.sqrt((((side - mean[:, None]) * in_cohort) ** 2).sum(axis=1) / size + 0.05)
            rivals += np.sort(np.where(in_cohort, side, 0), axis=1)[:, -_RIVALS:].mean(axis=1)
        return own, standing, rivals

    def cues(self, jobs: int = 1, views: Sequence[View] = VIEWS) -> Cues:
        same_author = (self.known.T @ self.known > 0).astype(np.float32)
        np.fill_diagonal(same_author, 0)
        sharp = standardised(whitened(steady_similarity(self.tokens, jobs, views), same_author))
        near = standardised(pooled(sharp, sharp, threshold=0.5, own_weight=0.45))
        _, sharp_standing, _ = self.standing(sharp)
        _, near_standing, rivals = self.standing(near)
        # How alike one author's texts are in this input, as far as the known texts tell.
        pairs = same_author.sum(dtype=float) + _PRIOR_PAIRS
        whole = [np.log(len(self.tokens)), (near * same_author).sum(dtype=float) / pairs, 1 - _PRIOR_PAIRS / pairs]
        size, agreement, trust = np.outer(whole, np.ones(len(self.unknown)))
        return Cues(
            evidence=np.column_stack((sharp_standing, near_standing)),
            modifiers=np.column_stack((size, log_joint_length(*self.side_lengths))),
            offsets=np.column_stack((rivals, agreement, trust, np.log(self.known.sum(axis=1)))),
        )
