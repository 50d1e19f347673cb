"""Reads a file that may be larger than memory, line by line."""

from collections.abc import Iterator
from pathlib import Path

from pan_files.errors import InputError
from pan_files.reading import MAX_FILE_BYTES, encoding_of, naming

_HEAD_BYTES = 2**20


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number."""
    with naming(path):
        with path.open("rb") as raw:
            encoding = encoding_of(raw.read(_HEAD_BYTES), path)
        # A plain ASCII opening says nothing about the rest, and JSON Lines is UTF-8.
        with path.open(encoding=encoding.replace("ascii", "utf-8"), errors="replace") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_FILE_BYTES + 1), ""), 1):
                if len(line) > MAX_FILE_BYTES:
                    raise InputError(f"{path}:{number}: line longer than the limit of {MAX_FILE_BYTES // 2**20} MB")
                if line := line.lstrip("\ufeff").strip():
                    yield number, line
