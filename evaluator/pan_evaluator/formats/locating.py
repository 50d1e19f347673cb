"""Finds the truth or answers in what the user named: the file itself, its folder, or a folder around that."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import entries, naming

# Enough for a wrapper folder around PAN12's `test/ground-truth.txt`.
_LEVELS = 3


def find_files(path: Path, patterns: Sequence[str], what: str) -> list[Path]:
    """The least deeply nested files that match, in any letter case. Earlier patterns win."""
    with naming(path):
        if not path.exists():
            raise InputError(f"{path}: no such path")
        if not path.is_dir():
            return [path]
        folders = [path]
        for _ in range(_LEVELS):
            level = [entry for folder in folders for entry in entries(folder)]
            for pattern in patterns:
                if found := [entry for entry in level if fnmatchcase(entry.name.lower(), pattern)]:
                    return found
            folders = [entry for entry in level if entry.is_dir()]
    raise InputError(f"{path}: no {what} here. Expected {' or '.join(patterns)}; found {_listed(entries(path), path)}")


def find_file(path: Path, patterns: Sequence[str], what: str) -> Path:
    found = find_files(path, patterns, what)
    if len(found) > 1:
        raise InputError(f"{path}: more than one {what} file; name one of {_listed(found, path)}")
    return found[0]


def beside(path: Path, name: str) -> Path | None:
    """The file of this name, in any letter case, in the same folder as `path`."""
    return next((entry for entry in entries(path.parent) if entry.name.lower() == name), None)


def _listed(paths: list[Path], folder: Path) -> str:
    names = ", ".join(str(path.relative_to(folder)) for path in paths[:8]) or "nothing"
    return f"{names} and {len(paths) - 8} more" if len(paths) > 8 else names
