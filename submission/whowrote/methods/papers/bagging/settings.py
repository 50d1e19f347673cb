"""What `--set` can change in both bagging methods."""

from dataclasses import dataclass

import numpy as np

from pan_evaluator.files.errors import InputError
from whowrote.methods.settings import Parser, one_of, whole_number, yes_or_no

_MAX_FEATURES = 20_000


@dataclass(frozen=True)
class BaggingSettings:
    """S, M, K and T are the paper's names. The defaults are its best run."""

    S: int = 8  # splits into training and validation texts
    M: int = 100  # models for each split
    K: tuple[int, int] = (200, 400)  # the fewest and the most features in a model
    T: int = 1500  # the most frequent features, from which those are drawn
    features: str = "words"
    values: str = "roots"
    seed: int = 0
    match: str = "euclidean"
    sorted: bool = False
    combine: bool = False

    def __post_init__(self) -> None:
        if self.K[1] > self.T:
            raise InputError(f"K reaches {self.K[1]}, but a model cannot have more than the T={self.T} features")

    def widths(self, features: int) -> list[int]:
        """K for each split, spread over its range. Texts with fewer than T features keep the share K / T."""
        fewest, most = self.K
        widths = fewest + (most - fewest) * (np.arange(self.S) + 0.5) / self.S
        return np.clip(np.round(widths * features / self.T), 1, features).astype(int).tolist()


def _range(value: str) -> tuple[int, int]:
    first, dash, last = value.partition("-")
    try:
        fewest = whole_number(1, _MAX_FEATURES)(first)
        return fewest, whole_number(fewest, _MAX_FEATURES)(last) if dash else fewest
    except ValueError as error:
        raise ValueError(f"a whole number from 1 to {_MAX_FEATURES}, or a range such as 200-400") from error


VOTE_SETTINGS: dict[str, Parser] = {
    "S": whole_number(1, 100),
    "M": whole_number(1, 10_000),
    "K": _range,
    "T": whole_number(1, _MAX_FEATURES),
    "features": one_of("words", "trigrams"),
    "values": one_of("roots", "frequencies", "counts"),
    "seed": whole_number(0, 2**32),
}
PROFILE_SETTINGS: dict[str, Parser] = {
    "match": one_of("euclidean", "correlation", "cosine"),
    "sorted": yes_or_no,
    "combine": yes_or_no,
}
