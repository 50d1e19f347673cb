"""How the verifier fared on held-out cases like the one in hand."""

from dataclasses import dataclass

import numpy as np

from whowrote.scoring.calibration import FULL_WEIGHT_WORDS
from whowrote.scoring.trials import Trials

_NEAREST = 300  # enough for rates to within about eight points, and few enough to stay near in length


def nearest_trials(trials: Trials, language: str, words: int) -> Trials:
    """Those in this language whose shorter side is nearest in length, of the ones long enough to get a verdict."""
    eligible = np.flatnonzero((trials.languages == language) & (trials.words >= FULL_WEIGHT_WORDS))
    gaps = np.abs(np.log(trials.words[eligible] / words))
    return trials.only(eligible[gaps <= np.sort(gaps)[:_NEAREST].max(initial=0)])


@dataclass(frozen=True)
class Outcomes:
    """Of the trials that share one true answer."""

    cases: int
    wrong: int  # their ratio lay on the wrong side of 1
    as_strong: int  # their ratio pointed the way this case's does, and at least as far

    @property
    def error_rate(self) -> float:
        return self.wrong / self.cases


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
        outcomes = (Outcomes(int(own.sum()), int(wrong[own].sum()), int(as_strong[own].sum())) for own in (same, ~same))
        return cls(int(trials.words.min()), int(trials.words.max()), *outcomes)

    def sentences(self) -> list[str]:
        same, different = self.same_author, self.different_authors
        sentences = [
            f"Measured on {same.cases + different.cases} held-out cases in this language, "
            f"with {self.fewest_words:,} to {self.most_words:,} words on the shorter side:",
            *(
                f"Of {own.cases} {kind} cases, {own.wrong} ({own.error_rate:.0%}) pointed the wrong way, "
                f"and {own.as_strong} pointed this way at least as strongly."
                for kind, own in (("same-author", same), ("different-author", different))
            ),
        ]
        if not same.as_strong + different.as_strong:
            sentences.append("This case lies beyond them all, so the size of its ratio is an extrapolation.")
        return sentences
