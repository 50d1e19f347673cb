"""PAN 2018 and 2019: `collection-info.json` lists problems, each a folder with its `problem-info.json`."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import entries, read_json
from whowrote.pan.layouts.attribution import AttributionCorpus, Task, problem_of, read_unknown
from whowrote.pan.layouts.base import Layout
from whowrote.pan.layouts.manifests import Folder, field, language_of, listed_candidates, named_rows, text_files
from whowrote.pan.layouts.reading import Faults
from whowrote.problems import Attribution

_MANIFEST = "collection-info.json"
_PROBLEM_MANIFEST = "problem-info.json"
_ONLY_IN_2019 = "fandom-info.json"
_NOBODY = "<UNK>"


def _answers_text(answers: Mapping[str, Attribution]) -> str:
    rows = [
        {"unknown-text": name, "predicted-author": answer.author or _NOBODY} for name, answer in sorted(answers.items())
    ]
    return json.dumps(rows, indent=1) + "\n"


def _languages(folder: Folder, faults: Faults) -> dict[str, str | None]:
    """Each problem's language label. The folders suffice, so a broken manifest only earns a warning."""
    manifest = folder.require(_MANIFEST)
    try:
        rows = named_rows(read_json(manifest), "problem-name", manifest, faults)
    except InputError as error:
        faults.warn(f"{error}; going by the folders alone")
        return {
            path.name: None for path in entries(folder.path) if path.is_dir() and Folder(path).find(_PROBLEM_MANIFEST)
        }
    return {name: language_of(row) for name, row in rows.items()}


def _read_task(folder: Folder, language: str | None, edition: str | None, faults: Faults) -> Task:
    manifest = folder.require(_PROBLEM_MANIFEST)
    info = read_json(manifest)
    candidates = listed_candidates(info, manifest, folder, faults)
    unknown_folder = folder.require(field(info, "unknown-folder", manifest))
    unknown = read_unknown({path.name: path for path in text_files(unknown_folder)}, unknown_folder, faults)
    # Without the file, a problem may be 2018's or from 2019's test set.
    open_set = edition == "pan19" if edition else True if folder.find(_ONLY_IN_2019) else None
    problem = problem_of(candidates, unknown, open_set=open_set, language=language)
    return Task(folder.path.name, problem, list(unknown), f"answers-{folder.path.name}.json")


def _tasks(folder: Folder, edition: str | None, faults: Faults) -> Iterator[Task]:
    for name, language in _languages(folder, faults).items():
        try:
            yield _read_task(Folder(folder.require(name)), language, edition, faults)
        except InputError as error:
            faults.lose(f"{error}; problem {name} not answered")


class CollectionLayout(Layout):
    expected = "collection-info.json and a folder for each problem (PAN 2018-19)"
    editions = ("pan18", "pan19")

    def recognise(self, folder: Path) -> bool:
        return Folder(folder).find(_MANIFEST) is not None

    def read(self, folder: Path, faults: Faults, edition: str | None) -> AttributionCorpus:
        return AttributionCorpus(edition or "pan18/pan19", _tasks(Folder(folder), edition, faults), _answers_text)
