"""What `attribute` found for one text."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from pan_evaluator.files.errors import printable
from whowrote.casework import scale
from whowrote.casework.attribution.error_rates import LineUpRates
from whowrote.casework.exhibits import Omission, omission_lines
from whowrote.casework.record import Record
from whowrote.casework.translation import retold, tr
from whowrote.methods.attributor.verdicts import OUTSIDER_PRIOR
from whowrote.problems import AttributionProblem

ATTRIBUTED, NOBODY, SEVERAL = "attributed", "none of the candidates", "several writers"


def percent(probability: float) -> str:
    """Never 0% or 100%, which no such estimate can vouch for."""
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


@dataclass(frozen=True)
class WritersStretch:
    """Words are counted from 0 in what was weighed of the text, and `end` is the first that lies outside."""

    author: str | None
    start: int
    end: int
    likelihood_ratio: float  # the writer's, or else the best candidate's, for all such stretches together
    opening: str

    @property
    def label(self) -> str:
        return tr("no candidate named") if self.author is None else self.author

    def __str__(self) -> str:
        ratio = f"{tr('likelihood ratio')} {scale.rounded(self.likelihood_ratio)}"
        return f"{self.span}: {self.label} ({ratio}), “{self.opening} ...”"

    @property
    def span(self) -> str:
        return tr("words {first:,} to {last:,}", first=self.start + 1, last=self.end)


@dataclass(frozen=True)
class AttributionFinding:
    """If the verdict is "cannot tell", there is a reason, and there are no ratios or probabilities."""

    verdict: str
    problem: AttributionProblem = field(repr=False)  # as it was weighed
    set_aside: tuple[Omission, ...] = ()
    reason: str | None = None
    author: str | None = None
    probabilities: Mapping[str | None, float] = field(default_factory=dict)  # likeliest first; None is an outsider
    likelihood_ratios: Mapping[str, float] = field(default_factory=dict)  # against someone outside the line-up
    stretches: tuple[WritersStretch, ...] = ()
    error_rates: LineUpRates | None = None
    record: Record | None = None  # of the model's validation, if that was in this language

    @property
    def weighed_text(self) -> str:
        return self.problem.unknown[0]

    @property
    def prior(self) -> dict[str, float]:
        outsider = OUTSIDER_PRIOR if self.problem.open_set else 0.0
        return {"each_candidate": (1 - outsider) / len(self.problem.candidates), "none_of_the_candidates": outsider}

    @property
    def wording(self) -> str:
        if self.reason:
            return f"{scale.CANNOT_TELL} ({self.reason})"
        if self.verdict in (ATTRIBUTED, NOBODY):
            return f"most likely by {NOBODY if self.author is None else self.author}"
        return self.verdict

    @property
    def ranking(self) -> list[tuple[str, str, str]]:
        """Each writer's name, probability and ratio, in words."""
        return [
            (retold(NOBODY), percent(chance), "")
            if name is None
            else (name, percent(chance), scale.rounded(self.likelihood_ratios[name]))
            for name, chance in self.probabilities.items()
        ]

    @property
    def assumption(self) -> str:
        if not self.problem.open_set:
            return tr("The probabilities assume that one of the candidates wrote the text, each as likely as the next.")
        return tr(
            "The probabilities assume even odds beforehand that the writer is one of the candidates, "
            "each as likely as the next."
        )

    @property
    def reliability(self) -> list[str]:
        found = self.error_rates.sentences() if self.error_rates else []
        if self.record:
            found += [self.record.on_verification, *[self.record.on_attribution] * (len(self.problem.candidates) > 1)]
        return found

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "author": self.author,
            "reason": self.reason,
            "likelihood_ratios": dict(self.likelihood_ratios),
            "prior": self.prior,
            "probabilities": {name: chance for name, chance in self.probabilities.items() if name is not None},
            "none_of_the_candidates": self.probabilities.get(None),
            "stretches": list(map(asdict, self.stretches)),
            "error_rates": self.error_rates and asdict(self.error_rates),
            "validation": self.record and asdict(self.record),
            "set_aside": [omission.as_json() for omission in self.set_aside],
        }

    def __str__(self) -> str:
        lines = [retold(self.wording), *(f"  {own}" for own in self.stretches)]
        if self.stretches:
            lines.append(tr("Taken as one writer's text:"))
        for name, chance, ratio in self.ranking:
            lines.append(f"  {chance:>4}  {name}" + f" ({tr('likelihood ratio')} {ratio})" * bool(ratio))
        lines += [self.assumption, *self.reliability] * (not self.reason)
        return "\n".join([*map(printable, lines), *omission_lines(self.set_aside)])
