"""What the two JSON layouts share: lists of names in a manifest, and the folders that they stand for."""

import unicodedata
from pathlib import Path
from typing import Any

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import entries
from whowrote.pan.layouts.attribution import Candidates, read_candidates
from whowrote.pan.layouts.reading import Faults


class Folder:
    """A manifest's names are looked up among the entries that are there, so none can lead anywhere else."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._exact = {entry.name: entry for entry in entries(path)}
        self._loose = {_loosely(name): entry for name, entry in self._exact.items()}

    def find(self, name: str) -> Path | None:
        return self._exact.get(name) or self._loose.get(_loosely(name))

    def require(self, name: Any) -> Path:
        if isinstance(name, str) and (path := self.find(name)):
            return path
        raise InputError(f"{self.path}: holds nothing called {name!r}")


def _loosely(name: str) -> str:
    """A manifest written on Windows or macOS may spell a name in another case or Unicode form than the disk does."""
    return unicodedata.normalize("NFC", name).casefold()


def field(record: Any, key: str, manifest: Path) -> Any:
    if not isinstance(record, dict) or key not in record:
        raise InputError(f'{manifest}: no "{key}"')
    return record[key]


def named_rows(rows: Any, key: str, manifest: Path, faults: Faults) -> dict[str, dict[str, Any]]:
    """The rows of a list like `[{key: name}, ...]`, by name."""
    if not isinstance(rows, list) or not rows:
        raise InputError(f'{manifest}: expected a list like [{{"{key}": ...}}]')
    named = {}
    for number, row in enumerate(rows, 1):
        if isinstance(row, dict) and isinstance(row.get(key), str):
            named[row[key]] = row
        else:
            faults.lose(f'{manifest}: entry {number} has no "{key}" in quotes; skipped')
    return named


def language_of(record: dict[str, Any]) -> str | None:
    label = record.get("language")
    return label if isinstance(label, str) else None


def text_files(folder: Path) -> list[Path]:
    return [entry for entry in entries(folder) if entry.suffix.lower() == ".txt"]


def listed_candidates(info: Any, manifest: Path, folder: Folder, faults: Faults) -> Candidates:
    """The texts of the manifest's `candidate-authors`, each of whom has a folder."""
    files = {}
    for name in named_rows(field(info, "candidate-authors", manifest), "author-name", manifest, faults):
        try:
            files[name] = text_files(folder.require(name))
        except InputError as error:
            faults.lose(f"{error}; candidate left out")
    return read_candidates(files, folder.path, faults)
