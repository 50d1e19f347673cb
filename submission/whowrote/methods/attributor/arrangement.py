"""Puts a problem's texts in an order that depends on their content alone, in batches of bounded size."""

import math
import zlib
from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Ints
from whowrote.problems import AttributionProblem

# A solve takes cubic time in the number of texts. These bounds keep a whole problem's cost linear.
_MAX_KNOWN = 3000
_MAX_UNKNOWN = 1500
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

    @property
    def texts(self) -> list[str]:
        return [_abridged(text) for text in self.known + self.unknown]


def _abridged(text: str) -> str:
    """Passages from all over a very long text."""
    if len(text) <= _MAX_CHARACTERS:
        return text
    size = _MAX_CHARACTERS // _PASSAGES
    return " ".join(text[start : start + size] for start in np.linspace(0, len(text) - size, _PASSAGES, dtype=int))


def _distinct(texts: tuple[str, ...]) -> list[str]:
    """Shuffled by content, so that any slice is a fair sample."""
    return sorted(set(texts), key=lambda text: (zlib.crc32(text.encode(errors="replace")), text))


def _texts_allowed(counts: list[int]) -> int:
    """The most texts a candidate may keep apart, if all are to fit. Only the best-documented have to join theirs."""
    allowed = min(max(counts), _MAX_KNOWN)
    while allowed > 1 and sum(min(count, allowed) for count in counts) > _MAX_KNOWN:
        allowed -= 1
    return allowed


def arrange(problem: AttributionProblem) -> list[Batch]:
    candidates = sorted((_distinct(texts), name) for name, texts in problem.candidates.items())
    allowed = _texts_allowed([len(texts) for texts, _ in candidates])
    owners, known = [], []
    for number, (texts, _) in enumerate(candidates):
        for first in range(min(len(texts), allowed)):
            owners.append(number)
            known.append("\n".join(texts[first::allowed]))
    unknown = _distinct(problem.unknown)
    batches = math.ceil(len(unknown) / _MAX_UNKNOWN)
    names = [name for _, name in candidates]
    return [
        Batch(names, np.array(owners), known, unknown[first::batches], problem.language) for first in range(batches)
    ]
