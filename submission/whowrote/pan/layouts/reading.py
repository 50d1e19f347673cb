"""What all layouts share: the account of what could not be read, and the reading of one text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import read_text
from whowrote.text.normalise import normalise


@dataclass
class Faults:
    """Tells the user of each fault once, and remembers whether any cost an answer (exit status 1)."""

    say: Callable[[str], None]
    lost_answers: bool = False

    def warn(self, message: str) -> None:
        self.say(f"warning: {message}")

    def lose(self, message: str) -> None:
        self.lost_answers = True
        self.warn(message)


def read_document(path: Path) -> str:
    """A file's normalised text. It raises InputError if there is none."""
    text = normalise(read_text(path))
    if not text:
        raise InputError(f"{path}: empty")
    return text


def read_usable(paths: Iterable[Path], faults: Faults) -> dict[str, str]:
    """The texts that can be read, by path. The others are named and skipped."""
    texts = {}
    for path in paths:
        try:
            texts[str(path)] = read_document(path)
        except InputError as error:
            faults.warn(f"{error}; skipped")
    return texts
