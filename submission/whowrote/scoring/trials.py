"""Cases with a known answer, and what they can vouch for."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.models import Model

_THRESHOLDS = np.linspace(0, np.log(1e6), 400)


@dataclass(frozen=True)
class Trials:
    """How lone cases came out under a combiner, or a user's step, that was fitted without them."""

    log_ratios: Floats
    same_author: Bools
    words: NDArray[np.int64]  # on the shorter side
    languages: NDArray[np.str_]

    @classmethod
    def stored(cls, model: Model, name: str) -> "Trials":
        log_ratios = model.array(f"{name}/log_ratios", "f", (None,))
        others = {"same_author": "b", "words": "i", "languages": "U"}
        return cls(
            log_ratios, *(model.array(f"{name}/{part}", kind, log_ratios.shape) for part, kind in others.items())
        )

    def only(self, rows: Bools | Ints) -> "Trials":
        return Trials(*(column[rows] for column in vars(self).values()))

    def bounds(self) -> Floats:
        """The empirical lower and upper bound on the log ratio (ELUB; Vergeer and others 2016).

        Past it, one more misleading case would make deciding by the ratio worse than ignoring it.
        """
        found = []
        for sign, favoured in ((-1, ~self.same_author), (1, self.same_author)):
            right, wrong = (np.sort(sign * self.log_ratios[rows]) for rows in (favoured, ~favoured))
            missed = np.searchsorted(right, _THRESHOLDS) / (len(right) + 1)
            misled = (len(wrong) - np.searchsorted(wrong, _THRESHOLDS) + 1) / (len(wrong) + 1)
            is_useful = missed + np.exp(_THRESHOLDS) * misled <= 1
            found.append(sign * _THRESHOLDS[max(1, int(np.argmin(is_useful)) - 1)])
        return np.array(found)
