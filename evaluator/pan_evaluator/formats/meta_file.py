"""PAN11 and PAN12 in TIRA's layout: `ground-truth.json` beside `meta-file.json`, and `answers.json`."""

from collections.abc import Iterator
from pathlib import Path

from pan_evaluator.findings import Findings
from pan_evaluator.formats.base import Entry, Format, Truth, by_id, checked_score
from pan_evaluator.formats.json_lists import candidates, records


class MetaFile(Format):
    editions = ("pan12",)
    answers_name = "answers.json"

    def read_truth(self, findings: Findings) -> Truth:
        listed = records(self.path, "ground-truth", ("unknown-text", "true-author"), findings)
        labels = (Entry(row["unknown-text"], _author(row["true-author"]), self.path, line) for line, row in listed)
        entries = by_id(labels, findings)
        authors = candidates(self.path, "meta-file.json", entries.values(), findings)
        return Truth(entries, {"all": list(entries)}, {"all": authors})

    def read_answers(self, path: Path, truth: Truth, findings: Findings) -> Iterator[Entry]:
        for line, row in records(path, "answers", ("unknown_text", "author"), findings):
            if "score" in row:
                checked_score(row["score"], path, line, findings)
            yield Entry(row["unknown_text"], _author(row["author"]), path, line)


def _author(label: str) -> str | None:
    return None if label == "candidate00000" else label
