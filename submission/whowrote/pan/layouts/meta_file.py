"""PAN 2011 and 2012 as TIRA holds them: one problem, described by `meta-file.json`."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import read_json
from whowrote.pan.layouts.attribution import AttributionCorpus, Task, problem_of, read_unknown
from whowrote.pan.layouts.base import Layout
from whowrote.pan.layouts.manifests import Folder, field, language_of, listed_candidates, named_rows
from whowrote.pan.layouts.reading import Faults
from whowrote.problems import Attribution

_MANIFEST = "meta-file.json"
_NOBODY = "candidate00000"


def _answers_text(answers: Mapping[str, Attribution]) -> str:
    rows = [
        {"unknown_text": name, "author": answer.author or _NOBODY, "score": round(answer.confidence, 4)}
        for name, answer in sorted(answers.items())
    ]
    return json.dumps({"answers": rows}, indent=1) + "\n"


def _read_task(folder: Folder, faults: Faults) -> Task:
    manifest = folder.require(_MANIFEST)
    info = read_json(manifest)
    candidates = listed_candidates(info, manifest, folder, faults)
    unknown_folder = Folder(folder.require(field(info, "folder", manifest)))
    files = {}
    for name in named_rows(field(info, "unknown-texts", manifest), "unknown-text", manifest, faults):
        try:
            files[name] = unknown_folder.require(name)
        except InputError as error:
            faults.lose(f"{error}; not answered")
    unknown = read_unknown(files, unknown_folder.path, faults)
    problem = problem_of(candidates, unknown, open_set=None, language=language_of(info))
    return Task(folder.path.resolve().name, problem, list(unknown), "answers.json")


def _tasks(folder: Path, faults: Faults) -> Iterator[Task]:
    try:
        yield _read_task(Folder(folder), faults)
    except InputError as error:
        faults.lose(f"{error}; not answered")


class MetaFileLayout(Layout):
    expected = "meta-file.json and a folder for each candidate (PAN 2011-12 on TIRA)"
    editions = ("pan11", "pan12")

    def recognise(self, folder: Path) -> bool:
        return Folder(folder).find(_MANIFEST) is not None

    def read(self, folder: Path, faults: Faults, edition: str | None) -> AttributionCorpus:
        return AttributionCorpus(edition or "pan12", _tasks(folder, faults), _answers_text)
