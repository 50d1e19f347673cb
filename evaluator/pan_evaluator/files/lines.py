"""Reads a file that may be larger than memory, line by line."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TextIO

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import MARK_UNDECODED, MAX_FILE_BYTES, encoding_of, naming

_HEAD_BYTES = 2**20


@dataclass(frozen=True)
class Place:
    line: int
    offset: int


class Lines:
    """The lines that are not blank, each with the place at which it can be read again."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with naming(path), path.open("rb") as file:
            # A plain ASCII opening says nothing about the rest, and JSON Lines is UTF-8.
            self._encoding = encoding_of(file.read(_HEAD_BYTES), path).replace("ascii", "utf-8")

    def _open(self) -> TextIO:
        return self.path.open(encoding=self._encoding, errors=MARK_UNDECODED)

    def __iter__(self) -> Iterator[tuple[Place, str]]:
        with naming(self.path), self._open() as file:
            for number in count(1):
                place, line = Place(number, file.tell()), file.readline(MAX_FILE_BYTES + 1)
                if len(line) > MAX_FILE_BYTES:
                    raise InputError(f"{self.path}:{number}: line longer than the limit of {MAX_FILE_BYTES >> 20} MB")
                if not line:
                    return
                if line := _stripped(line):
                    yield place, line

    def at(self, place: Place) -> str:
        with naming(self.path), self._open() as file:
            file.seek(place.offset)
            return _stripped(file.readline())


def _stripped(line: str) -> str:
    return line.lstrip("\ufeff").strip()
