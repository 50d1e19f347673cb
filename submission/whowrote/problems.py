"""What layouts hand to methods, and what they get back. Nothing here knows a path or an edition."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

NON_ANSWER = 0.5
_BATCH_CHARACTERS, _BATCH_ITEMS = 2_000_000, 1000

Item = TypeVar("Item")


@dataclass(frozen=True)
class VerificationProblem:
    """Did the author of the known texts write the unknown one?"""

    known: tuple[str, ...]
    unknown: str
    language: str | None = None  # the corpus's label, only a hint: the text overrules it
    names: tuple[str, ...] = field(default=(), compare=False)  # of `texts`, for messages only

    @property
    def texts(self) -> tuple[str, ...]:
        return (*self.known, self.unknown)

    def name_of(self, text: int) -> str:
        if self.names:
            return self.names[text]
        return f"known text {text + 1}" if text < len(self.known) else "the unknown text"


class VerificationProblems(Protocol):
    """A list of problems, or something like one that reads each from its file when asked."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> VerificationProblem: ...
    def __iter__(self) -> Iterator[VerificationProblem]: ...


def in_batches(items: Iterable[Item], size_of: Callable[[Item], int], characters: int) -> Iterator[list[Item]]:
    """Runs of items that are small enough to analyse at once."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size > characters or len(batch) == _BATCH_ITEMS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def batches(problems: Iterable[VerificationProblem]) -> Iterator[list[VerificationProblem]]:
    return in_batches(problems, lambda problem: sum(map(len, problem.texts)), _BATCH_CHARACTERS)


@dataclass(frozen=True)
class AttributionProblem:
    """Which candidate, if any, wrote each unknown text?"""

    candidates: Mapping[str, tuple[str, ...]]
    unknown: tuple[str, ...]
    open_set: bool | None = None  # None: nobody said whether outsiders occur
    language: str | None = None
    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)  # of `candidates`, for messages


@dataclass(frozen=True)
class Attribution:
    """The answer for one unknown text. An author of None means none of the candidates."""

    author: str | None
    confidence: float
    probabilities: Mapping[str | None, float]
    refusal: str | None = None  # why the text could not be judged; an author is then a mere guess

    @classmethod
    def of(cls, probabilities: Mapping[str | None, float]) -> "Attribution":
        """The likeliest, and of equals the first."""
        author = max(probabilities, key=probabilities.__getitem__)
        return cls(author, probabilities[author], probabilities)
