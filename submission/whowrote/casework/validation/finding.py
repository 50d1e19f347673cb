"""A validation's figures, and the model that they are about."""

import math
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from pan_evaluator.arrays import Floats
from pan_evaluator.bootstrap import Interval, interval, resampled_weights
from pan_evaluator.files.errors import InputError
from pan_evaluator.files.writing import prepare_folder
from pan_evaluator.measures.calibration import cllr, cllr_min
from pan_evaluator.measures.ranking import auc
from whowrote.casework.error_rates import Shares
from whowrote.casework.exhibits import Omission, omission_lines
from whowrote.casework.record import Record
from whowrote.casework.translation import figure, tr
from whowrote.casework.validation.lineups import Lineups
from whowrote.casework.validation.samples import Samples
from whowrote.methods.verifier.storage import validated_file
from whowrote.models import Model
from whowrote.scoring.probability import sigmoid
from whowrote.scoring.trials import Trials
from whowrote.training.verifier.validating import Validated

_LENGTHS = (0, 200, 400, 1000, 3000, math.inf)
_FEW_WRITERS = 20


def prepare_model_file(path: Path) -> None:
    """Only an earlier model may be replaced."""
    prepare_folder(path.parent)
    if path.exists():
        try:
            Model.load(path)
        except InputError:
            raise InputError(f"{path}: exists and is not a model; it was left as it is") from None


@dataclass(frozen=True)
class Band:
    """The cases whose shorter side has about the same length."""

    fewest_words: int
    most_words: int
    cases: int
    right: float
    inconclusive: float
    misleading: float


@dataclass(frozen=True)
class Validation:
    """Every figure on verification is from writers whom the model's background and calibration had not met."""

    samples: Samples = field(repr=False)
    fitted: Validated = field(repr=False)
    lineups: Lineups = field(repr=False)

    @property
    def trials(self) -> Trials:
        return self.fitted.trials

    @property
    def scores(self) -> Floats:
        return sigmoid(self.trials.log_ratios)

    @property
    def language(self) -> str:
        return self.samples.pack.code

    @property
    def writers(self) -> int:
        return len(self.samples.texts)

    @property
    def texts(self) -> int:
        return sum(map(len, self.samples.texts.values()))

    @property
    def cases(self) -> int:
        return len(self.scores)

    @property
    def auc(self) -> float:
        return auc(self.trials.same_author, self.scores)

    @property
    def cllr(self) -> float:
        return cllr(self.trials.same_author, self.scores)

    @property
    def cllr_min(self) -> float:
        return cllr_min(self.trials.same_author, self.scores)

    @cached_property
    def cllr_interval(self) -> Interval:
        """Writers are resampled, not cases: one writer's cases stand or fall together."""
        batches = (weights[:, self.fitted.writers] for [weights] in resampled_weights([self.writers]))
        replicates = [cllr.weighted(self.trials.same_author, self.scores, weights) for weights in batches]
        return interval(np.concatenate(replicates)) or (self.cllr, self.cllr)

    @property
    def by_length(self) -> list[Band]:
        words = self.trials.words
        bands = (self.trials.only((low <= words) & (words < high)) for low, high in pairwise(_LENGTHS))
        return [
            Band(int(own.words.min()), int(own.words.max()), len(own.words), *Shares.of(own))
            for own in bands
            if len(own.words)
        ]

    @property
    def attribution_accuracy(self) -> float:
        return self.lineups.accuracy

    @property
    def set_aside(self) -> tuple[Omission, ...]:
        return self.samples.set_aside

    @property
    def record(self) -> Record:
        attributed = (self.lineups.confusion.total(), self.lineups.candidates, self.attribution_accuracy)
        return Record(self.language, self.writers, self.cases, self.cllr, *Shares.of(self.trials), *attributed)

    @property
    def warnings(self) -> list[str]:
        found = []
        if self.writers < _FEW_WRITERS:
            found.append(tr("With fewer than {writers} writers these figures are rough.", writers=_FEW_WRITERS))
        if self.cllr_interval[1] >= 1:
            found.append(tr("The interval of Cllr reaches 1: the method has not been shown to help on these texts."))
        return found

    @property
    def measures(self) -> list[tuple[str, str, str]]:
        """Each with its name, value and meaning."""
        low, high = self.cllr_interval
        meanings = {
            "auc": tr("0.5 is chance; 1 ranks every same-author case above every other"),
            "cllr": tr(
                "95% interval {low:.2f} to {high:.2f}. The cost of the ratios: 0 is perfect, 1 is no help",
                low=low,
                high=high,
            ),
            "cllr_min": tr("What Cllr would be with a perfect calibration"),
        }
        return [(name, figure(f"{getattr(self, name):.3f}"), meaning) for name, meaning in meanings.items()]

    @property
    def length_table(self) -> list[list[str]]:
        """The first row is the header."""
        header = [tr("Words on the shorter side"), tr("cases"), tr("right"), tr("inconclusive"), tr("misleading")]
        rows = (
            [f"{own.fewest_words:,}–{own.most_words:,}", f"{own.cases:,}"]
            + [f"{share:.1%}" for share in (own.right, own.inconclusive, own.misleading)]
            for own in self.by_length
        )
        return [header, *(list(map(figure, row)) for row in rows)]

    @property
    def headline(self) -> str:
        return tr(
            "{cases:,} cases from {texts:,} texts by {writers:,} writers, "
            "each judged by a model fitted without its writers.",
            cases=self.cases,
            texts=self.texts,
            writers=self.writers,
        )

    def save(self, path: str | Path) -> None:
        """Write the model that `model=` and `--model` take."""
        prepare_model_file(Path(path))
        model = validated_file(self.fitted.genre, self.fitted.step, self.trials)
        replace(model, settings=self.record.as_settings()).save(Path(path))

    def as_json(self) -> dict[str, Any]:
        plain = ("language", "writers", "texts", "cases", "auc", "cllr", "cllr_interval", "cllr_min")
        confusion = sorted(self.lineups.confusion.items(), key=str)
        return {
            **{name: getattr(self, name) for name in plain},
            **Shares.of(self.trials)._asdict(),
            "by_length": list(map(asdict, self.by_length)),
            "attribution_accuracy": self.attribution_accuracy,
            "attribution_candidates": self.lineups.candidates,
            "confusion": [{"writer": writer, "named": named, "texts": n} for (writer, named), n in confusion],
            "set_aside": [omission.as_json() for omission in self.set_aside],
        }

    def __str__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.length_table, strict=True)]
        table = ["  ".join(map(str.rjust, row, widths)) for row in self.length_table]
        measures = [f"  {name:<9}{value}  {meaning}" for name, value, meaning in self.measures]
        ending = [self.record.on_attribution, *self.warnings, *omission_lines(self.set_aside)]
        return "\n".join([self.headline, *measures, "", *table, "", *ending])
