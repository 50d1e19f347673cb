"""What is wrong with a truth or answers file. Warnings let scoring go on; faults prevent it."""

import reprlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pan_evaluator.files.errors import InputError, printable

SHOWN_OF_A_KIND = 10
_MOST_FAULTS = 1000  # Past this it is the wrong file altogether, and reading on only costs time and memory.
_SHORT = reprlib.Repr()
_SHORT.maxstring, _SHORT.maxlevel = 80, 2


@dataclass(frozen=True)
class Finding:
    path: Path
    line: int | None
    kind: str
    detail: str

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return printable(f"{place}: {self.kind}: {self.detail}")


class InvalidFileError(InputError):
    """Faults that prevent scoring. The message shows the first few of each kind; `faults` holds all."""

    def __init__(self, faults: list[Finding]) -> None:
        super().__init__("cannot score until this is put right:", *summarise(faults))
        self.faults = faults


@dataclass
class Findings:
    """Collects all there is to say about a file, so that its owner can mend it in one go."""

    warnings: list[Finding] = field(default_factory=list)
    faults: list[Finding] = field(default_factory=list)

    def warn(self, path: Path, line: int | None, kind: str, detail: str) -> None:
        self.warnings.append(Finding(path, line, kind, detail))

    def fault(self, path: Path, line: int | None, kind: str, detail: str) -> None:
        self.faults.append(Finding(path, line, kind, detail))
        if len(self.faults) == _MOST_FAULTS:
            self.faults.append(Finding(path, line, "too many faults", "the rest was not read"))
            self.stop_on_faults()

    def stop_on_faults(self) -> None:
        if self.faults:
            raise InvalidFileError(self.faults)


def summarise(findings: Iterable[Finding]) -> list[str]:
    """The first few findings of each kind, then how many more there are."""
    seen: Counter[str] = Counter()
    lines = []
    for finding in findings:
        seen[finding.kind] += 1
        if seen[finding.kind] <= SHOWN_OF_A_KIND:
            lines.append(str(finding))
    return lines + [
        f"{kind}: {count - SHOWN_OF_A_KIND} more" for kind, count in seen.items() if count > SHOWN_OF_A_KIND
    ]


def quoted(value: object) -> str:
    """A value from a user's file, short enough for a message."""
    return _SHORT.repr(value)
