"""Whole-process wall time and peak memory of commands, measured side by side."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]
WHOWROTE = (sys.executable, "-m", "whowrote")


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float
    """Of the largest single process, workers included; not their sum."""
    cpu_seconds: float


def time_command(command: Command, *, cores: int | None = None) -> Timing:
    """Run a command once, on its first `cores` cores if given (Linux only). It must exit 0."""

    def confine() -> None:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])

    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=confine if cores else None
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"{command} exited {process.returncode}:\n{errors.read().decode(errors='replace')}")
    peak_mb = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Timing(seconds, peak_mb, usage.ru_utime + usage.ru_stime)


def side_by_side(commands: Mapping[str, Command], *, repeats: int = 5, cores: int | None = None) -> dict[str, Timing]:
    """Median times and highest peak of each command. They take turns, so that a busy machine slows them alike."""
    runs: dict[str, list[Timing]] = {name: [] for name in commands}
    for _ in range(repeats):
        for name, command in commands.items():
            runs[name].append(time_command(command, cores=cores))
    return {
        name: Timing(
            statistics.median(run.seconds for run in timings),
            max(run.peak_mb for run in timings),
            statistics.median(run.cpu_seconds for run in timings),
        )
        for name, timings in runs.items()
    }
