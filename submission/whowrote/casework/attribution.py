"""Which candidate, if any, wrote the disputed text?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from pan_evaluator.files.errors import InputError, printable
from whowrote.casework.exhibits import Exhibit, Omission, examine, explained, omission_lines, omissions_of, unusable
from whowrote.casework.record import Record
from whowrote.casework.scale import CANNOT_TELL
from whowrote.casework.texts import Text, checked_source, checked_sources
from whowrote.casework.translation import retold
from whowrote.casework.verification import load_model
from whowrote.methods import attribution_method
from whowrote.methods.base import DEFAULT_METHOD, Options
from whowrote.methods.intake import usable
from whowrote.methods.verifier.storage import verifier_model
from whowrote.methods.verifier.verdict import judge
from whowrote.problems import AttributionProblem, VerificationProblem
from whowrote.text.languages import choose_pack
from whowrote.text.normalise import flatten_typography
from whowrote.text.taggers import BUILTIN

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
    set_aside: tuple[Omission, ...] = ()
    weighed_text: str = field(default="", repr=False)  # what counted of the disputed text
    options: Options = field(default_factory=Options, repr=False, compare=False)  # that the attributor was given
    record: Record | None = None  # of the model's validation, if that was in this language

    @property
    def wording(self) -> str:
        if self.reason:
            return f"{CANNOT_TELL} ({self.reason})"
        return f"most likely by {NOBODY if self.author is None else self.author}"

    @property
    def ranking(self) -> list[tuple[str, str]]:
        return [
            (retold(NOBODY) if name is None else name, percent(chance)) for name, chance in self.probabilities.items()
        ]

    @property
    def reliability(self) -> list[str]:
        if not self.record:
            return []
        return [self.record.on_verification, *[self.record.on_attribution] * (len(self.problem.candidates) > 1)]

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "author": self.author,
            "reason": self.reason,
            "probabilities": {name: chance for name, chance in self.probabilities.items() if name is not None},
            "none_of_the_candidates": self.probabilities.get(None),
            "validation": self.record and asdict(self.record),
            "set_aside": [omission.as_json() for omission in self.set_aside],
        }

    def __str__(self) -> str:
        lines = [retold(self.wording), *(f"  {chance:>4}  {name}" for name, chance in self.ranking), *self.reliability]
        return "\n".join([*map(printable, lines), *omission_lines(self.set_aside)])


def _refusal(disputed: Exhibit, candidates: Mapping[str, Sequence[Exhibit]]) -> str | None:
    """A candidate who cannot be compared with the text can be neither chosen nor ruled out."""
    if reason := unusable([disputed]):
        return reason
    reasons, causes = {}, set()
    for name, known in candidates.items():
        if not (reason := (cause := unusable(known))):
            verdict = judge(VerificationProblem(usable(exhibit.prose for exhibit in known), disputed.prose.text), None)
            reason = (cause := verdict.refusal) and explained(cause, verdict.words, known, disputed)
        reasons[name] = reason
        causes.add(cause)
    if len(causes) == 1:
        return next(iter(reasons.values()))
    return "; ".join(f"against {name}, {reason}" for name, reason in reasons.items() if reason)


def attribute(
    unknown: Text,
    candidates: Mapping[str, Text | Iterable[Text]],
    *,
    open_set: bool = True,
    model: str | Path | None = None,
) -> AttributionFinding:
    """Judge one text. `open_set` says whether it may be by none of the candidates; `model` is as for `verify`."""
    if not candidates:
        raise InputError("there are no candidates")
    if stored := load_model(model):
        verifier_model(stored)  # a damaged file is refused whatever the method reads of it
    options = Options(stored, tagger=(stored and stored.tagger) or BUILTIN)
    last_side = [checked_source(unknown, "unknown")]
    sides = [checked_sources(texts, f"candidates[{name!r}]") for name, texts in candidates.items()]
    *samples, [disputed] = examine([*sides, last_side])
    known = dict(zip(candidates, samples, strict=True))
    account = (omissions_of([disputed, *chain(*samples)]), disputed.prose.text)
    flat = {name: tuple(map(flatten_typography, usable(each.prose for each in own))) for name, own in known.items()}
    problem = AttributionProblem(flat, (flatten_typography(disputed.prose.text),), open_set)
    if reason := _refusal(disputed, known):
        return AttributionFinding(CANNOT_TELL, None, {}, reason, problem, *account)
    [answer] = attribution_method(DEFAULT_METHOD)(options).attribute_prose(problem)
    ranked = dict(sorted(answer.probabilities.items(), key=lambda entry: -entry[1]))
    verdict = NOBODY if answer.author is None else ATTRIBUTED
    record = Record.of(stored)
    if record and record.language != choose_pack(problem.unknown).code:
        record = None
    return AttributionFinding(verdict, answer.author, ranked, None, problem, *account, options, record)
