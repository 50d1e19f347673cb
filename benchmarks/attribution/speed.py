"""Whole-process time of attribution: beside PAN19's baseline, and on three very large problems."""

import argparse
import json
import random
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.data import data_folder, library
from benchmarks.timing import WHOWROTE, side_by_side, time_command
from whowrote.training.corpora.catalogue import FAN_FICTION

Texts = dict[str, list[str]]


def _texts(corpus: str) -> Texts:
    authors = library().whole(corpus).by_writer()
    return {name: [text for texts in sources.values() for text in texts] for name, sources in authors.items()}


def _recombined(rng: random.Random, texts: list[str], count: int, words: Callable[[], int]) -> list[str]:
    """Distinct texts made of real sentences."""
    sentences = [sentence for text in texts for sentence in re.split(r"(?<=[.!?])\s+", text)]
    per_word = len(sentences) / sum(len(sentence.split()) for sentence in sentences)
    return [" ".join(rng.choices(sentences, k=max(2, round(words() * per_word)))) for _ in range(count)]


def novels(rng: random.Random) -> tuple[Texts, list[str]]:
    """28 known and 16 unknown, of 170,000 words each."""
    books = [_recombined(rng, texts, 3, lambda: 170_000) for texts in list(_texts("en-novels").values())[:16]]
    return {f"author{n}": own[:2] for n, own in enumerate(books[:14])}, [own[2] for own in books]


def _short_texts(rng: random.Random, authors: int, known: int, unknown: int) -> tuple[Texts, list[str]]:
    bloggers = list(_texts("en-blogs").values())
    own = [_recombined(rng, bloggers[n % 80], known + unknown, lambda: rng.randint(30, 120)) for n in range(authors)]
    return {f"author{n}": texts[:known] for n, texts in enumerate(own)}, [t for texts in own for t in texts[known:]]


def mails(rng: random.Random) -> tuple[Texts, list[str]]:
    """72 authors and 10,008 texts of 30 to 120 words."""
    return _short_texts(rng, 72, 120, 19)


def crowd(rng: random.Random) -> tuple[Texts, list[str]]:
    """500 authors and 3,500 texts of 30 to 120 words."""
    return _short_texts(rng, 500, 5, 2)


def _write_problem(folder: Path, candidates: Texts, unknown: list[str]) -> None:
    for name, texts in (candidates | {"unknown": unknown}).items():
        (folder / name).mkdir(parents=True)
        for number, text in enumerate(texts):
            (folder / name / f"{number}.txt").write_text(text, "utf-8")
    manifest = {
        "folder": "unknown",
        "candidate-authors": [{"author-name": name} for name in candidates],
        "unknown-texts": [{"unknown-text": f"{number}.txt"} for number in range(len(unknown))],
    }
    (folder / "meta-file.json").write_text(json.dumps(manifest))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=1, help="of the comparison with the baseline; 0 skips it")
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "answers")
        for name in FAN_FICTION if repeats else ():
            source = data_folder() / "corpora" / "attribution" / name
            commands = {
                "ours": [*WHOWROTE, "run", "-i", source, "-o", output],
                "baseline": [sys.executable, "-m", "benchmarks.attribution.baselines", source, output],
            }
            ours, baseline = side_by_side(commands, repeats=repeats).values()
            ratio = baseline.seconds / ours.seconds
            print(f"{name}: {ours.seconds:.1f} s, baseline {baseline.seconds:.1f} s, {ratio:.1f} times as fast")
        for make in (novels, mails, crowd):
            source = Path(scratch, make.__name__)
            _write_problem(source, *make(random.Random(0)))
            timing = time_command([*WHOWROTE, "run", "-i", source, "-o", output])
            print(f"{make.__doc__} {timing.seconds:.1f} s ({timing.cpu_seconds:.1f} s of CPU), {timing.peak_mb:.0f} MB")


if __name__ == "__main__":
    main()
