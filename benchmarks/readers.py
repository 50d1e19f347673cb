"""Seconds that each reader takes for a letter and for a book, once its libraries are loaded, and for loading them."""

import sys
import tempfile
import time
from itertools import chain, cycle
from pathlib import Path

from benchmarks.data import library
from benchmarks.saving import mail, mbox, save
from benchmarks.timing import time_command
from benchmarks.verification.corpora import print_table
from whowrote import load_document

FORMATS = (".txt", ".md", ".html", ".docx", ".odt", ".rtf", ".pdf", ".eml", ".mbox", ".csv", ".chat")
WORDS = (1000, 100_000)
_MESSAGE_WORDS = 50


def write(words, path):
    messages = [" ".join(words[at : at + _MESSAGE_WORDS]) for at in range(0, len(words), _MESSAGE_WORDS)]
    if path.suffix == ".mbox":
        return mbox(path, (mail("Ana <ana@example.org>", text) for text in messages))
    if path.suffix == ".chat":
        lines = (f"31/12/2023 21:41 - {name}: {text}\n" for name, text in zip(cycle(("Ana", "Bo")), messages))
        (path := path.with_suffix(".txt")).write_text("".join(lines), "utf-8")
        return path
    return save("\n\n".join(messages), path, sys.exit)


def seconds(path):
    start = time.perf_counter()
    load_document(path, sender="Ana")
    return time.perf_counter() - start


if __name__ == "__main__":
    words, rows = list(chain(*(own.text.split() for own in library().whole("es-novels").writings[:4]))), []
    with tempfile.TemporaryDirectory() as scratch:
        for ending in FORMATS:
            paths = [write(words[:count], Path(scratch, f"{count}{ending}")) for count in (500, *WORDS)]
            script = "import sys, whowrote; whowrote.load_document(sys.argv[1], sender='Ana')"
            start_up = time_command((sys.executable, "-c", script, paths[0])).seconds
            rows.append((ending, start_up, *list(map(seconds, paths))[1:]))
    print_table(["format", "a new process", *(f"{count:,} words" for count in WORDS)], rows, with_mean=False)
