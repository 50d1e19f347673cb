"""Truth and answers that a program hands in: a dict from id to value, or a pandas Series or DataFrame."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

from pan_evaluator.files.errors import InputError
from pan_evaluator.findings import Findings, quoted
from pan_evaluator.formats.base import Entry, Format, Truth, by_id, checked_score
from pan_evaluator.formats.clustering import ClusteringFormat, warn_of_documents
from pan_evaluator.formats.collection import CollectionFormat
from pan_evaluator.formats.flat import Flat
from pan_evaluator.formats.lines import DECISIONS, LineFormat, by_language
from pan_evaluator.formats.locating import find_file, find_files
from pan_evaluator.formats.meta_file import MetaFile
from pan_evaluator.formats.pairs import Pairs
from pan_evaluator.sheets import ClusteringAnswer, VerificationAnswer

TRUTH_COLUMNS, ANSWER_COLUMNS = ("same", "author", "cluster"), ("value", "score", "author", "cluster")
_VERIFICATION = (*LineFormat.editions, *Pairs.editions)
_LABELS = {True: True, False: False, "Y": True, "N": False}
_NOBODY = (None, "<UNK>", "candidate00000")


class HasItems(Protocol):
    def items(self) -> Iterable[tuple[Any, Any]]: ...


Source = str | PathLike[str] | HasItems


@dataclass(frozen=True)
class Table:
    """In a message, its `path` is a name like `<truth>`, and a line is a row's number."""

    path: Path
    entries: list[Entry]


def path_or_table(data: Source, name: str, value_columns: tuple[str, ...]) -> Path | Table:
    if isinstance(data, str | PathLike):
        return Path(data)
    path = Path(f"<{name}>")
    if not hasattr(data, "items"):
        raise TypeError(f"{path} must be a path, a dict, a Series or a DataFrame, not {type(data).__name__}")
    rows = _frame_rows(data, path, value_columns) if hasattr(data, "columns") else _flattened(data)
    return Table(path, [Entry(_id(key), _plain(value), path, row) for row, (key, value) in enumerate(rows, 1)])


def path_of(run: Path | Table) -> Path:
    return run.path if isinstance(run, Table) else run


def _flattened(data: Any) -> Iterator[tuple[object, object]]:
    for key, value in data.items():
        if isinstance(value, Mapping):
            yield from (((key, text), own) for text, own in value.items())
        else:
            yield key, value


def _frame_rows(frame: Any, path: Path, value_columns: tuple[str, ...]) -> Iterable[tuple[object, object]]:
    keys = [name for name in ("problem", "id") if name in frame.columns]
    others = [name for name in frame.columns if name not in keys]
    chosen = others if len(others) == 1 else [name for name in value_columns if name in others]
    if not chosen or not frame.columns.is_unique:
        expected = " or ".join(map(repr, value_columns))
        raise InputError(f"{path}: expected one column named {expected}; found {quoted(list(frame.columns))}")
    return (frame.set_index(keys) if keys else frame)[chosen[0]].items()


def _id(key: object) -> str:
    parts = key if isinstance(key, tuple) else [key]
    return unicodedata.normalize("NFC", "/".join(str(part).strip() for part in parts))


def _plain(value: Any) -> Any:
    """As a built-in type. However NumPy and pandas mark a gap, it becomes None."""
    value = value.item() if getattr(value, "size", None) == 1 else value
    if isinstance(value, str | int):
        return value
    return None if str(value) in ("nan", "<NA>") else value


def _label(value: object) -> bool | None:
    return (
        _LABELS.get(value.upper() if isinstance(value, str) else value)
        if isinstance(value, str | int | float)
        else None
    )


def _author(value: object) -> str | None:
    if isinstance(value, float) and value.is_integer():  # as pandas keeps whole numbers beside a gap
        value = int(value)
    return None if value is None or str(value) in _NOBODY else str(value)


def _by_problem(entries: Iterable[Entry]) -> dict[str, dict[str, Entry]]:
    """Each problem's entries, by text. An id without a problem's name is in the problem `all`."""
    problems: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
    for entry in entries:
        problem, _, text = entry.id.rpartition("/")
        problems[problem or "all"][text] = entry
    return dict(sorted(problems.items()))


def table_answers(table: Table, truth: Truth, findings: Findings) -> Iterator[Entry]:
    """What a format's `read_answers` would make of them."""
    if truth.task == "attribution":
        yield from (entry._replace(value=_author(entry.value)) for entry in table.entries)
    elif truth.task == "verification":
        for entry in table.entries:
            if isinstance(entry.value, bool):
                answer = VerificationAnswer(float(entry.value), None)
            elif isinstance(entry.value, str) and entry.value.upper() in DECISIONS:
                answer = VerificationAnswer(DECISIONS[entry.value.upper()], None)
            else:
                answer = VerificationAnswer(None, checked_score(entry.value, entry.path, entry.line, findings))
            yield entry._replace(value=answer)
    else:
        findings.warn(table.path, None, "missing ranking", "a table ranks no links; average precision counts as 0")
        for problem, entries in _by_problem(by_id(table.entries, findings).values()).items():
            clusters = defaultdict(list)
            for document, entry in entries.items():
                if (cluster := _author(entry.value)) is not None:
                    clusters[cluster].append(document)
            grouping = ClusteringAnswer(list(clusters.values()), [])
            warn_of_documents(grouping, truth.entries.get(problem), table.path, findings)
            yield Entry(problem, grouping, table.path, None)


class TableTruth(Format):
    """Without an edition, a truth of nothing but yes and no is one of verification, and any other of attribution."""

    editions = (*_VERIFICATION, *MetaFile.editions, *CollectionFormat.editions, *ClusteringFormat.editions)

    def __init__(self, table: Table, edition: str | None) -> None:
        super().__init__(table.path)
        self._entries, self._edition = table.entries, edition
        labels = [_label(entry.value) for entry in table.entries if entry.value is not None]
        self._is_verification = edition in _VERIFICATION if edition else None not in labels
        if edition in ClusteringFormat.editions:
            self.unanswered = ClusteringFormat.unanswered

    def read_truth(self, findings: Findings) -> Truth:
        if self._is_verification:
            entries = by_id(self._labels(findings), findings)
            return Truth(entries, by_language(entries) if self._edition in LineFormat.editions else {"all": [*entries]})
        entries = by_id((entry._replace(value=_author(entry.value)) for entry in self._entries), findings)
        truth = Truth({}, {})
        for problem, own in _by_problem(entries.values()).items():
            if self._edition in ClusteringFormat.editions:
                for entry in own.values():
                    if entry.value is None:
                        findings.fault(self.path, entry.line, "bad label", f"{quoted(entry.id)} has no author")
                authors = {document: own[document].value for document in sorted(own)}
                truth.entries[problem], truth.groups[problem] = Entry(problem, authors, self.path, None), [problem]
                truth.descriptions[problem] = dict.fromkeys(("language", "genre"))
            else:
                truth.entries.update({entry.id: entry for entry in own.values()})
                truth.groups[problem] = [entry.id for entry in own.values()]
                truth.candidates[problem] = frozenset(entry.value for entry in own.values()) - {None}
        return truth

    def _labels(self, findings: Findings) -> Iterator[Entry]:
        for entry in self._entries:
            if (same := _label(entry.value)) is None:
                findings.fault(self.path, entry.line, "bad label", f"expected True or False, not {quoted(entry.value)}")
            else:
                yield entry._replace(value=same)

    def answer_files(self, run: Path) -> list[Path]:
        if self._is_verification:
            return [find_file(run, [Pairs.answers_name, LineFormat.answers_name], "answers")]
        kinds = [ClusteringFormat] if self._edition in ClusteringFormat.editions else [CollectionFormat, MetaFile, Flat]
        return find_files(run, [kind.answers_name for kind in kinds], "answers")

    def read_answers(self, path: Path, truth: Truth, findings: Findings) -> Iterable[Entry]:
        """No truth file says how the answers are written, so their own name does."""
        form: Format
        if truth.task == "clustering":
            form = ClusteringFormat([path])
        elif truth.task == "verification":
            form = Pairs(path) if path.suffix.lower() == ".jsonl" else LineFormat(path)
        elif path.suffix.lower() == ".json":
            form = CollectionFormat(path) if path.name.lower().startswith("answers-") else MetaFile(path)
        else:
            form = Flat(path)
        return form.read_answers(path, truth, findings)

    def recognise(self, truth: Truth, answers: Mapping[str, Any]) -> tuple[str, str | None]:
        if self._is_verification:
            return "pan23", "the truth is no file; the editions pan13 to pan15 and pan20 rank by other measures"
        if any(entry.value is None for entry in truth.entries.values()):
            return "pan19", None
        return "pan18", "the truth is no file; the edition pan12 ranks by accuracy, and pan17 scores clusters"
