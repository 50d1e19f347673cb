"""What an attribution layout gives the rest of the program, and how the files of one problem are read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pan_evaluator.files.errors import InputError
from whowrote.pan.layouts.reading import Faults, read_document, read_usable
from whowrote.problems import Attribution, AttributionProblem

Candidates = dict[str, dict[str, str]]  # each one's texts, by path


@dataclass(frozen=True)
class Task:
    name: str
    problem: AttributionProblem
    ids: list[str]  # of `problem.unknown`, in their order
    answers_name: str  # tasks may share an answers file


@dataclass(frozen=True)
class AttributionCorpus:
    edition: str
    tasks: Iterable[Task]  # read as they are needed, once
    answers_text: Callable[[Mapping[str, Attribution]], str]  # one answers file, from the answers by id


def read_candidates(files: Mapping[str, Sequence[Path]], where: Path, faults: Faults) -> Candidates:
    """Each candidate's usable texts. One who has none is named and left out."""
    candidates = {}
    for name, paths in files.items():
        if texts := read_usable(paths, faults):
            candidates[name] = texts
        else:
            faults.lose(f"{where}: candidate {name} has no {'readable' if paths else 'known'} text; left out")
    if not candidates:
        raise InputError(f"{where}: no candidate has a readable text")
    return candidates


def problem_of(
    candidates: Candidates, unknown: Mapping[str, str], *, open_set: bool | None, language: str | None
) -> AttributionProblem:
    texts = {name: tuple(own.values()) for name, own in candidates.items()}
    paths = {name: tuple(own) for name, own in candidates.items()}
    return AttributionProblem(texts, tuple(unknown.values()), open_set, language, paths)


def read_unknown(files: Mapping[str, Path], where: Path, faults: Faults) -> dict[str, str]:
    """The usable unknown texts, by id. Each of the others loses its own answer."""
    texts = {}
    for name, path in files.items():
        try:
            texts[name] = read_document(path)
        except InputError as error:
            faults.lose(f"{error}; not answered")
    if not texts:
        raise InputError(f"{where}: no readable unknown text")
    return texts
