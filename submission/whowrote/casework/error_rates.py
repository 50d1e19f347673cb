"""How the verifier fared on held-out cases like the one in hand."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pan_evaluator.arrays import Ints
from whowrote.casework.scale import STRENGTHS
from whowrote.casework.translation import tr
from whowrote.scoring.calibration import FULL_WEIGHT_WORDS
from whowrote.scoring.trials import Trials

_NEAREST = 300  # enough for rates to within about eight points, and few enough to stay near in length


def nearest_trials(trials: Trials, language: str, words: int) -> Trials:
    """Those in this language whose shorter side is nearest in length, of the ones long enough to get a verdict."""
    eligible = np.flatnonzero((trials.languages == language) & (trials.words >= FULL_WEIGHT_WORDS))
    gaps = np.abs(np.log(trials.words[eligible] / words))
    return trials.only(eligible[gaps <= np.sort(gaps)[:_NEAREST].max(initial=0)])


def _verdicts(trials: Trials) -> Ints:
    """1 where the verdict was right, 0 where it was inconclusive, and -1 where it was misleading."""
    towards_truth = np.where(trials.same_author, trials.log_ratios, -trials.log_ratios)
    return np.sign(towards_truth).astype(int) * (np.abs(towards_truth) >= np.log(min(STRENGTHS)))


class Shares(NamedTuple):
    """Of verdicts, with same-author and different-author cases weighing the same."""

    right: float
    inconclusive: float
    misleading: float

    @classmethod
    def of(cls, trials: Trials) -> "Shares":
        kinds = [_verdicts(trials)[rows] for rows in (trials.same_author, ~trials.same_author) if rows.any()]
        return cls(*(float(np.mean([np.mean(own == verdict) for own in kinds])) for verdict in (1, 0, -1)))


@dataclass(frozen=True)
class Outcomes:
    """Of the trials that share one true answer."""

    cases: int
    wrong: int  # their ratio lay on the wrong side of 1
    as_strong: int  # their ratio pointed the way this case's does, and at least as far
    right: int  # these three count verdicts, and add up to `cases`
    inconclusive: int
    misleading: int


@dataclass(frozen=True)
class ErrorRates:
    fewest_words: int
    most_words: int
    same_author: Outcomes
    different_authors: Outcomes

    @classmethod
    def of(cls, trials: Trials, log_ratio: float) -> "ErrorRates | None":
        """None unless there are trials of both kinds: a user's model may have seen none in this language."""
        same, found = trials.same_author, trials.log_ratios
        if same.all() or not same.any():
            return None
        wrong = np.where(same, found < 0, found > 0)
        as_strong = found >= log_ratio if log_ratio >= 0 else found <= log_ratio
        counted = (np.ones_like(same), wrong, as_strong, *(_verdicts(trials) == verdict for verdict in (1, 0, -1)))
        outcomes = (Outcomes(*(int(rows[own].sum()) for rows in counted)) for own in (same, ~same))
        return cls(int(trials.words.min()), int(trials.words.max()), *outcomes)

    def sentences(self) -> list[str]:
        same, different = self.same_author, self.different_authors
        sentences = [
            tr(
                "Measured on {cases:,} held-out cases in this language, "
                "with {fewest:,} to {most:,} words on the shorter side:",
                cases=same.cases + different.cases,
                fewest=self.fewest_words,
                most=self.most_words,
            ),
            *(
                tr(
                    "Of {cases:,} {kind}, {right:.0%} got the right verdict, {inconclusive:.0%} were inconclusive and "
                    "{misleading:.0%} got a misleading one; {as_strong:,} pointed this way at least as strongly.",
                    cases=own.cases,
                    kind=kind,
                    right=own.right / own.cases,
                    inconclusive=own.inconclusive / own.cases,
                    misleading=own.misleading / own.cases,
                    as_strong=own.as_strong,
                )
                for kind, own in ((tr("same-author cases"), same), (tr("different-author cases"), different))
            ),
        ]
        if not same.as_strong + different.as_strong:
            sentences.append(tr("This case lies beyond them all, so the size of its ratio is an extrapolation."))
        return sentences
