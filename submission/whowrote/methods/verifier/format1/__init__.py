"""Model files of format 1, from release 0.1.0.

Their weights mean something only on that release's features and references. So those are kept here, frozen, and a file
gives the scores that it always gave. The scorer that they make up takes its vocabulary from the
reference, so it also serves a language that the background does not know, if the user has reference texts in it.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.features.named import FeatureList
from whowrote.methods.verifier.cases import Cases
from whowrote.methods.verifier.collection import CIRCUMSTANCE_FEATURES, S_NORM_FEATURES, Collection
from whowrote.methods.verifier.format1.lone import LONE_DESIGN, Excerpts, compare
from whowrote.methods.verifier.format1.reference import LONE_VIEWS, Reference, shipped_reference
from whowrote.methods.verifier.model import Explanation, NgramWeights, VerifierModel
from whowrote.models import Model, shipped_path
from whowrote.problems import VerificationProblem
from whowrote.scoring.calibration import Design
from whowrote.scoring.combiner import BOUNDS
from whowrote.scoring.similarity import SIMILARITY_VIEWS
from whowrote.scoring.trials import Trials
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import excerpt
from whowrote.text.tokens import Tokens

_SHIPPED = "format1/verifier"
_MAX_CHARACTERS = 200_000  # of one text in a cohort
_KINDS = ("shipped", "supplied", "bare")  # of reference
_LANGUAGES = ("en", "es", "el")  # that have a shipped one
_COLLECTION_DESIGN = Design(S_NORM_FEATURES, FeatureList(), CIRCUMSTANCE_FEATURES)
# The larger the input, the more it counts as its own cohort, and the less each problem's verdict as a lone case.
_INPUT_SIZES = (2, 5, 10, 25, 50)
_COHORT_WEIGHTS = (0, 0.5, 0.7, 0.8, 1)
_LONE_WEIGHTS = (1, 0.8, 0.7, 0.4, 0)


class Format1Model(VerifierModel):
    def __init__(self, model: Model) -> None:
        model.require_features({"collection": _COLLECTION_DESIGN.names, "lone": LONE_DESIGN.names})
        self._collection = _COLLECTION_DESIGN.calibrator(model, "collection")
        self._lone = {kind: LONE_DESIGN.calibrator(model, kind) for kind in _KINDS}
        self._trials = {kind: Trials.stored(model, kind) for kind in _KINDS}
        # The average case's evidence by view, against which a view speaks for or against.
        shape = len(LONE_DESIGN.evidence), len(LONE_VIEWS)
        self._view_means = {kind: model.array(f"{kind}/view_means", "f", shape) for kind in _KINDS}

    def _reference(self, case: Excerpts, comparable: Sequence[str] = ()) -> Reference:
        pack = case.tokens.pack
        if comparable:
            return Reference.of(comparable, pack, "supplied")
        return shipped_reference(pack.code) if pack.code in _LANGUAGES else case.bare_reference()

    def alone(self, cases: Cases) -> Floats:
        found = []
        for problem, words in zip(cases.problems, cases.words.min(axis=1), strict=True):
            case = Excerpts.of(problem, cases.tokens.pack)
            reference = self._reference(case)
            found.append(self._lone[reference.kind].log_ratios(compare(case, reference).measurements, words)[0])
        return np.array(found)

    def together(self, problems: Sequence[VerificationProblem], pack: LanguagePack, jobs: int) -> Floats:
        collection = Collection.of(
            problems, lambda texts: Tokens([excerpt(own, _MAX_CHARACTERS) for own in texts], pack)
        )
        found = np.zeros(len(problems))
        if weight := np.interp(collection.size, _INPUT_SIZES, _COHORT_WEIGHTS):
            measurements = _COLLECTION_DESIGN.measurements(collection.values(SIMILARITY_VIEWS, jobs), len(problems))
            found += weight * self._collection.log_ratios(measurements, collection.shorter_sides)
        if weight := np.interp(collection.size, _INPUT_SIZES, _LONE_WEIGHTS):
            found += weight * self.alone(Cases.of(problems, pack))
        return found

    def explain(self, case: Cases, comparable: Sequence[str]) -> Explanation:
        excerpts = Excerpts.of(case.problems[0], case.tokens.pack)
        reference = self._reference(excerpts, comparable)
        calibrator, neutral, found = (
            self._lone[reference.kind],
            self._view_means[reference.kind],
            compare(excerpts, reference),
        )
        weights = calibrator.evidence_weights(found.measurements)[0]
        log_ratio = float(calibrator.log_ratios(found.measurements, case.words.min())[0])
        by_view = (weights @ (found.by_view - neutral)).tolist()
        return Explanation(
            log_ratio,
            reference.kind,
            excerpts.tokens,
            views={own.view.name: part for own, part in zip(LONE_VIEWS, by_view, strict=True)},
            offset=float(calibrator.unbounded(replace(found.measurements, evidence=neutral.sum(axis=1)[None]))[0]),
            cautions={BOUNDS: log_ratio - float(calibrator.unbounded(found.measurements)[0])},
            ngrams=[
                NgramWeights(own.view, table.vocabulary, weights @ by_ngram, space.rates)
                for own, table, space, by_ngram in zip(
                    LONE_VIEWS, reference.tables, reference.spaces, found.by_ngram, strict=True
                )
            ],
            trials=self._trials[reference.kind],
            shipped_files=[f"format1/reference-{case.tokens.pack.code}"] * (reference.kind == "shipped"),
        )


def explain_by_reference(case: Cases, comparable: Sequence[str]) -> Explanation:
    """By release 0.1.0's own model."""
    found = Format1Model(Model.load(shipped_path(_SHIPPED))).explain(case, comparable)
    return replace(found, shipped_files=[_SHIPPED])
