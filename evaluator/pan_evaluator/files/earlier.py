"""Keeps an earlier run's output from passing for that of a run that fails, without destroying it."""

import filecmp
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from types import TracebackType
from typing import Self

from pan_evaluator.files.reading import naming


def _free_name(path: Path) -> Path:
    """The ending changes, so that nothing that looks for answers or scores finds the file."""
    names = (path.with_name(f"{path.name}.earlier{number if number > 1 else ''}") for number in count(1))
    return next(name for name in names if not name.exists())


class EarlierOutput:
    """Files are renamed before the work starts, because a run that is killed cannot do it afterwards."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._moved: dict[Path, Path] = {}
        self.run_is_complete = False

    def move_aside(self, paths: Iterable[Path]) -> None:
        for path in paths:
            with naming(path):
                if path not in self._moved and path.is_file():
                    self._moved[path] = path.rename(_free_name(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, traceback: TracebackType | None) -> None:
        for path, moved in self._moved.items():
            if path.is_file() and (self.run_is_complete or filecmp.cmp(path, moved, shallow=False)):
                moved.unlink()
            elif self.run_is_complete:  # it was another corpus's, in the same folder
                moved.rename(path)
            else:
                self._say(f"warning: {path}: was an earlier run's; it is kept as {moved.name}")
