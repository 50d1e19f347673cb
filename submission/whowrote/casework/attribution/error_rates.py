"""How line-ups like the one in hand fared, in genres that their network was fitted without."""

from dataclasses import dataclass

import numpy as np

from whowrote.casework.translation import tr
from whowrote.methods.attributor.verdicts import NOBODY, UNDECIDED, LineUpTrials

_NEAREST = 600


@dataclass(frozen=True)
class Verdicts:
    """Shares of some texts."""

    texts: int
    right: float
    inconclusive: float
    wrong_candidate: float
    wrongly_none: float


@dataclass(frozen=True)
class LineUpRates:
    fewest_candidates: int
    most_candidates: int
    fewest_words: int
    most_words: int
    writer_present: Verdicts
    writer_absent: Verdicts | None  # None in a closed set

    @classmethod
    def of(cls, trials: LineUpTrials, language: str, size: int, words: int, *, open_set: bool) -> "LineUpRates | None":
        """From the trials in this language that are nearest in size and length. None if there are none."""
        if not len(rows := np.flatnonzero(trials.languages == language)):
            return None
        gaps = np.hypot(2 * np.log(trials.candidates[rows] / size), np.log(trials.words[rows] / words))
        rows = rows[gaps <= np.sort(gaps)[:_NEAREST].max()]
        writers, found = trials.writers[rows], (trials.open_verdicts if open_set else trials.closed_verdicts)[rows]
        is_wrong = found != writers
        kinds = np.array([~is_wrong, found == UNDECIDED, is_wrong & (found >= 0), is_wrong & (found == NOBODY)])
        present, absent = (
            Verdicts(int(own.sum()), *kinds[:, own].mean(axis=1).round(3).tolist())
            for own in (writers != NOBODY, writers == NOBODY)
        )
        sizes, lengths = trials.candidates[rows].tolist(), trials.words[rows].tolist()
        return cls(min(sizes), max(sizes), min(lengths), max(lengths), present, absent if open_set else None)

    def sentences(self) -> list[str]:
        found = [
            tr(
                "Measured on held-out line-ups of {sizes} in this language, with "
                "texts of {fewest_words:,} to {most_words:,} words.",
                sizes="–".join(map(str, sorted({self.fewest_candidates, self.most_candidates}))),
                **vars(self),
            ),
            tr(
                "Of {texts:,} texts by a candidate, {right:.0%} went to their writer, {wrong_candidate:.0%} to another "
                "candidate and {wrongly_none:.0%} to none; {inconclusive:.0%} were inconclusive.",
                **vars(self.writer_present),
            ),
        ]
        if self.writer_absent:
            found.append(
                tr(
                    "Of {texts:,} texts by someone else, {wrong_candidate:.0%} went to a candidate and {right:.0%} to "
                    "none; {inconclusive:.0%} were inconclusive.",
                    **vars(self.writer_absent),
                )
            )
        return found
