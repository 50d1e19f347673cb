"""What every method is. Problems go in and answers come out; all texts are normalised and not empty."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar

from whowrote.methods.settings import Parser, parse_settings
from whowrote.models import Model
from whowrote.problems import Attribution, AttributionProblem, VerificationProblems
from whowrote.text.languages import language_list
from whowrote.text.taggers import BUILTIN

DEFAULT_METHOD = "auto"
GENERIC_NOTICE = f"texts that are not in {language_list()} run on the generic language pack, which is less accurate"


@dataclass(frozen=True)
class Options:
    model: Model | None = None  # None: the shipped one
    isolated: bool = False
    jobs: int = 1
    tagger: str = BUILTIN
    settings: Mapping[str, str] = field(default_factory=dict)  # from --set
    say: Callable[[str], None] = lambda _: None  # for what the user should know about the run


class Abstention(Enum):
    """Who decides that a verification problem is left unanswered."""

    BY_EDITION = auto()  # scores near 0.5 are left open, as far as the edition's measure rewards that
    OWN = auto()  # scores are written as the method gives them


class Method(ABC):
    name: ClassVar[str]
    accepts: ClassVar[Mapping[str, Parser]] = {}  # its settings

    def __init__(self, options: Options | None = None) -> None:
        self.options = options or Options()
        self.settings = parse_settings(self.options.settings, self.accepts, f"the method {self.name}")


class VerificationMethod(Method):
    @property
    @abstractmethod
    def abstention(self) -> Abstention: ...

    def verify(self, problems: VerificationProblems) -> Iterator[float]:
        """Each problem's probability of one author, at even prior odds. Exactly 0.5 is no answer."""
        return self.verify_prose(problems)

    @abstractmethod
    def verify_prose(self, problems: VerificationProblems) -> Iterator[float]:
        """The same, for texts that hold nothing but their writers' own prose."""


class AttributionMethod(Method):
    def attribute(self, problem: AttributionProblem) -> list[Attribution]:
        """An answer for each unknown text. A method abstains by naming nobody, which a closed set does not allow."""
        return self.attribute_prose(problem)

    @abstractmethod
    def attribute_prose(self, problem: AttributionProblem) -> list[Attribution]:
        """The same, for texts that hold nothing but their writers' own prose."""
