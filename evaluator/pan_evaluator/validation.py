"""Reads a truth and a run, and checks one against the other before anything is scored."""

from pathlib import Path
from typing import Any

from pan_evaluator.files.errors import InputError
from pan_evaluator.findings import Findings, quoted
from pan_evaluator.formats import format_of
from pan_evaluator.formats.base import Format, Truth, by_id
from pan_evaluator.formats.in_memory import Table, path_of, table_answers
from pan_evaluator.sheets import NOBODY


def read_labels(truth_path: str | Path) -> dict[str, bool]:
    """A verification corpus's truth: for each problem's id, whether its texts have one author."""
    form = format_of(Path(truth_path))
    truth = checked_truth(form, Findings())
    if truth.task != "verification":
        kind = "an attribution" if truth.candidates else "a clustering"
        raise InputError(f"{form.path}: this is the truth of {kind} corpus, not of a verification corpus")
    return {problem: entry.value for problem, entry in truth.entries.items()}


def read_authors(truth_path: str | Path) -> dict[str, str | None]:
    """An attribution corpus's truth: each text's author, or None for none of the candidates.

    Ids look like `problem00001/unknown00001.txt` (PAN18/19), `unknown00001.txt` (PAN12) or `12Atest01` (flat PAN12).
    """
    form = format_of(Path(truth_path))
    truth = checked_truth(form, Findings())
    if not truth.candidates:
        raise InputError(f"{form.path}: this is the truth of a {truth.task} corpus, not of an attribution corpus")
    return {text: entry.value for text, entry in truth.entries.items()}


def checked_truth(form: Format, findings: Findings) -> Truth:
    truth = form.read_truth(findings)
    findings.stop_on_faults()
    if not truth.entries:
        raise InputError(f"{form.path}: the truth lists no problems")
    return truth


def checked_answers(form: Format, truth: Truth, run: Path | Table, findings: Findings) -> dict[str, Any]:
    """A run's answers to the truth's problems, by id."""
    if isinstance(run, Table):
        read = table_answers(run, truth, findings)
    else:
        read = (entry for path in form.answer_files(run) for entry in form.read_answers(path, truth, findings))
    entries = by_id(read, findings)
    findings.stop_on_faults()

    for entry in entries.values():
        if entry.id not in truth.entries:
            findings.warn(entry.path, entry.line, "unknown id", f"{quoted(entry.id)} is not in the truth; ignored")
    counts_as = form.unanswered
    if truth.candidates:
        counts_as = "none of the candidates" if form.fallback == NOBODY else "wrong"
    for entry in truth.entries.values():
        if entry.id not in entries:
            detail = f"{path_of(run)} does not answer {quoted(entry.id)}; counted as {counts_as}"
            findings.warn(entry.path, entry.line, "missing answer", detail)
    for problem, candidates in truth.candidates.items():
        for entry in (entries[text] for text in truth.groups[problem] if text in entries):
            if entry.value is not None and entry.value not in candidates:
                detail = f"{quoted(entry.value)} is no candidate; counted as {counts_as}"
                findings.warn(entry.path, entry.line, "unknown author", detail)
    return {entry.id: entry.value for entry in entries.values() if entry.id in truth.entries}
