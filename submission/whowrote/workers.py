"""Shares work among the cores that this process may really use."""

import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

_processes = 1


def available_cores() -> int:
    """Within a container's CPU quota, which `os.cpu_count` does not show."""
    from loky import cpu_count

    return cpu_count()


def in_threads(function: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    """Like `map`, in order, reading only a little ahead. Threads pay because NumPy releases the interpreter's lock."""
    if jobs == 1:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(jobs)
    try:
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def allow_processes(count: int) -> None:
    """Only a program that owns its process may fork it. So the command line calls this, and the library never does."""
    global _processes
    _processes = count if sys.platform == "linux" else 1


def _usable_processes() -> int:
    return _processes if threading.active_count() == 1 else 1


def shares(size: int, *, fewest: int, most: int | None = None, threads: int = 1) -> list[range]:
    """`range(size)` in equal parts of `fewest` to `most` items, so that each worker gets as many."""
    workers = max(1, min(max(_usable_processes(), threads), size // fewest))
    parts = workers * -(-size // (workers * (most or max(size, 1))))
    return [range(*ends) for ends in pairwise(size * part // max(parts, 1) for part in range(parts + 1))]


def _serve(function: Callable[[Item], Result], items: Sequence[Item], ends: "tuple[Connection, Connection]") -> None:
    allow_processes(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports it, and ends this process
    ends[0].close()
    with suppress(BrokenPipeError):  # the parent was killed
        try:
            for item in items:
                ends[1].send((function(item), None))
        except Exception as error:
            ends[1].send((None, error))


def _received(pipe: "Connection") -> Result:  # type: ignore[type-var]
    try:
        result, error = pipe.recv()
    except EOFError:
        raise OSError("a worker process was killed, probably for want of memory; try --jobs 1") from None
    if error:
        raise error
    return result


def in_processes(function: Callable[[Item], Result], items: Sequence[Item], threads: int = 1) -> Iterator[Result]:
    """Like `map`, for work that holds the interpreter's lock. Where processes are not allowed, it uses `threads`.

    Forked workers inherit the function and the items, so only results are pickled. What else they change is lost.
    """
    allowed, workers = _processes, min(_usable_processes(), len(items))
    if workers < 2:
        yield from in_threads(function, items, max(1, min(threads, len(items))))
        return
    from multiprocessing import get_context

    context, pipes = get_context("fork"), []
    with ExitStack() as cleanup:
        for first in range(1, workers):
            ends = context.Pipe(duplex=False)
            worker = context.Process(target=_serve, args=(function, items[first::workers], ends), daemon=True)
            worker.start()
            cleanup.callback(worker.kill)
            ends[1].close()
            pipes.append(cleanup.enter_context(ends[0]))
        cleanup.callback(allow_processes, allowed)
        allow_processes(1)
        for at, item in enumerate(items):
            yield _received(pipes[at % workers - 1]) if at % workers else function(item)
