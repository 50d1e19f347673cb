"""What a verification layout gives the rest of the program."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from whowrote.problems import NON_ANSWER, VerificationProblems


@dataclass(frozen=True)
class VerificationRules:
    """How one edition wants its answers."""

    answers_name: str
    format_answer: Callable[[str, float], str]
    abstain_within: float  # the distance from 0.5 inside which a non-answer earns more by the edition's measure
    independent: bool = False  # whether each problem must be solved without the others


@dataclass(frozen=True)
class VerificationCorpus:
    ids: list[str]  # of `problems`, in their order
    problems: VerificationProblems
    unanswerable: list[str]
    rules: VerificationRules

    def answers_text(self, scores: Mapping[str, float]) -> str:
        return "".join(self.rules.format_answer(name, _rounded(scores[name])) + "\n" for name in sorted(scores))


def _rounded(score: float) -> float:
    """To six places, without turning an answer into a non-answer."""
    rounded = round(score, 6)
    if rounded == NON_ANSWER and score != NON_ANSWER:
        return 0.500001 if score > NON_ANSWER else 0.499999
    return rounded
