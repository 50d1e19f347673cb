"""Progress for long work: a bar on a terminal, infrequent plain lines elsewhere, and nothing for quick runs."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_SECONDS_BEFORE_BAR = 2
_SECONDS_BETWEEN_LINES = 30


class ProgressLine(str):
    """Says nothing about the input, so a library need not pass it on."""


def tracked(items: Iterable[Item], total: int | None, noun: str, say: Callable[[str], None]) -> Iterator[Item]:
    remaining = iter(items)
    on_terminal = sys.stderr.isatty()
    due = None
    for done, item in enumerate(remaining, 1):
        yield item
        # The clock starts at the first item: what came before it has reported its own progress.
        due = due or time.monotonic() + (_SECONDS_BEFORE_BAR if on_terminal else _SECONDS_BETWEEN_LINES)
        if time.monotonic() < due or done == total:
            continue
        if on_terminal:
            from rich.console import Console
            from rich.progress import Progress

            with Progress(console=Console(stderr=True), transient=True) as bar:
                task = bar.add_task(noun, total=total, completed=done)
                for later in remaining:
                    yield later
                    bar.advance(task)
            return
        say(ProgressLine(f"{done} of {total} {noun}" if total else f"{done} {noun} done"))
        due = time.monotonic() + _SECONDS_BETWEEN_LINES
