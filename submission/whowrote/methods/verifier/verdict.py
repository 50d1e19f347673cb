"""The verdict on one case."""

from collections.abc import Sequence
from dataclasses import dataclass

from whowrote.methods.verifier.lone import Case, Comparison, compare
from whowrote.methods.verifier.model import VerifierModel
from whowrote.methods.verifier.reference import Reference
from whowrote.problems import NON_ANSWER, VerificationProblem
from whowrote.scoring.calibration import FULL_WEIGHT_WORDS
from whowrote.scoring.probability import sigmoid
from whowrote.text.languages import TELLING_CHARACTERS, choose_pack
from whowrote.text.taggers import BUILTIN
from whowrote.text.taggers.choice import with_tagger

_MAX_QUOTED = 0.25  # of the shorter side


@dataclass(frozen=True)
class Verdict:
    case: Case
    refusal: str | None = None  # why it is "cannot tell"; the fields below are then unset
    log_ratio: float = 0.0
    reference_kind: str = ""
    comparison: Comparison | None = None

    @property
    def score(self) -> float:
        return NON_ANSWER if self.refusal else float(sigmoid(self.log_ratio))


def weigh(case: Case, model: VerifierModel, reference: Reference | None = None) -> Verdict:
    """The evidence as it stands, without asking whether the case can be judged."""
    reference = reference or model.reference_for(case)
    comparison = compare(case, reference)
    log_ratio = model.calibrators[reference.kind].log_ratios(comparison.measurements, min(case.words))[0]
    return Verdict(case, None, float(log_ratio), reference.kind, comparison)


def refusal(case: Case) -> str | None:
    for side, words in zip(("known texts have", "disputed text has"), case.words, strict=True):
        if words < FULL_WEIGHT_WORDS:
            return f"too short: the {side} {words} words, and at least {FULL_WEIGHT_WORDS} are needed"
    languages = {choose_pack([text]).name for text in case.texts if len(text) > TELLING_CHARACTERS}
    if len(languages) > 1:
        names = sorted(name.title().replace("Generic", "another language") for name in languages)
        return f"different languages: the texts are in {' and '.join(names)}"
    if case.quoted_share > _MAX_QUOTED:
        return "copied text: the disputed text and the known ones share long passages word for word"
    return None


def judge(
    problem: VerificationProblem, model: VerifierModel, comparable: Sequence[str] = (), tagger: str = BUILTIN
) -> Verdict:
    """`comparable` texts, by other writers, take the place of the shipped reference."""
    pack = with_tagger(choose_pack(problem.texts, problem.language), tagger)
    case = Case.of(problem, pack)
    if reason := refusal(case):
        return Verdict(case, reason)
    return weigh(case, model, Reference.supplied(comparable, pack) if comparable else None)
