"""Did the writer of the known texts write the disputed one?"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pan_evaluator.arrays import Floats
from pan_evaluator.files.errors import InputError, printable
from whowrote.casework import scale
from whowrote.casework.error_rates import ErrorRates, nearest_trials
from whowrote.casework.exhibits import Exhibit, Omission, examine, explained, omission_lines, omissions_of, unusable
from whowrote.casework.texts import Source, Text, checked_source, checked_sources
from whowrote.methods.base import DEFAULT_METHOD
from whowrote.methods.intake import usable
from whowrote.methods.verifier.lone import Comparison
from whowrote.methods.verifier.model import Trials, VerifierModel, verifier_model
from whowrote.methods.verifier.reference import LONE_VIEWS, Reference
from whowrote.methods.verifier.verdict import Verdict, judge
from whowrote.models import Model
from whowrote.problems import NON_ANSWER, VerificationProblem
from whowrote.text.cleaning import own_prose
from whowrote.text.languages import choose_pack, language_list
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import flatten_typography
from whowrote.text.taggers import BUILTIN

_REFERENCES = {
    "shipped": "the shipped reference",
    "supplied": "the supplied reference texts",
    "bare": "no reference, as none is shipped for this language",
}


class UnusableReference(InputError):
    """The comparable texts are at fault. A caller who knows where they came from can say so."""


def language_name(pack: LanguagePack) -> str:
    return f"a language other than {language_list()}" if pack.is_generic else pack.name.title()


@dataclass(frozen=True)
class Workings:
    """What lies behind a likelihood ratio."""

    verdict: Verdict
    comparison: Comparison
    model: VerifierModel
    comparable: Sequence[str]

    @property
    def trials(self) -> Trials:
        case = self.verdict.case
        return nearest_trials(self.model.trials[self.verdict.reference_kind], case.tokens.pack.code, min(case.words))

    @property
    def weights(self) -> Floats:
        """What a unit of each measure adds to the log ratio."""
        return self.model.calibrators[self.verdict.reference_kind].evidence_weights(self.comparison.measurements)[0]

    def reference(self) -> Reference:
        case = self.verdict.case
        if self.comparable:
            return Reference.supplied(self.comparable, case.tokens.pack)
        return self.model.reference_for(case)

    def contributions(self) -> "Contributions":
        calibrator, neutral = self.model.calibrators[self.verdict.reference_kind], self.trials.view_means
        measurements = self.comparison.measurements
        by_view = self.weights @ (self.comparison.by_view - neutral)
        return Contributions(
            views={own.view.name: float(part) for own, part in zip(LONE_VIEWS, by_view, strict=True)},
            circumstances=float(calibrator.unbounded(replace(measurements, evidence=neutral.sum(axis=1)[None]))[0]),
            caution=self.verdict.log_ratio - float(calibrator.unbounded(measurements)[0]),
        )


@dataclass(frozen=True)
class Contributions:
    """These add up to the natural logarithm of the likelihood ratio."""

    views: dict[str, float]  # each against its level in the average case
    circumstances: float  # what the average evidence would give with texts of this length and number
    caution: float  # the pull towards 1 that keeps ratios within what training can vouch for


@dataclass(frozen=True)
class VerificationFinding:
    """If the verdict is "cannot tell", there is a reason and no ratio."""

    verdict: str
    wording: str
    probability: float  # of one author, at even prior odds
    pack: LanguagePack = field(repr=False)
    known_words: int
    unknown_words: int
    reason: str | None = None
    likelihood_ratio: float | None = None
    reference: str | None = None  # shipped, supplied or bare
    error_rates: ErrorRates | None = None
    contributions: Contributions | None = None
    notes: tuple[str, ...] = ()
    set_aside: tuple[Omission, ...] = ()
    weighed_text: str = field(default="", repr=False)  # what counted of the disputed text
    workings: Workings | None = field(default=None, repr=False, compare=False)

    @property
    def language(self) -> str:
        return self.pack.code

    @property
    def basis(self) -> str:
        sizes = f"{self.unknown_words:,} disputed and {self.known_words:,} known words in {language_name(self.pack)}"
        return f"{sizes}, against {_REFERENCES[self.reference]}." if self.reference else f"{sizes}."

    @property
    def reliability(self) -> list[str]:
        if self.error_rates:
            return self.error_rates.sentences()
        return ["No error rates: this model was not tried on cases in this language."]

    def as_json(self) -> dict[str, Any]:
        plain = ("verdict", "wording", "reason", "likelihood_ratio", "probability", "language", "reference")
        return {
            **{name: getattr(self, name) for name in (*plain, "known_words", "unknown_words")},
            "error_rates": self.error_rates and asdict(self.error_rates),
            "contributions": self.contributions and asdict(self.contributions),
            "notes": list(self.notes),
            "set_aside": [omission.as_json() for omission in self.set_aside],
        }

    def __str__(self) -> str:
        if self.likelihood_ratio is None:
            return "\n".join([printable(f"Verdict: {self.wording}"), *omission_lines(self.set_aside)])
        heading, *rates = self.reliability
        ratio = f"Likelihood ratio: {scale.rounded(self.likelihood_ratio)}. {scale.meaning(self.likelihood_ratio)}"
        lines = [f"Verdict: {self.wording}", ratio, f"Compared: {self.basis}", heading]
        return "\n".join([*lines, *(f"  {line}" for line in rates), *omission_lines(self.set_aside)])


def _comparable(
    reference: Sequence[Exhibit], case: Sequence[Source], pack: LanguagePack
) -> tuple[list[str], list[str]]:
    """The reference texts that can stand for other writers of this language, and notes on the rest."""
    own = {flatten_typography(own_prose(source.text).text) for source in case} if reference else set()
    texts = [text for exhibit in reference if (text := exhibit.prose.text)]
    others = [text for text in texts if flatten_typography(text) not in own]
    fitting = [text for text in others if choose_pack([text]) is pack]
    left_out = {
        "not one writer's prose": len(reference) - len(texts),
        "the case's own": len(texts) - len(others),
        f"not in the case's language ({language_name(pack)})": len(others) - len(fitting),
    }
    return fitting, [f"left out {n} of {len(reference)} reference texts as {why}" for why, n in left_out.items() if n]


def _load_model(path: str | Path | None) -> Model | None:
    model = Model.load(Path(path)) if path else None
    if model and model.method != DEFAULT_METHOD:
        raise InputError(f"{path}: a model for --method {model.method}; a single case needs one for the default method")
    return model


def _cannot_tell(reason: str, *facts: Any, **account: Any) -> VerificationFinding:
    finding = VerificationFinding(scale.CANNOT_TELL, f"{scale.CANNOT_TELL} ({reason})", NON_ANSWER, *facts, **account)
    return replace(finding, reason=reason)


def verify(
    unknown: Text,
    known: Text | Iterable[Text],
    *,
    reference: Iterable[Text] | None = None,
    model: str | Path | None = None,
) -> VerificationFinding:
    """Judge one case. `reference` holds comparable texts by other writers; `model` is a file from `whowrote train`."""
    sides = [checked_sources(known, "known"), [checked_source(unknown, "unknown")]]
    others = [] if reference is None else checked_sources(reference, "reference")
    stored = _load_model(model)
    fitted, tagger = verifier_model(stored), (stored and stored.tagger) or BUILTIN
    samples, [disputed] = examine(sides)
    background = [Exhibit(source, own_prose(source.text)) for source in others]
    set_aside, sources = omissions_of([disputed, *samples, *background]), [*sides[0], *sides[1]]
    if reason := unusable([disputed]) or unusable(samples):
        words = (sum(exhibit.prose.words for exhibit in side) for side in (samples, [disputed]))
        return _cannot_tell(reason, choose_pack(source.text for source in sources), *words, set_aside=set_aside)
    problem = VerificationProblem(usable(sample.prose for sample in samples), disputed.prose.text)
    comparable, notes = _comparable(background, sources, choose_pack(problem.texts))
    if notes and not comparable:
        raise UnusableReference("; ".join(["no usable reference text", *notes]))
    try:
        verdict = judge(problem, fitted, comparable, tagger)
    except InputError as error:
        if not comparable:
            raise
        raise UnusableReference("; ".join([str(error), *notes])) from error
    facts = (verdict.case.tokens.pack, *verdict.case.words)
    if verdict.comparison is None:
        reason = explained(str(verdict.refusal), verdict.case, samples, disputed)
        return _cannot_tell(reason, *facts, notes=tuple(notes), set_aside=set_aside)
    ratio, workings = math.exp(verdict.log_ratio), Workings(verdict, verdict.comparison, fitted, comparable)
    return VerificationFinding(
        scale.direction(ratio),
        scale.wording(ratio),
        verdict.score,
        *facts,
        likelihood_ratio=ratio,
        reference=verdict.reference_kind,
        error_rates=ErrorRates.of(workings.trials, verdict.log_ratio),
        contributions=workings.contributions(),
        notes=tuple(notes),
        set_aside=set_aside,
        weighed_text=problem.unknown,
        workings=workings,
    )
