"""Problems that are judged alone, read together so that each distinct text is analysed once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from whowrote.features.copies import runs_of, shared_runs
from whowrote.problems import VerificationProblem
from whowrote.scoring.calibration import FULL_WEIGHT_WORDS
from whowrote.scoring.tallies import plain_tokens
from whowrote.text.languages import TELLING_CHARACTERS, choose_pack
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.tokens import Tokens

_MAX_SHARED_RUNS, _SMALL_SHARE = 0.25, 0.15
_COPIED = "copied text: the disputed text and the known ones share many passages word for word"


@dataclass(frozen=True)
class Cases:
    """In one language. With one problem, its unknown text is the last of `tokens`."""

    problems: Sequence[VerificationProblem]
    texts: list[str]  # the distinct ones
    tokens: Tokens
    sides: list[list[int]]  # the texts of each problem's known side, and then of its unknown one

    @classmethod
    def of(cls, problems: Sequence[VerificationProblem], pack: LanguagePack) -> "Cases":
        sides = [side for problem in problems for side in (sorted(set(problem.known)), [problem.unknown])]
        numbers = {text: number for number, text in enumerate(dict.fromkeys(text for side in sides for text in side))}
        return cls(
            problems, list(numbers), plain_tokens(numbers, pack), [[numbers[text] for text in side] for side in sides]
        )

    @cached_property
    def words(self) -> NDArray[np.int64]:
        """Problems by the known and the unknown side."""
        by_text = self.tokens.word_counts()
        return np.array([by_text[side].sum() for side in self.sides]).reshape(-1, 2)

    def refusals(self) -> Iterator[str | None]:
        """Why each case gets no verdict, if it gets none."""
        runs = runs_of(self.tokens, self.sides)
        return map(refusal, self.words.tolist(), map(shared_runs, runs[::2], runs[1::2]))


def refusal(words: Iterable[int], shared: float) -> str | None:
    """By the words of the known and the disputed side, and the share of their runs that both have."""
    for side, count in zip(("known texts have", "disputed text has"), words, strict=True):
        if count < FULL_WEIGHT_WORDS:
            return f"too short: the {side} {count} words, and at least {FULL_WEIGHT_WORDS} are needed"
    # The door has set long shared passages aside. This is for a copy that was edited all through.
    return _COPIED if shared > _MAX_SHARED_RUNS else None


def language_of(problem: VerificationProblem) -> tuple[LanguagePack, str | None]:
    """A case's pack, and why it gets no verdict if its texts are in several languages."""
    found = [(choose_pack([text]), len(text)) for text in problem.texts if len(text) > TELLING_CHARACTERS]
    # A small known text with few function words, such as a list or a note, is no sign of another language.
    small = _SMALL_SHARE * sum(map(len, problem.known)) if len(problem.unknown) > TELLING_CHARACTERS else 0
    packs = {pack for pack, size in found[:-1] if not pack.is_generic or size > small} | {
        pack for pack, _ in found[-1:]
    }
    if len(packs) == 1:
        return packs.pop(), None
    names = sorted("another language" if pack.is_generic else pack.name.title() for pack in packs)
    reason = f"different languages: the texts are in {' and '.join(names)}" if packs else None
    return choose_pack(problem.texts, problem.language), reason
