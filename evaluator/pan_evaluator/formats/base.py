"""What a file format provides, and the reading that formats share."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import read_text
from pan_evaluator.findings import Findings, quoted
from pan_evaluator.formats.locating import find_file
from pan_evaluator.sheets import NOBODY

MAX_LINES = 1_000_000
# Stricter than float(), which takes `0_1` and `nan`.
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")


class Entry(NamedTuple):
    """One problem's truth or answer: a bool or a VerificationAnswer; in attribution, an author or None."""

    id: str
    value: Any
    path: Path
    line: int | None


@dataclass(frozen=True)
class Truth:
    entries: dict[str, Entry]
    groups: dict[str, list[str]]
    """The ids of each language or attribution problem. Every id is in exactly one group."""
    candidates: dict[str, frozenset[str]] = field(default_factory=dict)
    """Each attribution problem's authors. Empty in verification."""
    descriptions: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Each clustering problem's language and genre. Empty in the other tasks."""

    @property
    def task(self) -> str:
        return "attribution" if self.candidates else "clustering" if self.descriptions else "verification"


class Format(ABC):
    """One way of writing truth and answers. An instance stands for one truth file."""

    editions: tuple[str, ...]
    answers_name: str
    """A pattern for the name of the answers file in a run's folder."""
    fallback = NOBODY
    """Attribution only: the class of a missing answer and of a label that is no candidate."""
    unanswered = "a non-answer"
    """Outside attribution: what a missing answer counts as."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @abstractmethod
    def read_truth(self, findings: Findings) -> Truth: ...

    @abstractmethod
    def read_answers(self, path: Path, truth: Truth, findings: Findings) -> Iterable[Entry]: ...

    def answer_files(self, run: Path) -> list[Path]:
        return [find_file(run, [self.answers_name], "answers")]

    def recognise(self, truth: Truth, answers: Mapping[str, Any]) -> tuple[str, str | None]:
        """The edition, and what to tell the user if another one would fit the files and score them differently."""
        return self.editions[0], None


def read_composed(path: Path) -> str:
    """A file's text in NFC, since ids come from folder names, whose accents macOS decomposes."""
    return unicodedata.normalize("NFC", read_text(path))


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    text = read_composed(path)
    if text.count("\n") > MAX_LINES:
        raise InputError(f"{path}: more than the limit of {MAX_LINES:,} lines")
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.strip():
            yield number, line


def by_id(entries: Iterable[Entry], findings: Findings) -> dict[str, Entry]:
    """Index entries. Saying the same thing twice is a warning, and saying two things a fault."""
    first: dict[str, Entry] = {}
    for entry in entries:
        earlier = first.setdefault(entry.id, entry)
        if earlier is entry:
            continue
        if earlier.value == entry.value:
            findings.warn(entry.path, entry.line, "duplicate id", f"{quoted(entry.id)} repeats line {earlier.line}")
        else:
            detail = f"{quoted(entry.id)} contradicts line {earlier.line}"
            findings.fault(entry.path, entry.line, "conflicting duplicate", detail)
    return first


def checked_score(value: object, path: Path, line: int | None, findings: Findings) -> float | None:
    """The score if it is a number from 0 to 1, or the text of one. Anything else is a fault."""
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        value = float(value)
    if isinstance(value, float | int) and not isinstance(value, bool) and 0 <= value <= 1:
        return float(value)
    hint = " (write a decimal point, not a comma)" if isinstance(value, str) and "," in value else ""
    findings.fault(path, line, "bad score", f"{quoted(value)} is not a number from 0 to 1{hint}")
    return None
