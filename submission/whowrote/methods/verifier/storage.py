"""The default verifier's model files: the shipped one, and users' own."""

from dataclasses import replace
from functools import cache

import numpy as np

from whowrote.methods.base import DEFAULT_METHOD
from whowrote.methods.verifier.cohorts import COHORT_DESIGN
from whowrote.methods.verifier.model import VerifierModel
from whowrote.methods.verifier.own_genre import VALIDATED, OwnGenre
from whowrote.methods.verifier.scored import ScoredModel, Step
from whowrote.models import Model, shipped_path
from whowrote.models.parts import flattened
from whowrote.scoring.scorer import SCORER_FEATURES, Scorer
from whowrote.scoring.trials import Trials
from whowrote.text.taggers import BUILTIN

_SHIPPED_FEATURES = {**SCORER_FEATURES, "cohort": COHORT_DESIGN.names}
_STEP_FEATURES = dict.fromkeys(("lone step", "cohort step"), ("the shipped model's log ratio", "1"))


def shipped_file(model: ScoredModel) -> Model:
    arrays = model.scorer.arrays() | flattened(model.calibrator, "cohort")
    for kind, trials in model.trials.items():
        arrays |= flattened(trials, kind)
    return Model("shipped verifier", arrays, _SHIPPED_FEATURES, BUILTIN)


@cache
def shipped_model() -> ScoredModel:
    model = Model.load(shipped_path("verifier"))
    model.require_features(_SHIPPED_FEATURES)
    trials = {kind: Trials.stored(model, kind) for kind in ("shipped", "supplied")}
    return ScoredModel(Scorer.from_arrays(model.arrays), COHORT_DESIGN.calibrator(model, "cohort"), trials)


def users_file(lone: Step, cohort: Step, trials: Trials, tagger: str) -> Model:
    """It holds nothing of the shipped model, and so outlives it."""
    steps = {
        name: np.array([step.slope, step.offset], float)
        for name, step in zip(_STEP_FEATURES, (lone, cohort), strict=True)
    }
    return Model(DEFAULT_METHOD, steps | flattened(trials, "shipped"), _STEP_FEATURES, tagger)


def validated_file(genre: OwnGenre, step: Step, trials: Trials) -> Model:
    model = users_file(step, Step(), trials, BUILTIN)
    return replace(model, arrays={**model.arrays, **genre.arrays()})


def on_top_of(base: ScoredModel, model: Model) -> ScoredModel:
    """A user's file of format 2 or later."""
    model.require_features(_STEP_FEATURES)
    lone, cohort = (Step(*model.array(name, "f", (2,)).tolist()) for name in _STEP_FEATURES)
    genre = OwnGenre.stored(model)
    trials = {**base.trials, VALIDATED if genre else "shipped": Trials.stored(model, "shipped")}
    return replace(base, trials=trials, lone_step=lone, cohort_step=cohort, own_genre=genre)


def verifier_model(model: Model | None) -> VerifierModel:
    """The user's model, or else the shipped one."""
    if model is None:
        return shipped_model()
    if "lone" in model.features:
        from whowrote.methods.verifier.format1 import Format1Model

        return Format1Model(model)
    return on_top_of(shipped_model(), model)
