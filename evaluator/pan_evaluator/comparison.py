"""Several runs on one truth: a leaderboard with paired bootstrap tests (Koehn 2004)."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

from pan_evaluator import bootstrap
from pan_evaluator.files.errors import InputError
from pan_evaluator.formats.in_memory import ANSWER_COLUMNS, Source, path_or_table
from pan_evaluator.results import Evaluation
from pan_evaluator.scoring import evaluate_all


@dataclass(frozen=True)
class Difference:
    """How far one run's ranking measure lies above another's. `p` is not corrected for the number of pairs."""

    better: str
    worse: str
    difference: float
    interval: bootstrap.Interval | None
    p: float | None


@dataclass(frozen=True)
class Leaderboard:
    runs: dict[str, Evaluation]
    """By a short name, best first."""
    differences: list[Difference]
    """Of every pair of runs whose scores are defined."""

    @property
    def best(self) -> Evaluation:
        return next(iter(self.runs.values()))

    def rank(self, name: str) -> int:
        """Equal scores share a rank."""
        return 1 + sum(pair.worse == name and pair.difference > 0 for pair in self.differences)

    def as_json(self) -> dict[str, Any]:
        return {
            "runs": [{"name": name, "rank": self.rank(name), **run.as_json()} for name, run in self.runs.items()],
            "differences": [asdict(pair) for pair in self.differences],
        }


def compare(
    truth: Source, runs: Iterable[Source] | Mapping[str, Source], edition: str | None = None, *, intervals: bool = True
) -> Leaderboard:
    """Score and rank runs: a list, or a dict of them by name. Without `intervals` there are no tests either."""
    named = runs if isinstance(runs, Mapping) else {f"run {number}": run for number, run in enumerate(runs, 1)}
    if not named:
        raise InputError("there are no runs to compare")
    sources = [path_or_table(run, name, ANSWER_COLUMNS) for name, run in named.items()]
    paths = [source for source in sources if isinstance(source, Path)]
    names = short_names(paths) if named is not runs and paths == sources else named
    evaluations = zip(names, evaluate_all(truth, sources, edition, intervals=intervals), strict=True)
    ranked = dict(sorted(evaluations, key=lambda pair: -(pair[1].score or 0)))
    differences = []
    for (better, first), (worse, second) in combinations(ranked.items(), 2):
        if first.score is not None and second.score is not None:
            gaps = first.replicates - second.replicates
            gap = first.score - second.score
            differences.append(Difference(better, worse, gap, bootstrap.interval(gaps), bootstrap.p_value(gaps)))
    return Leaderboard(ranked, differences)


def short_names(runs: Sequence[Path]) -> list[str]:
    """Distinct relative paths: each run's path without what all have in common."""
    paths = [Path(os.path.abspath(run)) for run in runs]  # noqa: PTH100 (resolve() would rename a linked run)
    paths = [path.parent if path.stem.lower() == "answers" and path.is_file() else path for path in paths]
    common = os.path.commonpath([path.parent for path in paths])
    names: list[str] = []
    for path in paths:
        name = path.relative_to(common).as_posix()
        while name in names:
            name += "'"
        names.append(name)
    return names
