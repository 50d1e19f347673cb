"""Truth and answer files, one module for each way of writing them."""

from fnmatch import fnmatchcase
from pathlib import Path

from pan_evaluator.files.reading import entries, read_text
from pan_evaluator.formats.base import Format
from pan_evaluator.formats.clustering import CLUSTERS, INFO, ClusteringFormat
from pan_evaluator.formats.collection import MANIFEST, CollectionFormat
from pan_evaluator.formats.flat import TEXT_NAME, Flat
from pan_evaluator.formats.lines import LineFormat
from pan_evaluator.formats.locating import find_file, find_files
from pan_evaluator.formats.meta_file import MetaFile
from pan_evaluator.formats.pairs import Pairs

_TRUTH_NAMES = (MANIFEST, "ground-truth.json", "truth.txt", "ground-truth.txt", "truth.jsonl", "*truth.jsonl", CLUSTERS)


def holds_truth(folder: Path) -> bool:
    """Whether the folder itself is a corpus's. A lone `clustering.json` does not tell: a run's looks the same."""
    names = (entry.name.lower() for entry in entries(folder))
    found = any(fnmatchcase(name, pattern) for name in names for pattern in _TRUTH_NAMES if pattern != CLUSTERS)
    return found or any(folder.glob(f"truth/*/{CLUSTERS}"))


def format_of(truth: Path) -> Format:
    """Find the truth file at or below a path, and tell how it is written."""
    found = find_files(truth.parent if truth.name == INFO else truth, _TRUTH_NAMES, "truth")
    if found[0].name.lower() == CLUSTERS:
        return ClusteringFormat(found)
    path = find_file(truth, _TRUTH_NAMES, "truth")
    if path.name.lower() == MANIFEST:
        return CollectionFormat(path)
    if path.suffix.lower() == ".jsonl":
        return Pairs(path)
    text = read_text(path)
    if path.suffix.lower() == ".json":
        return CollectionFormat(path) if '"ground_truth"' in text else MetaFile(path)
    return Flat(path) if TEXT_NAME.search(text) else LineFormat(path)
