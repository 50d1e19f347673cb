"""Time and memory at 1, 10 and 100 times a PAN corpus, and on a file the size of PAN20's test set."""

import tempfile
from pathlib import Path

from benchmarks.synthetic import Writers, in_another_process
from benchmarks.timing import WHOWROTE, time_command


def report(name, folder):
    timing = time_command((*WHOWROTE, "run", "-i", folder, "-o", folder.with_name("out")), cores=2)
    print(f"| {name} | {timing.seconds:.1f} | {timing.peak_mb:.0f} |", flush=True)


def write_inputs(scratch):
    writers = Writers("en-novels", "en-news", "en-blogs")
    folders = {size: writers.write_folders(scratch / str(size), size, 3, 5000) for size in (100, 1000, 10_000)}
    return folders, writers.write_pairs(scratch / "pairs", 14_311, 21_000)


if __name__ == "__main__":
    print("| input | seconds | peak MB |", "|---" * 3 + "|", sep="\n")
    with tempfile.TemporaryDirectory() as scratch:
        folders, pairs = in_another_process(write_inputs, Path(scratch))
        for size, folder in folders.items():
            report(f"{size:,} problems of four 5,000-character texts", folder)
        report("14,311 pairs, 600 million characters", pairs)
