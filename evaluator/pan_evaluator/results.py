"""What scoring a run gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pan_evaluator.arrays import Floats
from pan_evaluator.bootstrap import Interval
from pan_evaluator.editions.base import Edition, Official, Values
from pan_evaluator.findings import Finding
from pan_evaluator.sheets import Sheet, VerificationSheet


@dataclass(frozen=True)
class Scores:
    """Unrounded measures over some problems. None stands for undefined."""

    size: int
    measures: dict[str, float | None]
    intervals: dict[str, Interval | None]
    """95% bootstrap intervals; empty if none were asked for."""

    def as_json(self) -> dict[str, Any]:
        return {"n": self.size, "measures": self.measures, "intervals": self.intervals}


@dataclass(frozen=True)
class Evaluation:
    run: Path
    edition: Edition
    assumption: str | None
    """Set if the files fit another edition that would score them differently."""
    signature: str
    overall: Scores
    groups: dict[str, Scores]
    """By language prefix or attribution problem; a single group `all` where there are neither."""
    warnings: list[Finding]
    sheets: Mapping[str, Sheet] = field(repr=False)
    pooled: VerificationSheet | None = field(repr=False)
    """All groups in one sheet; None in attribution and clustering, where problems do not share their classes."""
    replicates: Floats = field(repr=False)
    """The ranking measure in each resample."""
    descriptions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, repr=False)
    """What the official output says of a group besides its scores."""

    @property
    def measures(self) -> dict[str, float | None]:
        return self.overall.measures

    @property
    def score(self) -> float | None:
        """The measure by which the edition ranks runs."""
        return self.measures[self.edition.ranked_by]

    @property
    def official(self) -> Official:
        def rounded(scores: Scores) -> Values:
            return {key: value and self.edition.rounded(value) for key, value in scores.measures.items()}

        groups = {name: {**self.descriptions.get(name, {}), **rounded(part)} for name, part in self.groups.items()}
        return self.edition.official(rounded(self.overall), groups)

    def as_json(self) -> dict[str, Any]:
        return {
            "run": str(self.run),
            "edition": self.edition.name,
            "assumption": self.assumption,
            "signature": self.signature,
            "ranked_by": self.edition.ranked_by,
            "score": self.score,
            **self.overall.as_json(),
            "official": self.official.prototext,
            "groups": {name: scores.as_json() for name, scores in self.groups.items()},
            "warnings": [vars(warning) | {"path": str(warning.path)} for warning in self.warnings],
        }
