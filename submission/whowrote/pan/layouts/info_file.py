"""PAN 2016 and 2017: `info.json` lists problems, each a folder of documents to be grouped by author."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import read_json, read_text
from pan_evaluator.formats.clustering import CLUSTERS, INFO, RANKING
from pan_evaluator.measures.clustering import Link
from whowrote.pan.layouts.base import Layout
from whowrote.pan.layouts.clustering import ClusteringCorpus, ClusteringTask
from whowrote.pan.layouts.manifests import Folder, language_of, named_rows, text_files
from whowrote.pan.layouts.reading import Faults, read_document


def _answer_files(groups: Iterable[Iterable[str]], links: Iterable[Link]) -> dict[str, str]:
    clusters = ([{"document": name} for name in group] for group in groups)
    ranking = ({"document1": one, "document2": other, "score": round(score, 8)} for one, other, score in links)
    return {CLUSTERS: _one_a_line(clusters), RANKING: _one_a_line(ranking)}


def _one_a_line(rows: Iterable[object]) -> str:
    return "[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n"


def _read_task(folder: Path, language: str | None, faults: Faults) -> ClusteringTask:
    texts, files = {}, text_files(folder)
    if not files:
        raise InputError(f"{folder}: holds no .txt file")
    for path in files:
        try:
            texts[path.name] = read_document(path)
        except InputError as error:
            faults.lose(f"{error}; put in a cluster of its own")
    return ClusteringTask(folder.name, [path.name for path in files], texts, language)


def _tasks(folder: Folder, faults: Faults) -> Iterator[ClusteringTask]:
    manifest = folder.require(INFO)
    for name, row in named_rows(read_json(manifest), "folder", manifest, faults).items():
        try:
            yield _read_task(folder.require(name), language_of(row), faults)
        except InputError as error:
            faults.lose(f"{error}; problem {name} not answered")


class InfoFileLayout(Layout):
    expected = "info.json and a folder of documents for each problem (PAN 2016-17)"
    editions = ("pan16", "pan17")

    def recognise(self, folder: Path) -> bool:
        """The manifest's name is a common one, so its contents are asked too."""
        manifest = Folder(folder).find(INFO)
        try:
            return manifest is not None and '"folder"' in read_text(manifest)
        except InputError:
            return False

    def read(self, folder: Path, faults: Faults, edition: str | None) -> ClusteringCorpus:
        return ClusteringCorpus(edition or "pan16/pan17", _tasks(Folder(folder), faults), _answer_files)
