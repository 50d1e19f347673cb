"""Whole-process time of the default verifier beside the baseline, on two cores and on one."""

import sys
import tempfile

from benchmarks.data import SEVEN_CORPORA, verification_corpus
from benchmarks.timing import WHOWROTE, side_by_side

if __name__ == "__main__":
    print("| corpus | baseline s | ours s | times as fast | on one core | peak MB |", "|---" * 6 + "|", sep="\n")
    for name in (*SEVEN_CORPORA, "pan13-train"):
        with tempfile.TemporaryDirectory() as output:
            commands = {
                "baseline": (
                    sys.executable,
                    "-m",
                    "benchmarks.verification.baseline",
                    verification_corpus(name),
                    output,
                ),
                "ours": (*WHOWROTE, "run", "-i", verification_corpus(name), "-o", output),
            }
            two, one = (side_by_side(commands, cores=cores) for cores in (2, 1))
        ratios = " | ".join(f"{timings['baseline'].seconds / timings['ours'].seconds:.1f}" for timings in (two, one))
        seconds = f"{two['baseline'].seconds:.2f} | {two['ours'].seconds:.2f}"
        print(f"| {name} | {seconds} | {ratios} | {two['ours'].peak_mb:.0f} |", flush=True)
