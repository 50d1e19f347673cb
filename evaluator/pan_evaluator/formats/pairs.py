"""PAN20 to PAN23: `truth.jsonl` and `answers.jsonl`."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pan_evaluator.findings import Findings, quoted
from pan_evaluator.formats.base import Entry, Format, Truth, by_id, checked_score, numbered_lines
from pan_evaluator.sheets import VerificationAnswer


class Pairs(Format):
    editions = ("pan20", "pan21", "pan22", "pan23")
    answers_name = "answers.jsonl"

    def read_truth(self, findings: Findings) -> Truth:
        entries = by_id(self._labels(findings), findings)
        return Truth(entries, {"all": list(entries)})

    def _labels(self, findings: Findings) -> Iterator[Entry]:
        for number, pair, same in _records(self.path, "same", findings):
            if same in (True, False):
                yield Entry(pair, bool(same), self.path, number)
            else:
                findings.fault(self.path, number, "bad label", f'"same" must be true or false, not {quoted(same)}')

    def read_answers(self, path: Path, truth: Truth, findings: Findings) -> Iterator[Entry]:
        for number, pair, value in _records(path, "value", findings):
            if isinstance(value, list) and len(value) == 1:  # PAN20 scored a run that was written this way.
                value = value[0]
            yield Entry(pair, VerificationAnswer(None, checked_score(value, path, number, findings)), path, number)

    def recognise(self, truth: Truth, answers: Mapping[str, Any]) -> tuple[str, str | None]:
        return "pan23", "pan21 and pan22 score alike; --edition pan20 leaves brier out of overall"


def _records(path: Path, key: str, findings: Findings) -> Iterator[tuple[int, str, Any]]:
    """Each line's number, id and value for `key`."""
    for number, line in numbered_lines(path):
        try:
            record = json.loads(line)
            pair, value = record["id"], record[key]
        except (ValueError, RecursionError, KeyError, TypeError):
            pair = value = None
        if isinstance(pair, str | int):
            yield number, str(pair).strip(), value
        else:
            detail = f'expected a JSON object with "id" and "{key}", found {quoted(line)}'
            findings.fault(path, number, "bad line", detail)
