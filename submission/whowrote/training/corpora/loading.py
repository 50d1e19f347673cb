"""Reads each kind of corpus into texts with their writers."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from pan_evaluator.files.reading import entries, naming, read_json
from whowrote.pan.layouts.reading import read_document
from whowrote.text.languages import GENERIC, PACKS, choose_pack
from whowrote.text.normalise import normalise
from whowrote.training.corpora.catalogue import LISTINGS, SAME_NAMES, SAME_WRITER, Listing
from whowrote.training.corpora.splits import components, copies
from whowrote.training.corpora.writings import WriterCorpus, Writing
from whowrote.training.labelled import LabelledCorpus, read_attributions

_NOT_WRITERS = {"disputed", "joint"}  # folders of the Federalist papers
_SITTING = re.compile(r"\d{4}-\d\d-\d\d")


def _writer(corpus: str, name: str) -> str:
    full = f"{SAME_NAMES[0] if corpus in SAME_NAMES else corpus}/{name}"
    return SAME_WRITER.get(full, full)


def _listing(name: str) -> Listing:
    return LISTINGS.get(name, Listing(name))


def _named_corpus(name: str, writings: list[Writing]) -> WriterCorpus:
    return WriterCorpus(name, PACKS.get(name.partition("-")[0], GENERIC).code, _listing(name).genre, writings)


def read_genre(path: Path) -> WriterCorpus:
    """JSON lines with `author`, `text`, and maybe `topic` or `work`."""
    listing, writings = _listing(path.stem), []
    with naming(path), path.open(encoding="utf-8") as lines:
        for number, row in enumerate(map(json.loads, lines)):
            topic = row.get("topic") if listing.topic_is_subject else None
            circle = listing.circle and re.match(listing.circle, row.get("topic") or row["work"])
            source = row.get("work") or topic or f"text {number}"
            writer = _writer(path.stem, row["author"])
            writings.append(Writing(normalise(row["text"]), writer, source, topic, circle[0] if circle else None))
    return _named_corpus(path.stem, writings)


def read_authors(folder: Path) -> WriterCorpus:
    """`<author>/<text>.txt`. A speech's name starts with the date of its sitting."""
    writings = []
    for author in entries(folder):
        for path in entries(author) if author.is_dir() and author.name not in _NOT_WRITERS else ():
            sitting = match[0] if (match := _SITTING.match(path.name)) else None
            source = sitting or f"{author.name}/{path.stem}"
            writings.append(Writing(read_document(path), _writer(folder.name, author.name), source, sitting))
    return _named_corpus(folder.name, writings)


def _pan_corpus(name: str, genre: str, writings: Sequence[Writing], rivals: Sequence[tuple[str, str]]) -> WriterCorpus:
    """Names that share a text become one name, and each text is kept once."""
    numbers = {writer: number for number, writer in enumerate(dict.fromkeys(own.writer for own in writings))}
    first: dict[int, Writing] = {}
    copy_numbers = copies([writing.text for writing in writings]).tolist()
    links = [
        (numbers[own.writer], numbers[first.setdefault(copy, own).writer])
        for own, copy in zip(writings, copy_numbers, strict=True)
    ]
    names = dict(zip(numbers, (f"{name}/{group}" for group in components(len(numbers), links)), strict=True))
    kept = [replace(writing, writer=names[writing.writer]) for writing in first.values()]
    known_apart = frozenset(frozenset((names[a], names[b])) for a, b in rivals if names[a] != names[b])
    return WriterCorpus(name, choose_pack(writing.text for writing in kept).code, genre, kept, known_apart)


def _rivals_within(problem: Sequence[Writing]) -> list[tuple[str, str]]:
    return list(combinations(sorted({writing.writer for writing in problem}), 2))


def _from_problems(name: str, genre: str, problems: Sequence[Sequence[Writing]]) -> WriterCorpus:
    rivals = [pair for problem in problems for pair in _rivals_within(problem)]
    return _pan_corpus(name, genre, [writing for problem in problems for writing in problem], rivals)


def writers_of(corpus: LabelledCorpus, genre: str) -> WriterCorpus:
    """What a verification corpus's truth tells of who wrote which of its texts."""
    writings, rivals = [], []
    for number, (problem, same) in enumerate(zip(corpus.problems, corpus.same_author, strict=True)):
        known, unknown = f"{number}", f"{number}" if same else f"{number} other"
        writings += [Writing(text, known, f"{number}/{at}") for at, text in enumerate(problem.known)]
        writings.append(Writing(problem.unknown, unknown, f"{number}/unknown"))
        rivals.append((known, unknown))
    return _pan_corpus(corpus.name, genre, writings, rivals)


def read_fan_fiction(folders: Sequence[Path]) -> Iterator[WriterCorpus]:
    """PAN 2018 and 2019, by language. A problem's unknown texts are all in one fandom."""
    by_language = defaultdict(list)
    for folder in folders:
        for name, labelled in read_attributions(folder).items():
            where, problem = f"{folder.name}/{name}", labelled.problem
            known = [
                Writing(text, f"{where}/{author}", f"{where}/known")
                for author, texts in problem.candidates.items()
                for text in texts
            ]
            unknown = zip(problem.unknown, labelled.truth, strict=True)
            by_language[problem.language].append(
                known + [Writing(text, f"{where}/{author}", where, where) for text, author in unknown if author]
            )
    return (_from_problems(f"fan-fiction-{label}", "fan fiction", problems) for label, problems in by_language.items())


def read_clustering(folder: Path) -> Iterator[WriterCorpus]:
    """PAN 2016, by language and genre."""
    by_kind = defaultdict(list)
    for row in read_json(folder / "info.json"):
        where = row["folder"]
        by_kind[row["language"], row["genre"]].append(
            [
                Writing(
                    read_document(folder / where / entry["document"]),
                    f"{where}/{number}",
                    f"{where}/{entry['document']}",
                )
                for number, cluster in enumerate(read_json(folder / "truth" / where / "clustering.json"))
                for entry in cluster
            ]
        )
    return (_from_problems(f"pan16-{label}-{genre}", genre, problems) for (label, genre), problems in by_kind.items())
