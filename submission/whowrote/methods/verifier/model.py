"""What every model of the default verifier can do, whichever release fitted it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from pan_evaluator.arrays import Floats
from whowrote.features.ngrams import Vocabulary
from whowrote.features.views import View
from whowrote.methods.verifier.cases import Cases
from whowrote.problems import VerificationProblem
from whowrote.scoring.trials import Trials
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.tokens import Tokens


@dataclass(frozen=True)
class NgramWeights:
    view: View
    vocabulary: Vocabulary
    weights: Floats  # each n-gram's part in the log ratio
    usual_rates: Floats  # among other writers


@dataclass(frozen=True)
class Explanation:
    """One case's log ratio, taken apart. `views`, `offset` and `cautions` add up to it."""

    log_ratio: float
    reference: str  # its kind: shipped, supplied, validated or bare
    tokens: Tokens  # what was weighed; the unknown text comes last
    views: dict[str, float]
    offset: float  # what no view accounts for: 0, unless a user's model adds it
    cautions: dict[str, float]  # by reason
    ngrams: list[NgramWeights]
    trials: Trials  # cases with a known answer, and this kind of reference
    shipped_files: list[str]  # the names of the shipped models that it rests on
    genres: dict[str, float] = field(default_factory=dict)  # the background's, with their shares in the case


class VerifierModel(ABC):
    @abstractmethod
    def alone(self, cases: Cases) -> Floats:
        """Each case's log ratio, which owes nothing to the other cases."""

    @abstractmethod
    def together(self, problems: Sequence[VerificationProblem], pack: LanguagePack, jobs: int) -> Floats:
        """Each problem's log ratio, with the other problems' texts as its cohort."""

    @abstractmethod
    def explain(self, case: Cases, comparable: Sequence[str]) -> Explanation:
        """Of one case. `comparable` are passages by other writers, if the user has any."""
