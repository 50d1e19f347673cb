"""PAN16 and PAN17: `clustering.json` and `ranking.json` in a folder for each problem, as truth and as answers."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import parse_json
from pan_evaluator.findings import Findings, quoted
from pan_evaluator.formats.base import Entry, Format, Truth, checked_score, read_composed
from pan_evaluator.formats.json_lists import records
from pan_evaluator.formats.locating import beside, find_files
from pan_evaluator.measures.clustering import Link
from pan_evaluator.sheets import ClusteringAnswer

CLUSTERS, RANKING, INFO = "clustering.json", "ranking.json", "info.json"
_MOST_DOCUMENTS_IN_2017 = 20


class ClusteringFormat(Format):
    """An entry is a whole problem. Its truth gives each document's author, named after their first document."""

    editions = ("pan16", "pan17")
    answers_name = CLUSTERS
    unanswered = "0"

    def __init__(self, files: Sequence[Path]) -> None:
        # A run's answers look just like the truth, and may lie beside it.
        self._files = [path for path in files if path.parent.parent.name.lower() == "truth"] or files
        super().__init__(self._files[0].absolute().parent.parent)
        if any(path.absolute().parent.parent != self.path for path in self._files):
            raise InputError(f"{self.path}: one of several folders of clusterings here; name the truth's")

    def read_truth(self, findings: Findings) -> Truth:
        truth, described = Truth({}, {}), self._descriptions(findings)
        for path in self._files:
            clusters, problem = _clusters(path, findings), _problem_of(path)
            if not any(clusters):
                findings.fault(path, None, "empty truth", "it lists no documents")
            for document in _in_several(clusters):
                findings.fault(path, None, "overlapping clusters", f"{quoted(document)} has two authors")
            authors = dict(sorted((document, own[0]) for own in clusters for document in own))
            truth.entries[problem], truth.groups[problem] = Entry(problem, authors, path, None), [problem]
            truth.descriptions[problem] = {key: described.get(problem, {}).get(key) for key in ("language", "genre")}
        return truth

    def _descriptions(self, findings: Findings) -> dict[str, dict[str, Any]]:
        info = beside(self.path / INFO, INFO) or (beside(self.path, INFO) if self.path.name == "truth" else None)
        return {row["folder"]: row for _, row in records(info, None, ("folder",), findings)} if info else {}

    def answer_files(self, run: Path) -> list[Path]:
        return find_files(run, [CLUSTERS], "answers")

    def read_answers(self, path: Path, truth: Truth, findings: Findings) -> Iterator[Entry]:
        problem, clusters, links = _problem_of(path), _clusters(path, findings), _links(path, findings)
        warn_of_documents(ClusteringAnswer(clusters, links), truth.entries.get(problem), path, findings)
        for name in (overlapping := _in_several(clusters)):
            findings.warn(path, None, "overlapping clusters", f"{quoted(name)} is in several; BCubed counts as 0")
        yield Entry(problem, ClusteringAnswer(None if overlapping else clusters, links), path, None)

    def recognise(self, truth: Truth, answers: Mapping[str, Any]) -> tuple[str, str | None]:
        """The two editions score alike."""
        largest = max(len(entry.value) for entry in truth.entries.values())
        return "pan16" if largest > _MOST_DOCUMENTS_IN_2017 else "pan17", None


def warn_of_documents(answer: ClusteringAnswer, truth: Entry | None, path: Path, findings: Findings) -> None:
    """Of those that only one of the answer and the problem's truth has."""
    if truth is None:
        return
    documents, grouped = truth.value.keys(), {name for own in answer.clusters or () for name in own}
    for name in sorted(grouped.union(name for link in answer.links for name in link[:2]) - documents):
        findings.warn(path, None, "unknown document", f"{quoted(name)} is not in the truth")
    for name in sorted(documents - grouped):
        findings.warn(path, None, "missing document", f"{quoted(name)} counts as a cluster of its own")


def _problem_of(path: Path) -> str:
    return unicodedata.normalize("NFC", path.absolute().parent.name)


def _in_several(clusters: list[list[str]]) -> list[str]:
    return [name for name, count in Counter(name for own in clusters for name in own).items() if count > 1]


def _clusters(path: Path, findings: Findings) -> list[list[str]]:
    listed = parse_json(read_composed(path), path)
    if not isinstance(listed, list):
        raise InputError(f'{path}:1: expected a list of clusters, each a list of objects with "document"')
    clusters = []
    for position, own in enumerate(listed, 1):
        if isinstance(own, list) and all(isinstance(row, dict) and isinstance(row.get("document"), str) for row in own):
            clusters.append(sorted({row["document"].strip() for row in own}))
        else:
            detail = f'cluster {position} must be a list of objects with "document" as a string: {quoted(own)}'
            findings.fault(path, None, "bad entry", detail)
    return clusters


def _links(clusters: Path, findings: Findings) -> list[Link]:
    if not (path := beside(clusters, RANKING)):
        findings.warn(clusters, None, "missing ranking", f"no {RANKING} is beside it; average precision counts as 0")
        return []
    return [
        (row["document1"], row["document2"], score)
        for line, row in records(path, None, ("document1", "document2"), findings)
        if (score := checked_score(row.get("score"), path, line, findings)) is not None
    ]
