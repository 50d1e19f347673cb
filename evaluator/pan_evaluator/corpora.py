"""A folder of several corpora, against runs that have a subfolder for each, as `whowrote run` writes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pan_evaluator.comparison import Leaderboard, compare, short_names
from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import entries
from pan_evaluator.formats import holds_truth

_LEVELS = 3  # two wrapper folders, and flat PAN12's `test`


def _search(folder: Path, levels: int) -> list[Path]:
    """A corpus goes by the widest folder that holds no other, since its truth may lie deeper than its answers."""
    if holds_truth(folder):
        return [folder]
    found = [own for entry in entries(folder) if levels and entry.is_dir() for own in _search(entry, levels - 1)]
    return [folder] if len(found) == 1 else found


def find_corpora(truth: Path, runs: Sequence[Path]) -> list[str]:
    """The corpora's relative paths. Empty if `truth` is one corpus, or if no run has a subfolder for any of them."""
    names = [path.relative_to(truth).as_posix() for path in _search(truth, _LEVELS)] if truth.is_dir() else []
    return names if len(names) > 1 and any((run / name).is_dir() for run in runs for name in names) else []


@dataclass(frozen=True)
class Corpora:
    boards: dict[str, Leaderboard]
    """By relative path, which is empty for a corpus that was given by itself."""
    not_scored: dict[str, InputError]

    @classmethod
    def of(
        cls, truth: Path, names: Sequence[str], runs: Sequence[Path], edition: str | None, *, intervals: bool
    ) -> "Corpora":
        found = cls({}, {})
        for name in names:
            own = {label: run / name for label, run in zip(short_names(runs), runs, strict=True)}
            try:
                found.boards[name] = compare(truth / name, own, edition, intervals=intervals)
            except InputError as error:
                found.not_scored[name] = error
        if not found.boards:
            raise InputError(f"{truth}: none of its corpora could be scored", *found.reasons())
        return found

    @property
    def lone(self) -> Leaderboard | None:
        return self.boards.get("")

    def as_json(self) -> dict[str, Any]:
        scored = {name: (own if len(own.runs) > 1 else own.best).as_json() for name, own in self.boards.items()}
        not_scored = {name: str(error) for name, error in self.not_scored.items()}
        return scored[""] if self.lone else {"corpora": scored, "not_scored": not_scored}

    def reasons(self) -> list[str]:
        return [
            line
            for name, error in self.not_scored.items()
            for line in (f"{name}: not scored: {error.args[0]}", *error.args[1:])
        ]
