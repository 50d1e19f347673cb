"""Which candidate, if any, wrote each disputed text?"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np

from pan_evaluator.arrays import Floats
from pan_evaluator.files.errors import InputError
from whowrote.casework import scale
from whowrote.casework.attribution.error_rates import LineUpRates
from whowrote.casework.attribution.finding import ATTRIBUTED, NOBODY, SEVERAL, AttributionFinding, WritersStretch
from whowrote.casework.exhibits import Exhibit, examine, explained, omissions_of, unusable
from whowrote.casework.record import Record
from whowrote.casework.texts import Source, Text, checked_source, checked_sources
from whowrote.casework.verification import load_model
from whowrote.features.copies import runs_of, shared_runs
from whowrote.methods.attributor import verdicts
from whowrote.methods.attributor.line_up import LineUp
from whowrote.methods.attributor.model import ONLY_VERIFIES, attributor_model, has_background
from whowrote.methods.attributor.stretches import stretches
from whowrote.methods.intake import usable
from whowrote.methods.verifier.cases import Cases, language_of, refusal
from whowrote.methods.verifier.storage import verifier_model
from whowrote.problems import AttributionProblem, VerificationProblem
from whowrote.progress import tracked
from whowrote.scoring.tallies import plain_tokens
from whowrote.text.cleaning import own_prose
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.taggers import BUILTIN
from whowrote.text.taggers.choice import with_tagger

__all__ = ["AttributionFinding", "Examination", "attribute"]

_OPENING_WORDS = 10
_WORDINGS = {verdicts.NOBODY: NOBODY, verdicts.UNDECIDED: scale.INCONCLUSIVE}


def _one_reason(reasons: Mapping[str, str | None], causes: Iterable[str | None]) -> str | None:
    """A candidate who cannot be compared with the text can be neither chosen nor ruled out."""
    if len(set(causes)) == 1:
        return next(iter(reasons.values()))
    return "; ".join(f"against {name}, {reason}" for name, reason in reasons.items() if reason)


def _prose(sides: Iterable[Iterable[Exhibit]]) -> list[str]:
    return [exhibit.prose.text for side in sides for exhibit in side]


class Examination:
    """One line-up, for any number of disputed texts. They share the work on the candidates, and nothing else."""

    def __init__(
        self,
        candidates: Mapping[str, Text | Iterable[Text]],
        *,
        open_set: bool = True,
        model: str | Path | None = None,
        say: Callable[[str], None] = lambda _: None,
    ) -> None:
        if not candidates:
            raise InputError("there are no candidates")
        if len(candidates) == 1 and not open_set:
            raise InputError("a closed set needs at least two candidates, or there is nothing to decide")
        stored = load_model(model)
        if stored and len(candidates) > 1 and not has_background(stored):
            raise InputError(f"{model}: {ONLY_VERIFIES}")
        self.verifier, self._attributor, self._record = (
            verifier_model(stored),
            attributor_model(stored),
            Record.of(stored),
        )
        self.tagger, self._open_set, self._say = (stored and stored.tagger) or BUILTIN, open_set, say
        self._sides = {name: checked_sources(texts, f"candidates[{name!r}]") for name, texts in candidates.items()}
        self._clean, self._line_up = cache(own_prose), lru_cache(2)(self._analysed)

    def _analysed(self, known: tuple[tuple[str, ...], ...], pack: LanguagePack) -> LineUp:
        verifier, progress = self._attributor.verifier, tracked(known, len(known), "candidates", self._say)
        return LineUp(progress, len(known), pack, verifier.scorer, verifier.background(pack.code))

    def _admitted(self, disputed: Sequence[Source]) -> Iterator[list[list[Exhibit]]]:
        """Each text's case after the door. Texts that share nothing with any other pass it together."""
        sides, sources = list(self._sides.values()), list(chain(*self._sides.values()))
        for source in tracked(sources, len(sources), "known texts", self._say):
            self._clean(source.text)
        by_themselves = _prose(examine([*sides, []], self._clean)[:-1]) if len(disputed) > 1 else []

        def admitted(group: Sequence[Source]) -> Iterator[list[list[Exhibit]]]:
            *known, exhibits = examine([*sides, group], self._clean)
            is_untouched = all(own.prose is self._clean(own.source.text) for own in exhibits)
            if len(group) < 2 or (is_untouched and _prose(known) == by_themselves):
                yield from ([*known, [own]] for own in exhibits)
            else:
                yield from chain(admitted(group[: len(group) // 2]), admitted(group[len(group) // 2 :]))

        yield from admitted(disputed)

    def _judge(self, known: Mapping[str, Sequence[Exhibit]], disputed: Exhibit) -> AttributionFinding:
        text, prose = disputed.prose.text, {name: usable(each.prose for each in own) for name, own in known.items()}
        problem = AttributionProblem(prose, (text,), self._open_set)
        finding = AttributionFinding(scale.CANNOT_TELL, problem, omissions_of([disputed, *chain(*known.values())]))
        faults = {name: unusable(own) for name, own in known.items()}
        if reason := unusable([disputed]) or _one_reason(faults, faults.values()):
            return replace(finding, reason=reason)
        # In the order of their texts, so that the names decide nothing.
        names = sorted(prose, key=lambda name: sorted(prose[name]))
        packs, mixed = zip(*(language_of(VerificationProblem(prose[name], text)) for name in names), strict=True)
        pack = with_tagger(max(packs, key=packs.count), self.tagger)
        line_up, tokens = self._line_up(tuple(prose[name] for name in names), pack), plain_tokens([text], pack)
        [words], [runs] = tokens.word_counts().tolist(), runs_of(tokens, [[0]])
        causes = [
            why or refusal((count, words), shared_runs(own, runs))
            for why, count, own in zip(mixed, line_up.words, line_up.runs, strict=True)
        ]
        if any(causes):
            reasons = {
                name: cause and explained(cause, (count, words), known[name], disputed)
                for name, cause, count in zip(names, causes, line_up.words, strict=True)
            }
            return replace(finding, reason=_one_reason(reasons, causes))
        if len(names) == 1:  # the very ratio of `verify`, under a model of any format
            log_ratios, rates = self.verifier.alone(Cases.of([VerificationProblem(prose[names[0]], text)], pack)), None
        else:
            log_ratios = self._attributor.log_ratios(line_up, line_up.tally(tokens))[0]
            rates = LineUpRates.of(self._attributor.trials, pack.code, len(names), words, open_set=self._open_set)
        record = self._record if self._record and self._record.language == pack.code else None
        return self._concluded(replace(finding, error_rates=rates, record=record), names, log_ratios, line_up)

    def _concluded(
        self, finding: AttributionFinding, names: Sequence[str], log_ratios: Floats, line_up: LineUp
    ) -> AttributionFinding:
        chances, words = verdicts.probabilities(log_ratios, open_set=self._open_set), finding.weighed_text.split()
        verdict, writers = int(verdicts.verdicts(chances)), [*names, None]
        found = tuple(
            WritersStretch(
                writers[own.writer],
                own.start,
                own.end,
                math.exp(own.log_ratio),
                " ".join(words[own.start :][:_OPENING_WORDS]),
            )
            for own in stretches(words, line_up, self._attributor, open_set=self._open_set)
        )
        order = np.argsort(-chances[: len(names) + self._open_set], kind="stable").tolist()
        return replace(
            finding,
            verdict=SEVERAL if found else _WORDINGS.get(verdict, ATTRIBUTED),
            author=names[verdict] if verdict >= 0 and not found else None,
            probabilities={writers[at]: float(chances[at]) for at in order},
            likelihood_ratios={names[at]: float(np.exp(log_ratios[at])) for at in order if at < len(names)},
            stretches=found,
        )

    def findings(self, unknown: Sequence[Text]) -> Iterator[AttributionFinding]:
        for *known, [disputed] in self._admitted([checked_source(text, "unknown") for text in unknown]):
            yield self._judge(dict(zip(self._sides, known, strict=True)), disputed)


def attribute(
    unknown: Text,
    candidates: Mapping[str, Text | Iterable[Text]],
    *,
    open_set: bool = True,
    model: str | Path | None = None,
) -> AttributionFinding:
    """Judge one text. `open_set` says whether it may be by none of the candidates; `model` is as for `verify`."""
    return next(Examination(candidates, open_set=open_set, model=model).findings([unknown]))
