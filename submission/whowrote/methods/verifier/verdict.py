"""The verdict on cases that are judged alone."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Floats
from pan_evaluator.files.errors import InputError
from whowrote.methods.base import GENERIC_NOTICE, Options
from whowrote.methods.verifier.cases import Cases, language_of
from whowrote.methods.verifier.model import Explanation, VerifierModel
from whowrote.problems import VerificationProblem
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import cut, flatten_typography
from whowrote.text.taggers import BUILTIN
from whowrote.text.taggers.choice import with_tagger

_MIN_PASSAGES, _MAX_PASSAGES = 8, 120
_PASSAGE_CHARACTERS = 6000


@dataclass(frozen=True)
class Verdict:
    pack: LanguagePack
    words: tuple[int, int]  # on the known and on the unknown side
    refusal: str | None  # why it is "cannot tell"
    explanation: Explanation | None = None  # unless it is


def _passages(comparable: Iterable[str]) -> list[str]:
    """Long texts count as several passages, and all get their turn."""
    passages = [
        (number, passage)
        for text in sorted({flatten_typography(text) for text in comparable})
        for number, passage in enumerate(cut(text, min(_MAX_PASSAGES, len(text) // _PASSAGE_CHARACTERS) or 1))
    ]
    if 0 < len(passages) < _MIN_PASSAGES:
        raise InputError(
            f"a reference needs at least {_MIN_PASSAGES} texts, or {_MIN_PASSAGES * _PASSAGE_CHARACTERS:,} characters"
        )
    passages.sort(key=lambda entry: (entry[0], zlib.crc32(entry[1].encode())))
    return [passage for _, passage in passages[:_MAX_PASSAGES]]


def judge(
    problem: VerificationProblem, model: VerifierModel | None, comparable: Sequence[str] = (), tagger: str = BUILTIN
) -> Verdict:
    """`comparable` texts are by other writers. Without a model, it only asks whether the case can be judged."""
    pack, mixed = language_of(problem)
    case = Cases.of([problem], with_tagger(pack, tagger))
    known, unknown = case.words[0].tolist()
    if (refusal := mixed or next(case.refusals())) or not model:
        return Verdict(pack, (known, unknown), refusal)
    return Verdict(pack, (known, unknown), None, model.explain(case, _passages(comparable)))


def log_ratios_alone(problems: Sequence[VerificationProblem], model: VerifierModel, options: Options) -> Floats:
    """What `judge` finds for each, or 0 where it refuses."""
    by_pack, found = defaultdict(list), np.zeros(len(problems))
    for position, (pack, mixed) in enumerate(map(language_of, problems)):
        if not mixed:
            by_pack[pack].append(position)
    for pack, positions in by_pack.items():
        if pack.is_generic:
            options.say(GENERIC_NOTICE)
        cases = Cases.of([problems[at] for at in positions], with_tagger(pack, options.tagger))
        found[positions] = np.where(list(map(bool, cases.refusals())), 0, model.alone(cases))
    return found
