"""Did the writer of the known texts write the disputed one?"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pan_evaluator.files.errors import InputError, printable
from whowrote.casework import scale
from whowrote.casework.cautions import cautions_of
from whowrote.casework.error_rates import ErrorRates, nearest_trials
from whowrote.casework.exhibits import (
    FOREIGN,
    Exhibit,
    Omission,
    examine,
    explained,
    omission_lines,
    omissions_of,
    unusable,
)
from whowrote.casework.record import Record
from whowrote.casework.texts import Source, Text, checked_source, checked_sources
from whowrote.casework.translation import retold, tr
from whowrote.methods.base import DEFAULT_METHOD
from whowrote.methods.intake import usable
from whowrote.methods.verifier.model import Explanation
from whowrote.methods.verifier.own_genre import VALIDATED
from whowrote.methods.verifier.storage import verifier_model
from whowrote.methods.verifier.verdict import judge
from whowrote.models import Model
from whowrote.problems import NON_ANSWER, VerificationProblem
from whowrote.scoring.probability import sigmoid
from whowrote.scoring.trials import Trials
from whowrote.text.cleaning import own_prose
from whowrote.text.languages import choose_pack, language_list
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import flatten_typography
from whowrote.text.taggers import BUILTIN

_REFERENCES = {
    "shipped": "the shipped background",
    "supplied": "a background with the supplied reference texts",
    "validated": "a background with the validation's writers",
    "bare": "no reference, as none is shipped for this language",
}
_MODEL_UNUSED = "The validation does not cover this case, which is in another language or has its own reference texts."


def reference_name(kind: str) -> str:
    return retold(_REFERENCES[kind])


class UnusableReference(InputError):
    """The comparable texts are at fault. A caller who knows where they came from can say so."""


def language_name(pack: LanguagePack) -> str:
    return f"a language other than {language_list()}" if pack.is_generic else pack.name.title()


@dataclass(frozen=True)
class Workings:
    """What lies behind a likelihood ratio."""

    explanation: Explanation
    trials: Trials  # those nearest to the case


@dataclass(frozen=True)
class Contributions:
    """These add up to the natural logarithm of the likelihood ratio."""

    views: dict[str, float]  # each against its level in a typical case
    circumstances: float  # what no view accounts for: 0, unless a user's model adds it
    caution: float  # all the pulls towards 1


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
    reference: str | None = None  # shipped, supplied, validated or bare
    error_rates: ErrorRates | None = None
    contributions: Contributions | None = None
    cautions: tuple[str, ...] = ()  # why the ratio is nearer 1 than the style alone would make it
    notes: tuple[str, ...] = ()
    set_aside: tuple[Omission, ...] = ()
    weighed_text: str = field(default="", repr=False)  # what counted of the disputed text
    record: Record | None = None  # of the validation, if its model judged the case
    workings: Workings | None = field(default=None, repr=False, compare=False)

    @property
    def language(self) -> str:
        return self.pack.code

    @property
    def basis(self) -> str:
        sizes = tr(
            "{unknown:,} disputed and {known:,} known words in {language}",
            unknown=self.unknown_words,
            known=self.known_words,
            language=retold(language_name(self.pack)),
        )
        if self.reference:
            return tr(
                "Compared: {sizes}, against {reference}.",
                sizes=sizes,
                reference=reference_name(self.reference),
            )
        return f"{sizes}."

    @property
    def statement(self) -> list[str]:
        """The ratio, what it rests on, and the cautions."""
        if (ratio := self.likelihood_ratio) is None:
            return [self.basis]
        figures = tr("Likelihood ratio: {ratio}.", ratio=scale.rounded(ratio))
        return [f"{figures} {scale.meaning(ratio)}", self.basis, *map(retold, self.cautions)]

    @property
    def reliability(self) -> list[str]:
        if self.error_rates:
            return self.error_rates.sentences()
        return [tr("No error rates: this model was not tried on cases in this language.")]

    def as_json(self) -> dict[str, Any]:
        plain = ("verdict", "wording", "reason", "likelihood_ratio", "probability", "language", "reference")
        return {
            **{name: getattr(self, name) for name in (*plain, "known_words", "unknown_words")},
            "error_rates": self.error_rates and asdict(self.error_rates),
            "validation": self.record and asdict(self.record),
            "contributions": self.contributions and asdict(self.contributions),
            "cautions": list(self.cautions),
            "notes": list(self.notes),
            "set_aside": [omission.as_json() for omission in self.set_aside],
        }

    def __str__(self) -> str:
        lines = [printable(tr("Verdict: {wording}", wording=retold(self.wording)))]
        if self.likelihood_ratio is not None:
            heading, *rates = self.reliability
            lines += [*self.statement, heading, *(f"  {line}" for line in rates)]
            lines += [self.record.on_verification] if self.record else []
        return "\n".join([*lines, *omission_lines(self.set_aside)])


def _comparable(
    reference: Sequence[Exhibit], case: Sequence[Source], pack: LanguagePack
) -> tuple[list[str], list[str], list[Omission]]:
    """The reference texts that can stand for other writers of this language, notes on the rest, and all omissions."""
    own = {flatten_typography(own_prose(source.text).text) for source in case} if reference else set()
    texts = [text for exhibit in reference if (text := exhibit.prose.text)]
    others = [text for text in texts if flatten_typography(text) not in own]
    fitting = [text for text in others if choose_pack([text]) is pack]
    left_out = {
        "not one writer's prose": len(reference) - len(texts),
        "the case's own": len(texts) - len(others),
        f"not in the case's language ({language_name(pack)})": len(others) - len(fitting),
    }
    notes = [f"left out {n} of {len(reference)} reference texts as {why}" for why, n in left_out.items() if n]
    reasons = dict.fromkeys(texts, "one of the case's own texts") | dict.fromkeys(others, FOREIGN)
    unused, omissions = set(texts) - set(fitting), []
    for exhibit in reference:
        text = exhibit.prose.text
        omissions += exhibit.left_out(reasons[text]) if text in unused else exhibit.omissions
    return fitting, notes, omissions


def load_model(path: str | Path | None) -> Model | None:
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
    """Judge one case. `reference` holds comparable texts by other writers; `model` is from `validate` or `train`."""
    sides = [checked_sources(known, "known"), [checked_source(unknown, "unknown")]]
    others = [] if reference is None else checked_sources(reference, "reference")
    stored = load_model(model)
    fitted, tagger = verifier_model(stored), (stored and stored.tagger) or BUILTIN
    samples, [disputed] = examine(sides)
    background = [Exhibit(source, own_prose(source.text)) for source in others]
    set_aside, sources = omissions_of([disputed, *samples, *background]), [*sides[0], *sides[1]]
    if reason := unusable([disputed]) or unusable(samples):
        words = (sum(exhibit.prose.words for exhibit in side) for side in (samples, [disputed]))
        return _cannot_tell(reason, choose_pack(source.text for source in sources), *words, set_aside=set_aside)
    problem = VerificationProblem(usable(sample.prose for sample in samples), disputed.prose.text)
    comparable, notes, unused = _comparable(background, sources, choose_pack(problem.texts))
    set_aside = (*omissions_of([disputed, *samples]), *unused)
    if notes and not comparable:
        raise UnusableReference("; ".join(["no usable reference text", *notes]))
    try:
        verdict = judge(problem, fitted, comparable, tagger)
    except InputError as error:
        if not comparable:
            raise
        raise UnusableReference("; ".join([str(error), *notes])) from error
    facts = (verdict.pack, *verdict.words)
    if (found := verdict.explanation) is None:
        reason = explained(str(verdict.refusal), verdict.words, samples, disputed)
        return _cannot_tell(reason, *facts, notes=tuple(notes), set_aside=set_aside)
    ratio, trials = (
        math.exp(found.log_ratio),
        nearest_trials(found.trials, verdict.pack.code, min(verdict.words)),
    )
    record, is_validated = Record.of(stored), found.reference == VALIDATED
    return VerificationFinding(
        scale.direction(ratio),
        scale.wording(ratio),
        float(sigmoid(found.log_ratio)),
        *facts,
        likelihood_ratio=ratio,
        reference=found.reference,
        error_rates=ErrorRates.of(trials, found.log_ratio),
        contributions=Contributions(found.views, found.offset, sum(found.cautions.values())),
        cautions=(*cautions_of(found, sum(verdict.words)), *[_MODEL_UNUSED] * bool(record and not is_validated)),
        record=record if is_validated else None,
        notes=tuple(notes),
        set_aside=set_aside,
        weighed_text=problem.unknown,
        workings=Workings(found, trials),
    )
