"""Whole-process time of the default verifier beside the baseline, on two cores."""

import sys
import tempfile
from pathlib import Path

from benchmarks.data import SEVEN_CORPORA, verification_corpus
from benchmarks.synthetic import Writers, in_another_process
from benchmarks.timing import WHOWROTE, side_by_side


def write_problems(folder):
    return Writers("en-novels").write_folders(folder, 500, known=3, characters=5000)


def report(corpus, output):
    ours = (*WHOWROTE, "run", "-i", corpus, "-o", output)
    commands = {
        "baseline": (sys.executable, "-m", "benchmarks.verification.baseline", corpus, output),
        "together": ours,
        "isolated": (*ours, "--isolated"),
        "one job": (*ours, "--jobs", "1"),
    }
    baseline, *found = side_by_side(commands, cores=2).values()
    ratios = " | ".join(f"{baseline.seconds / own.seconds:.1f}" for own in found)
    print(f"| {corpus.name} | {baseline.seconds:.2f} | {found[0].seconds:.2f} | {ratios} | {found[0].peak_mb:.0f} |")


if __name__ == "__main__":
    print("| corpus | baseline s | ours s | times as fast | `--isolated` | `--jobs 1` | peak MB |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        large = in_another_process(write_problems, Path(scratch, "500 problems"))
        for corpus in (*map(verification_corpus, (*SEVEN_CORPORA, "pan13-train")), large):
            report(corpus, Path(scratch, "out"))
