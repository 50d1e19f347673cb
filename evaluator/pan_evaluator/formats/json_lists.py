"""The lists of objects in which attribution editions keep authors, truth and answers."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import parse_json
from pan_evaluator.findings import Findings, quoted
from pan_evaluator.formats.base import Entry, read_composed
from pan_evaluator.formats.locating import beside


def records(
    path: Path, under: str | None, keys: tuple[str, ...], findings: Findings
) -> Iterator[tuple[int | None, dict[str, Any]]]:
    """Each object, with its line, of the file's bare list or its list `under` a key. `keys` must hold strings."""
    text = read_composed(path)
    document = parse_json(text, path) if text.strip() else []
    listed = document.get(under) if isinstance(document, dict) else document
    wanted = " and ".join(f'"{key}"' for key in keys)
    if not isinstance(listed, list):
        raise InputError(f"{path}:1: expected a list of objects with {wanted}" + (f' under "{under}"' if under else ""))
    # The JSON parser keeps no positions, so an object's line is that of the next mention of its first key.
    mention = re.compile(rf'"{keys[0]}"\s*:')
    lines = (number for number, line in enumerate(text.split("\n"), 1) for _ in mention.finditer(line))
    for position, record in enumerate(listed, 1):
        line = next(lines, None) if isinstance(record, dict) and keys[0] in record else None
        if isinstance(record, dict) and all(isinstance(record.get(key), str) for key in keys):
            yield line, record | {key: record[key].strip() for key in keys}
        else:
            findings.fault(path, line, "bad entry", f"entry {position} needs {wanted} as strings: {quoted(record)}")


def candidates(truth_file: Path, manifest_name: str, truth: Iterable[Entry], findings: Findings) -> frozenset[str]:
    """The authors in the truth, and those that the manifest beside it lists, if there is one."""
    authored = [entry for entry in truth if entry.value is not None]
    listed = set()
    if manifest := beside(truth_file, manifest_name):
        listed = {row["author-name"] for _, row in records(manifest, "candidate-authors", ("author-name",), findings)}
        for entry in authored:
            if entry.value not in listed:
                detail = f"{quoted(entry.value)} is not in {manifest.name}; taken as one more candidate"
                findings.warn(entry.path, entry.line, "unlisted author", detail)
    return frozenset(listed.union(entry.value for entry in authored))
