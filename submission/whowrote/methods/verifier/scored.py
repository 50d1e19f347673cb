"""Today's model: the scorer for lone cases, a calibrator for cohorts, and maybe a user's own step on top of both."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.verifier.cases import Cases
from whowrote.methods.verifier.cohorts import cohorts
from whowrote.methods.verifier.model import Explanation, NgramWeights, VerifierModel
from whowrote.methods.verifier.own_genre import VALIDATED, OwnGenre
from whowrote.problems import VerificationProblem
from whowrote.scoring.background import Background, background_name
from whowrote.scoring.calibration import FULL_WEIGHT_WORDS, Calibrator
from whowrote.scoring.combiner import BOUNDS, CAUTIONS, coverage
from whowrote.scoring.comparison import EVIDENCE_SOURCES
from whowrote.scoring.scorer import Scorer, WeighedPairs
from whowrote.scoring.tallies import SPANS, STYLE_VIEWS, Tallies, plain_tokens
from whowrote.scoring.trials import Trials
from whowrote.text.languages.pack import LanguagePack


@dataclass(frozen=True)
class Step:
    """A user's recalibration. It takes a log ratio, which means the same after any refit of the shipped model."""

    slope: float = 1
    offset: float = 0


def weigh_cases(cases: Cases, scorer: Scorer, background: Background) -> WeighedPairs:
    return scorer.weigh(Tallies.of(cases.tokens, background.vocabularies), cases.sides, background)


@dataclass(frozen=True)
class ScoredModel(VerifierModel):
    scorer: Scorer
    calibrator: Calibrator
    trials: Mapping[str, Trials]  # by kind of reference
    lone_step: Step = field(default_factory=Step)
    cohort_step: Step = field(default_factory=Step)
    own_genre: OwnGenre | None = None  # from `validate`. With it, `lone_step` is for its language alone

    def background(self, language: str) -> Background:
        """With the user's writers, if they wrote in this language."""
        shipped = self.scorer.backgrounds(language)
        return self.own_genre.joined_to(shipped) if self.own_genre and self.own_genre.language == language else shipped

    def step(self, language: str) -> Step:
        """For log ratios that were weighed against `background(language)`."""
        return Step() if self.own_genre and self.own_genre.language != language else self.lone_step

    def _weigh(self, cases: Cases) -> WeighedPairs:
        return weigh_cases(cases, self.scorer, self.background(cases.tokens.pack.code))

    def stepped(self, log_ratios: Floats, step: Step) -> Floats:
        return np.clip(step.slope * log_ratios + step.offset, *self.scorer.combiner.widest_bounds)

    def _lone_ratios(self, cases: Cases, weighed: WeighedPairs) -> Floats:
        weight = np.minimum(1, cases.words.min(axis=1) / FULL_WEIGHT_WORDS)
        return self.stepped(weighed.weighing.log_ratios, self.step(cases.tokens.pack.code)) * weight

    def alone(self, cases: Cases) -> Floats:
        return self._lone_ratios(cases, self._weigh(cases))

    def together(self, problems: Sequence[VerificationProblem], pack: LanguagePack, jobs: int) -> Floats:
        cases, weighed, groups = cohorts(problems, pack, self._weigh, jobs)
        found = self._lone_ratios(cases, weighed)
        for cohort in groups:
            among = self.calibrator.stepped(*astuple(self.cohort_step)).log_ratios(
                cohort.measurements, cohort.shorter_sides
            )
            alone = found[cohort.positions]
            # A cohort may clear a guest's writer, but never name one.
            among = np.where(cohort.is_guest, np.minimum(among, np.maximum(alone, 0)), among)
            found[cohort.positions] = alone + cohort.trust * (among - alone)
        return found

    def explain(self, case: Cases, comparable: Sequence[str]) -> Explanation:
        pack = case.tokens.pack
        background, step = self.background(pack.code), self.step(pack.code)
        if comparable:
            # A user's step was fitted without a reference, which would correct for the same genre again.
            passages = Tallies.of(plain_tokens(comparable, pack), background.vocabularies)
            background, step = background.joined("supplied", passages), Step()
        texts = Tallies.of(case.tokens, background.vocabularies)
        weighed = self.scorer.weigh(texts, case.sides, background)
        if comparable and pack.is_generic and coverage(weighed.comparisons.context)[0] < 1 / 2:
            from whowrote.methods.verifier.format1 import explain_by_reference

            return explain_by_reference(case, comparable)
        kind = "supplied" if comparable else VALIDATED if VALIDATED in background.genres else "shipped"
        slopes, stages = weighed.weighing.slopes[0], weighed.weighing.stages[:, 0]
        parts = step.slope * self.scorer.combiner.parts(weighed.comparisons.at(0), slopes, stages[0])
        log_ratio = float(self.stepped(stages[-1], step))
        cautions = dict(zip(CAUTIONS, (step.slope * np.diff(stages)).tolist(), strict=True))
        cautions[BOUNDS] += log_ratio - (step.slope * float(stages[-1]) + step.offset)
        by_ngram = self.scorer.by_ngram(texts.pooled(case.sides), background, step.slope * slopes)
        usual = weighed.mixtures.mean(axis=0) @ background.rates
        return Explanation(
            log_ratio,
            kind,
            case.tokens,
            views={
                name: float(parts[np.equal(EVIDENCE_SOURCES, name)].sum()) for name in dict.fromkeys(EVIDENCE_SOURCES)
            },
            offset=step.offset,
            cautions=cautions,
            ngrams=[
                NgramWeights(view, vocabulary, by_ngram[span][: len(vocabulary)], usual[span][: len(vocabulary)])
                for view, vocabulary, span in zip(STYLE_VIEWS, background.vocabularies, SPANS, strict=False)
            ],
            trials=self.trials[kind],
            shipped_files=["verifier", background_name(pack.code)],
            genres=dict(zip(background.genres, weighed.mixtures.mean(axis=0).tolist(), strict=True)),
        )
