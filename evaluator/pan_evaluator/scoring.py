"""From truth and answers to scores."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pan_evaluator import bootstrap
from pan_evaluator.arrays import Floats
from pan_evaluator.editions import EDITIONS
from pan_evaluator.editions.base import Edition, Samples
from pan_evaluator.files.errors import InputError
from pan_evaluator.findings import Findings
from pan_evaluator.formats import format_of
from pan_evaluator.formats.base import Format, Truth
from pan_evaluator.formats.in_memory import (
    ANSWER_COLUMNS,
    TRUTH_COLUMNS,
    Source,
    Table,
    TableTruth,
    path_of,
    path_or_table,
)
from pan_evaluator.results import Evaluation, Scores
from pan_evaluator.sheets import AttributionSheet, ClusteringSheet, Sheet, VerificationSheet
from pan_evaluator.validation import checked_answers, checked_truth

# Part of the signature. Raise it with any change that alters a score or an interval.
SCORING_VERSION = 1


def evaluate(truth: Source, run: Source, edition: str | None = None, *, intervals: bool = False) -> Evaluation:
    """Score one run. Each is a file, a folder, a dict or a data frame. Raises InputError if there is no score."""
    return evaluate_all(truth, [path_or_table(run, "run", ANSWER_COLUMNS)], edition, intervals=intervals)[0]


def evaluate_all(
    source: Source, runs: Sequence[Path | Table], edition: str | None, *, intervals: bool
) -> list[Evaluation]:
    """Score runs under one edition: the one named, or else the one that the truth and the first run point to."""
    given, edition = path_or_table(source, "truth", TRUTH_COLUMNS), edition and edition.lower()
    form = TableTruth(given, edition) if isinstance(given, Table) else format_of(given)
    if edition is not None and edition not in form.editions:
        raise InputError(f"{form.path}: this truth fits {', '.join(form.editions)}, not the edition {edition}")
    about_truth = Findings()
    truth = checked_truth(form, about_truth)
    # Sorted, so that the order of a file's lines moves no interval.
    labels = {name: {id_: truth.entries[id_].value for id_ in sorted(ids)} for name, ids in truth.groups.items()}
    digest = hashlib.sha256(ascii(labels).encode()).hexdigest()[:8]
    resampling = f"{bootstrap.RESAMPLES},seed={bootstrap.SEED}" if intervals else "none"

    evaluations = []
    assumption = None
    for run in runs:
        findings = Findings(warnings=list(about_truth.warnings))
        answers = checked_answers(form, truth, run, findings)
        if edition is None:
            edition, assumption = form.recognise(truth, answers)
        rules = EDITIONS[edition]
        sheets, pooled = _line_up(form, truth, labels, answers)
        overall, groups, replicates = _score(rules, sheets, pooled, intervals)
        signature = (
            f"edition:{edition}|rank:{rules.ranked_by}|n:{overall.size}|truth:{digest}"
            f"|bootstrap:{resampling}|version:{SCORING_VERSION}"
        )
        scores = (overall, groups, findings.warnings, sheets, pooled, replicates)
        evaluations.append(Evaluation(path_of(run), rules, assumption, signature, *scores, truth.descriptions))
    return evaluations


def _line_up(
    form: Format, truth: Truth, labels: dict[str, dict[str, Any]], answers: dict[str, Any]
) -> tuple[Mapping[str, Sheet], VerificationSheet | None]:
    """A sheet for each group and, in verification, one of all groups in the same order."""
    if truth.task == "clustering":
        return {name: ClusteringSheet.of(part[name], answers.get(name)) for name, part in labels.items()}, None
    if truth.candidates:
        return {
            name: AttributionSheet.of(part, answers, truth.candidates[name], form.fallback)
            for name, part in labels.items()
        }, None
    sheets = {name: VerificationSheet.of(part, answers) for name, part in labels.items()}
    if len(sheets) == 1:
        return sheets, next(iter(sheets.values()))
    return sheets, VerificationSheet.of({id_: same for part in labels.values() for id_, same in part.items()}, answers)


def _score(
    edition: Edition, sheets: Mapping[str, Sheet], pooled: VerificationSheet | None, intervals: bool
) -> tuple[Scores, dict[str, Scores], Floats]:
    """The overall scores, each group's, and the replicates of the ranking measure."""
    if edition.resamples_groups:
        return _score_whole_groups(edition, sheets, intervals)
    sizes = [len(sheet.ids) for sheet in sheets.values()]

    def measure(weights: list[Floats]) -> list[Samples]:
        groups = [edition.measure(sheet, part) for sheet, part in zip(sheets.values(), weights, strict=True)]
        if edition.average:
            return [edition.average(groups), *groups]
        return [groups[0] if len(groups) == 1 else edition.measure(pooled, np.hstack(weights)), *groups]

    batches = [measure([np.ones((1, size)) for size in sizes])]
    if intervals:
        batches += map(measure, bootstrap.resampled_weights(sizes))
    # In each array the plain score comes first, and the replicates after it.
    overall, *groups = (
        {key: np.concatenate([batch[key] for batch in part]) for key in part[0]} for part in zip(*batches, strict=True)
    )
    by_name = dict(zip(sheets, map(_summarise, groups, sizes), strict=True))
    return _summarise(overall, sum(sizes)), by_name, overall[edition.ranked_by][1:]


def _score_whole_groups(
    edition: Edition, sheets: Mapping[str, Sheet], intervals: bool
) -> tuple[Scores, dict[str, Scores], Floats]:
    """The documents of a clustering depend on each other, so only its problems can be resampled."""
    groups = {name: edition.measure(sheet, np.ones((1, len(sheet.ids)))) for name, sheet in sheets.items()}
    weights = np.ones((1, len(groups)))
    if intervals and len(groups) > 1:
        weights = np.vstack([weights, *(batch for [batch] in bootstrap.resampled_weights([len(groups)]))])
    overall = {
        key: (weights * np.concatenate([own[key] for own in groups.values()])).mean(axis=1)
        for key in next(iter(groups.values()))
    }
    by_name = {name: _summarise(own, len(sheets[name].ids)) for name, own in groups.items()}
    return _summarise(overall, sum(own.size for own in by_name.values())), by_name, overall[edition.ranked_by][1:]


def _summarise(samples: Samples, size: int) -> Scores:
    return Scores(
        size,
        {key: None if np.isnan(values[0]) else float(values[0]) for key, values in samples.items()},
        {key: bootstrap.interval(values[1:]) for key, values in samples.items() if len(values) > 1},
    )
