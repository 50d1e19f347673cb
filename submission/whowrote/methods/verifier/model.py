"""The default verifier's fitted parts, and how they are stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Bools, Floats
from pan_evaluator.files.errors import InputError
from whowrote.methods.base import DEFAULT_METHOD
from whowrote.methods.verifier.collection import COLLECTION_DESIGN
from whowrote.methods.verifier.lone import LONE_DESIGN, Case
from whowrote.methods.verifier.reference import Reference, shipped_reference
from whowrote.models import Model, shipped_path
from whowrote.scoring.calibration import Calibrator
from whowrote.text.taggers import BUILTIN

Part = TypeVar("Part", Calibrator, "Trials")

LONE_KINDS = ("shipped", "supplied", "bare")  # the kinds of reference
KINDS = ("collection", *LONE_KINDS)
_FEATURES = {"collection": COLLECTION_DESIGN.names, "lone": LONE_DESIGN.names}


@dataclass(frozen=True)
class Trials:
    """How lone cases with a known answer came out, each under a calibrator that was fitted without its genre."""

    log_ratios: Floats
    same_author: Bools
    words: NDArray[np.int64]  # on the shorter side
    languages: NDArray[np.str_]
    view_means: Floats  # the average case's evidence by view, against which a view speaks for or against


@dataclass(frozen=True)
class VerifierModel:
    calibrators: Mapping[str, Calibrator]
    trials: Mapping[str, Trials]
    references: Callable[[str], Reference] = shipped_reference

    def reference_for(self, case: Case) -> Reference:
        pack = case.tokens.pack
        return case.bare_reference() if pack.is_generic else self.references(pack.code)

    def to_model(self, tagger: str = BUILTIN) -> Model:
        parts: list[tuple[str, Any]] = [*self.calibrators.items(), *self.trials.items()]
        arrays = {f"{kind}/{name}": array for kind, part in parts for name, array in vars(part).items()}
        return Model(DEFAULT_METHOD, arrays, _FEATURES, tagger)

    @classmethod
    def from_model(cls, model: Model) -> "VerifierModel":
        model.require_features(_FEATURES)

        def read(part: type[Part], kind: str) -> Part:
            return part(*(model.arrays[f"{kind}/{field.name}"] for field in fields(part)))

        return cls({kind: read(Calibrator, kind) for kind in KINDS}, {kind: read(Trials, kind) for kind in LONE_KINDS})


@cache
def _shipped() -> Model:
    return Model.load(shipped_path("verifier"))


def _check(model: Model) -> None:
    """The shipped model shows what every array must look like. Only the number of trials may differ."""
    for name, expected in _shipped().arrays.items():
        kind, _, part = name.partition("/")
        found, shape = model.arrays.get(name, np.array(None)), expected.shape
        if part in ("log_ratios", "same_author", "words", "languages"):
            shape = (model.arrays.get(f"{kind}/log_ratios", expected).size,)
        fits = found.shape == shape and found.dtype.kind == expected.dtype.kind
        if not fits or (found.dtype.kind == "f" and not np.isfinite(found).all()):
            raise InputError(f"{model.source}: damaged: '{name}' is missing or malformed")


def verifier_model(model: Model | None) -> VerifierModel:
    """The user's model, or else the shipped one."""
    if model:
        _check(model)
    return VerifierModel.from_model(model or _shipped())
