"""What `validate` measured, as its model file keeps it."""

import math
from dataclasses import asdict, dataclass, fields
from typing import Any

from pan_evaluator.files.errors import InputError
from whowrote.casework.translation import tr
from whowrote.models import Model


@dataclass(frozen=True)
class Record:
    language: str
    writers: int
    cases: int
    cllr: float
    right: float
    inconclusive: float
    misleading: float
    attributed_texts: int
    attribution_candidates: int
    attribution_accuracy: float

    def as_settings(self) -> dict[str, Any]:
        return {"validation": asdict(self)}

    @classmethod
    def of(cls, model: Model | None) -> "Record | None":
        if model is None or "validation" not in model.settings:
            return None
        try:
            values = [model.settings["validation"][own.name] for own in fields(cls)]
            if all(map(math.isfinite, values[1:])):
                return cls(*values)
        except (KeyError, TypeError):
            pass
        raise InputError(f"{model.source}: damaged: its validation figures are missing or malformed")

    @property
    def on_verification(self) -> str:
        return tr(
            "Validated on {cases:,} cases from {writers:,} writers: {right:.0%} right, {inconclusive:.0%} "
            "inconclusive and {misleading:.0%} misleading verdicts, with Cllr {cllr:.2f}.",
            **asdict(self),
        )

    @property
    def on_attribution(self) -> str:
        return tr(
            "Leave-one-out attribution named the right writer for {attribution_accuracy:.0%} of {attributed_texts:,} "
            "texts, among {attribution_candidates} candidates who included the writer.",
            **asdict(self),
        )
