"""Which candidate, if any, wrote the disputed text?"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pan_evaluator.files.errors import InputError, printable
from whowrote.casework.scale import CANNOT_TELL
from whowrote.casework.texts import checked_text, checked_texts
from whowrote.methods import attribution_method
from whowrote.methods.base import DEFAULT_METHOD
from whowrote.methods.verifier.lone import Case
from whowrote.methods.verifier.verdict import refusal
from whowrote.problems import AttributionProblem, VerificationProblem
from whowrote.text.languages import choose_pack
from whowrote.text.normalise import flatten_typography

ATTRIBUTED, NOBODY = "attributed", "none of the candidates"


def percent(probability: float) -> str:
    """Never 0% or 100%, which no such estimate can vouch for."""
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


@dataclass(frozen=True)
class AttributionFinding:
    """If the verdict is "cannot tell", there is a reason and no probabilities."""

    verdict: str
    author: str | None
    probabilities: Mapping[str | None, float]  # likeliest first; None stands for none of the candidates
    reason: str | None
    problem: AttributionProblem = field(repr=False)  # as the attributor saw it

    @property
    def wording(self) -> str:
        if self.reason:
            return f"{CANNOT_TELL} ({self.reason})"
        return f"most likely by {NOBODY if self.author is None else self.author}"

    @property
    def ranking(self) -> list[tuple[str, str]]:
        return [(NOBODY if name is None else name, percent(chance)) for name, chance in self.probabilities.items()]

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "author": self.author,
            "reason": self.reason,
            "probabilities": {name: chance for name, chance in self.probabilities.items() if name is not None},
            "none_of_the_candidates": self.probabilities.get(None),
        }

    def __str__(self) -> str:
        lines = [self.wording, *(f"  {chance:>4}  {name}" for name, chance in self.ranking)]
        return "\n".join(map(printable, lines))


def _refusal(unknown: str, candidates: Mapping[str, tuple[str, ...]]) -> str | None:
    """A candidate who cannot be compared with the text can be neither chosen nor ruled out."""
    pack = choose_pack([unknown])
    reasons = {name: refusal(Case.of(VerificationProblem(known, unknown), pack)) for name, known in candidates.items()}
    if len(distinct := set(reasons.values())) == 1:
        return distinct.pop()
    return "; ".join(f"against {name}, {reason}" for name, reason in reasons.items() if reason)


def attribute(
    unknown: str, candidates: Mapping[str, str | Iterable[str]], *, open_set: bool = True
) -> AttributionFinding:
    """Judge one text. `open_set` says whether it may be by none of the candidates."""
    if not candidates:
        raise InputError("there are no candidates")
    unknown = checked_text(unknown, "unknown")
    known = {name: checked_texts(texts, f"candidates[{name!r}]") for name, texts in candidates.items()}
    flat = {name: tuple(map(flatten_typography, texts)) for name, texts in known.items()}
    problem = AttributionProblem(flat, (flatten_typography(unknown),), open_set)
    if reason := _refusal(unknown, known):
        return AttributionFinding(CANNOT_TELL, None, {}, reason, problem)
    [answer] = attribution_method(DEFAULT_METHOD)().attribute(problem)
    ranked = dict(sorted(answer.probabilities.items(), key=lambda entry: -entry[1]))
    return AttributionFinding(NOBODY if answer.author is None else ATTRIBUTED, answer.author, ranked, None, problem)
