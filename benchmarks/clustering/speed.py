"""Time and memory for 2,000 files of 500 words: `python -m benchmarks.clustering.speed`."""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.data import library

TEXTS, WORDS = 2000, 500

if __name__ == "__main__":
    texts = (
        own.text.split(" ") for name in ("en-columns", "en-tech-articles") for own in library().whole(name).writings
    )
    with tempfile.TemporaryDirectory() as folder:
        for number, words in enumerate([words for words in texts if len(words) >= WORDS][:TEXTS]):
            Path(folder, f"{number}.txt").write_text(" ".join(words[:WORDS]), encoding="utf-8")
        start = time.perf_counter()
        result = subprocess.run([sys.executable, "-m", "whowrote", "cluster", folder], capture_output=True, check=True)
        seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    print(result.stdout.decode().partition("\n")[0])
    print(f"{seconds:.1f} s, {used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1024:.0f} MB")
