"""PAN 2012 as first released: files like `12AtrainB1.txt` and `12Atest01.txt`, in a training and a test folder."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import entries
from whowrote.pan.layouts.attribution import AttributionCorpus, Task, problem_of, read_candidates, read_unknown
from whowrote.pan.layouts.base import Layout
from whowrote.pan.layouts.reading import Faults
from whowrote.problems import Attribution

# Problems E, F and G are not attribution. An open problem borrows the training texts of its closed twin.
_TRAINED_ON = {"A": "A", "B": "A", "C": "C", "D": "C", "I": "I", "J": "I"}
_KNOWN = re.compile(r"12([ACI])train([A-Z])\d*\.txt", re.IGNORECASE | re.ASCII)
_UNKNOWN = re.compile(r"12([A-DIJ])test(\d+)\.txt", re.IGNORECASE | re.ASCII)


def _files(folder: Path) -> list[Path]:
    return [file for entry in entries(folder) for file in (entries(entry) if entry.is_dir() else [entry])]


def _answers_text(answers: Mapping[str, Attribution]) -> str:
    return "\n".join(
        f"task {letter}\n" + "".join(f"file {name} = {answers[name].author}\n" for name in names)
        for letter, names in groupby(sorted(answers), key=lambda name: name[2])
    )


def _tasks(folder: Path, faults: Faults) -> Iterator[Task]:
    known_files: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    unknown_files: dict[str, dict[str, Path]] = defaultdict(dict)
    for file in _files(folder):
        if match := _KNOWN.fullmatch(file.name):
            known_files[match[1].upper()][match[2].upper()].append(file)
        elif match := _UNKNOWN.fullmatch(file.name):
            unknown_files[match[1].upper()][f"12{match[1].upper()}test{match[2]}"] = file
    candidates = {}
    for letter, files in sorted(unknown_files.items()):
        twin = _TRAINED_ON[letter]
        try:
            if twin not in known_files:
                raise InputError(f"{folder}: no training files like 12{twin}trainA1.txt")
            if twin not in candidates:
                candidates[twin] = read_candidates(known_files[twin], folder, faults)
            unknown = read_unknown(files, folder, faults)
        except InputError as error:
            faults.lose(f"{error}; problem {letter} not answered")
            continue
        problem = problem_of(candidates[twin], unknown, open_set=letter != twin, language="en")
        yield Task(f"problem {letter}", problem, list(unknown), "answers.txt")


class FlatLayout(Layout):
    expected = "files like 12AtrainB1.txt and 12Atest01.txt, together or in two folders (PAN 2012)"
    editions = ("pan12",)

    def recognise(self, folder: Path) -> bool:
        return any(_UNKNOWN.fullmatch(file.name) for file in _files(folder))

    def read(self, folder: Path, faults: Faults, edition: str | None) -> AttributionCorpus:
        return AttributionCorpus("pan12", _tasks(folder, faults), _answers_text)
