"""How long `whowrote validate` takes for 60 writers with 5 texts of 500 words, and for ten times as many writers."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import chain
from pathlib import Path

from benchmarks.data import library

TEXTS, WORDS = 5, 500
CORPORA = ("en-blogs", "en-yelp", "en-amazon", "en-student-papers", "en-news")


def writers():
    """Whoever has enough words, and then their further words under new names. That is good for timing alone."""
    texts = [chain(*own.values()) for name in CORPORA for own in library().whole(name).by_writer().values()]
    words = [" ".join(own).split() for own in texts]
    for start in range(0, max(map(len, words)), TEXTS * WORDS):
        for own in (own for own in words if len(own) >= start + TEXTS * WORDS):
            yield [" ".join(own[at : at + WORDS]) for at in range(start, start + TEXTS * WORDS, WORDS)]


if __name__ == "__main__":
    for number in map(int, sys.argv[1:] or (60, 600)):
        with tempfile.TemporaryDirectory() as folder:
            for writer, texts in zip(range(number), writers(), strict=False):
                for title, text in enumerate(texts):
                    Path(folder, f"{writer}_{title}.txt").write_text(text, encoding="utf-8")
            before, start = sum(os.times()[2:4]), time.perf_counter()
            command = [sys.executable, "-m", "whowrote", "validate", folder, "-o", f"{folder}/model.npz"]
            headline = subprocess.check_output(command, text=True).partition("\n")[0]
            print(
                f"{time.perf_counter() - start:.1f} s, {sum(os.times()[2:4]) - before:.1f} s of CPU: {headline}",
                flush=True,
            )
