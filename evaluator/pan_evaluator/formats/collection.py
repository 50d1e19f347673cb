"""PAN18 and PAN19: `collection-info.json`, a `ground-truth.json` for each problem, and `answers-<problem>.json`."""

import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pan_evaluator.files.reading import entries as folder_entries
from pan_evaluator.findings import Findings, quoted
from pan_evaluator.formats.base import Entry, Format, Truth, by_id
from pan_evaluator.formats.json_lists import candidates, records
from pan_evaluator.formats.locating import beside, find_file, find_files

MANIFEST = "collection-info.json"


class CollectionFormat(Format):
    """The truth file is the collection's manifest, or a single problem's `ground-truth.json`."""

    editions = ("pan18", "pan19")
    answers_name = "answers-*.json"

    def read_truth(self, findings: Findings) -> Truth:
        truth = Truth({}, {})
        for problem, path in self._truth_files(findings).items():
            entries = by_id(_entries(path, problem, "ground_truth", "true-author", findings), findings)
            if not entries:
                findings.fault(path, None, "empty truth", "it lists no texts")
            truth.entries.update(entries)
            truth.groups[problem] = list(entries)
            truth.candidates[problem] = candidates(path, "problem-info.json", entries.values(), findings)
        return truth

    def _truth_files(self, findings: Findings) -> dict[str, Path]:
        if self.path.name.lower() != MANIFEST:
            return {_composed(self.path.resolve().parent.name): self.path}
        # Names are looked up among the folders that are there, so a manifest cannot lead anywhere else.
        folders = {_composed(entry.name): entry for entry in folder_entries(self.path.parent)}
        files = {}
        for line, row in records(self.path, None, ("problem-name",), findings):
            if (problem := row["problem-name"]) in folders:
                files[problem] = find_file(folders[problem], ["ground-truth.json"], "truth")
            else:
                findings.fault(self.path, line, "missing problem", f"there is no folder {quoted(problem)}")
        return files

    def answer_files(self, run: Path) -> list[Path]:
        return find_files(run, [self.answers_name], "answers")

    def read_answers(self, path: Path, truth: Truth, findings: Findings) -> Iterator[Entry]:
        if path.name.lower().startswith("answers-"):
            problem = _composed(path.stem[len("answers-") :])
        elif len(truth.groups) == 1:
            [problem] = truth.groups
        else:
            findings.fault(path, None, "bad name", "call it answers-<problem>.json, to say which problem it answers")
            return
        yield from _entries(path, problem, None, "predicted-author", findings)

    def recognise(self, truth: Truth, answers: Mapping[str, Any]) -> tuple[str, str | None]:
        first = next(iter(truth.entries.values()))
        if beside(first.path, "fandom-info.json") or any(entry.value is None for entry in truth.entries.values()):
            return "pan19", None
        return "pan18", "no text is by <UNK>; --edition pan19 rounds each problem's score before averaging"


def _entries(path: Path, problem: str, under: str | None, author_key: str, findings: Findings) -> Iterator[Entry]:
    for line, row in records(path, under, ("unknown-text", author_key), findings):
        yield Entry(
            f"{problem}/{row['unknown-text']}", None if row[author_key] == "<UNK>" else row[author_key], path, line
        )


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)
