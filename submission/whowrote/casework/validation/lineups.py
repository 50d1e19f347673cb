"""Leave-one-out attribution: how often the attributor finds a text's writer from the writers' other texts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from whowrote.methods import attribution_method
from whowrote.methods.base import DEFAULT_METHOD, Options
from whowrote.problems import AttributionProblem
from whowrote.progress import tracked
from whowrote.text.normalise import flatten_typography
from whowrote.workers import in_processes

_MOST_CANDIDATES = 60  # more writers are dealt into several line-ups, so that time grows no faster than the texts
_ROUNDS, _MOST_TEXTS = 5, 20


@dataclass(frozen=True)
class Lineups:
    candidates: int  # in the largest
    confusion: Counter[tuple[str, str | None]]  # by the true writer and the one who was named

    @property
    def accuracy(self) -> float:
        return sum(n for (writer, named), n in self.confusion.items() if writer == named) / self.confusion.total()


def leave_one_out(writers: Mapping[str, Sequence[str]], options: Options) -> Lineups:
    """Each round takes one text from every writer who has another. The set is closed."""
    method, names = attribution_method(DEFAULT_METHOD)(options), list(writers)
    number = -(-len(names) // _MOST_CANDIDATES)
    texts = {name: tuple(map(flatten_typography, own[:_MOST_TEXTS])) for name, own in writers.items()}
    rounds = [(names[first::number], turn) for first in range(number) for turn in range(_ROUNDS)]

    def named(job: tuple[list[str], int]) -> list[tuple[str, str | None]]:
        lineup, turn = job
        left_out = {name: texts[name][turn] for name in lineup if len(texts[name]) > max(1, turn)}
        known = {name: tuple(text for text in texts[name] if text != left_out.get(name)) for name in lineup}
        answers = method.attribute_prose(AttributionProblem(known, tuple(left_out.values()), False))
        return list(zip(left_out, (answer.author for answer in answers), strict=True))

    found = tracked(in_processes(named, rounds), len(rounds), "line-ups", options.say)
    return Lineups(len(names[::number]), Counter(chain.from_iterable(found)))
