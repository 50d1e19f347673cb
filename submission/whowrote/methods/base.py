"""What every method is. Problems go in and answers come out; all texts are normalised and not empty.

Callers use `verify` and `attribute`, which lead through the door. A method fills in what comes behind it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import zip_longest
from numbers import Real
from typing import Any, ClassVar

from pan_evaluator.files.errors import InputError
from whowrote.methods.intake import Account, AdmittedAttribution, AdmittedProblems
from whowrote.methods.settings import Parser, parse_settings
from whowrote.models import Model
from whowrote.problems import NON_ANSWER, Attribution, AttributionProblem, VerificationProblems
from whowrote.text.languages import language_list
from whowrote.text.taggers import BUILTIN

DEFAULT_METHOD = "auto"
_NOTHING: Any = object()
GENERIC_NOTICE = f"texts that are not in {language_list()} run on the generic language pack, which is less accurate"
CLOSED_NOTICE = "taken as a closed set; give --open if a text may be by none of the candidates"


@dataclass(frozen=True)
class Options:
    model: Model | None = None  # None: the shipped one
    isolated: bool | None = None  # None: together, unless the edition's rules say otherwise
    jobs: int = 1
    tagger: str = BUILTIN
    settings: Mapping[str, str] = field(default_factory=dict)  # from --set
    say: Callable[[str], None] = lambda _: None  # for what the user should know about the run
    may_abstain: bool = True  # False where the edition's measure does not reward a non-answer


class Abstention(Enum):
    """Who decides that a verification problem is left unanswered."""

    BY_EDITION = auto()  # scores near 0.5 are left open, as far as the edition's measure rewards that
    OWN = auto()  # scores are written as the method gives them


class Method(ABC):
    name: ClassVar[str]
    accepts: ClassVar[Mapping[str, Parser]] = {}  # its settings

    def __init_subclass__(cls) -> None:
        cls.name = vars(cls).get("name", cls.__name__)

    def __init__(self, options: Options | None = None) -> None:
        self.options = options or Options()
        self.settings = parse_settings(self.options.settings, self.accepts, f"the method {self.name}")


class VerificationMethod(Method):
    @property
    def abstention(self) -> Abstention:
        return Abstention.OWN

    def verify(self, problems: VerificationProblems, names: Sequence[str] | None = None) -> Iterator[float]:
        """Each problem's probability of one author, at even prior odds. Exactly 0.5 is no answer.

        `names` are the problems' own, for messages.
        """
        admitted = AdmittedProblems(problems, self.options.say, names)
        done = 0
        for position, score in zip_longest(admitted.positions, self.verify_prose(admitted), fillvalue=_NOTHING):
            if position is _NOTHING or score is _NOTHING:
                raise InputError(f"the method {self.name} must give one score for each problem")
            if not (isinstance(score, Real) and 0 <= float(score) <= 1):
                raise InputError(f"the method {self.name} gave the score {score!r}, which is no number from 0 to 1")
            yield from [*[NON_ANSWER] * (position - done), float(score)]
            done = position + 1
        yield from [NON_ANSWER] * (admitted.offered - done)

    @abstractmethod
    def verify_prose(self, problems: VerificationProblems) -> Iterable[float]:
        """The same, for texts that hold nothing but their writers' own prose."""


class AttributionMethod(Method):
    def attribute(
        self, problem: AttributionProblem, account: Account | None = None, *, must_answer: bool = False
    ) -> list[Attribution]:
        """An answer for each unknown text. What is set aside is entered in `account`.

        With `must_answer`, a text that is too short or in another language gets a guess beside its refusal.
        """
        admitted = AdmittedAttribution.of(problem, self.options.say, account or Account())
        answers = iter(self._checked(admitted.problem) if admitted.problem.unknown else ())
        impossible: dict[str | None, float] = dict.fromkeys(problem.candidates, 0.0)
        choices: list[str | None] = list(impossible) if problem.open_set is False else [None]
        undecided = dict.fromkeys(choices, 1 / len(choices))
        found = [Attribution(None, 0.0, undecided, why) if why else next(answers) for why in admitted.refusals]
        if must_answer and admitted.misfits:  # apart, so that they cannot sway the other answers
            guesses = self._checked(replace(admitted.problem, unknown=tuple(admitted.misfits.values())))
            for at, guess in zip(admitted.misfits, guesses, strict=True):
                found[at] = replace(found[at], author=guess.author)
        return [replace(answer, probabilities={**impossible, **answer.probabilities}) for answer in found]

    def _checked(self, problem: AttributionProblem) -> list[Attribution]:
        """The method may be the user's own."""
        answers = list(self.attribute_prose(problem))
        if len(answers) != len(problem.unknown) or not all(
            isinstance(answer, Attribution) and answer.author in (None, *problem.candidates) for answer in answers
        ):
            raise InputError(
                f"the method {self.name} must give each unknown text an Attribution to a candidate or None"
            )
        return answers

    @abstractmethod
    def attribute_prose(self, problem: AttributionProblem) -> Iterable[Attribution]:
        """The same for own prose. A method abstains by naming nobody, which a closed set does not allow."""
