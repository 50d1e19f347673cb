"""Puts a problem's texts in an order that depends on their content alone, in batches of bounded size."""

import math
import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pan_evaluator.arrays import Ints
from whowrote.problems import AttributionProblem

# A solve takes cubic time in the number of texts. These bounds keep a whole problem's cost linear.
_MAX_KNOWN, _MAX_KNOWN_IN_A_CROWD = 3000, 12_000
_MAX_UNKNOWN, _MAX_UNKNOWN_IN_A_CROWD = 1000, 3000
# With this many known texts, and several for each candidate, cross-validation alone can learn from them.
_CROWD, _TEXTS_EACH = 600, 4
_FEWEST_IN_AN_OPEN_CROWD = 6  # candidates, each of whom must stand in for an outsider among the rest
_CROWD_CHARACTERS = 20_000_000
_MAX_CHARACTERS = 400_000  # about 70,000 words
_PASSAGES = 20


@dataclass(frozen=True)
class Batch:
    """Texts that are judged together. `owners` numbers each known text's candidate, in ascending order."""

    names: list[str]
    owners: Ints
    known: list[str]
    unknown: list[str]
    language: str | None
    is_crowd: bool

    @cached_property
    def texts(self) -> list[str]:
        texts = self.known + self.unknown
        most = _CROWD_CHARACTERS // len(texts) if self.is_crowd and sum(map(len, texts)) > _CROWD_CHARACTERS else None
        return [_abridged(text, most or _MAX_CHARACTERS) for text in texts]


def _is_crowd(counts: list[int], open_set: bool | None) -> bool:
    is_large = sum(counts) > np.clip(_TEXTS_EACH * len(counts), _CROWD, _MAX_KNOWN)
    return bool(is_large) and (open_set is False or len(counts) >= _FEWEST_IN_AN_OPEN_CROWD)


def _abridged(text: str, most: int) -> str:
    """Passages from all over a very long text."""
    if len(text) <= most:
        return text
    size = most // _PASSAGES
    return " ".join(text[start : start + size] for start in np.linspace(0, len(text) - size, _PASSAGES, dtype=int))


def _distinct(texts: tuple[str, ...]) -> list[str]:
    """Shuffled by content, so that any slice is a fair sample."""
    return sorted(set(texts), key=lambda text: (zlib.crc32(text.encode(errors="replace")), text))


def _texts_allowed(counts: list[int], most: int) -> int:
    """The most texts a candidate may keep apart, if all are to fit. Only the best-documented have to join theirs."""
    allowed = min(max(counts), most)
    while allowed > 1 and sum(min(count, allowed) for count in counts) > most:
        allowed -= 1
    return allowed


def arrange(problem: AttributionProblem) -> list[Batch]:
    candidates = sorted((_distinct(texts), name) for name, texts in problem.candidates.items())
    counts = [len(texts) for texts, _ in candidates]
    is_crowd = _is_crowd(counts, problem.open_set)
    allowed = _texts_allowed(counts, _MAX_KNOWN_IN_A_CROWD if is_crowd else _MAX_KNOWN)
    owners, known = [], []
    for number, (texts, _) in enumerate(candidates):
        for first in range(min(len(texts), allowed)):
            owners.append(number)
            known.append("\n".join(texts[first::allowed]))
    unknown = _distinct(problem.unknown)
    batches = math.ceil(len(unknown) / (_MAX_UNKNOWN_IN_A_CROWD if is_crowd else _MAX_UNKNOWN))
    names = [name for _, name in candidates]
    return [
        Batch(names, np.array(owners), known, unknown[first::batches], problem.language, is_crowd)
        for first in range(batches)
    ]
