"""Corpora laid out as `<author>/<text>.txt`, from which further problems are generated."""

import re
from collections import defaultdict
from pathlib import Path

from pan_evaluator.files.reading import entries
from whowrote.pan.layouts.reading import read_document

_NOT_AUTHORS = {"disputed", "joint"}  # folders of the Federalist papers
_SITTING = re.compile(r"\d{4}-\d\d-\d\d")


def read_authors(folder: Path) -> dict[str, dict[str, list[str]]]:
    """Each author's texts, by source: a work, or a parliament's sitting.

    Texts from one source share a topic, so they must never stand on both sides of a problem.
    """
    authors = {}
    for author in entries(folder):
        if author.is_dir() and author.name not in _NOT_AUTHORS:
            sources = defaultdict(list)
            for path in entries(author):
                sitting = _SITTING.match(path.name)
                sources[sitting[0] if sitting else f"{author.name}/{path.stem}"].append(read_document(path))
            authors[author.name] = dict(sources)
    return authors
