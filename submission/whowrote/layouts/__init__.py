"""PAN's directory layouts.

A layout is a module with `EXPECTED` (a description for error messages), `EDITIONS`, `recognise(folder)` and
`read(folder, faults, edition)`, which returns a corpus that also knows how its answers are written.
"""

from pathlib import Path
from types import ModuleType

from pan_files.errors import InputError
from pan_files.reading import entries
from whowrote.layouts import collection, flat, meta_file, pairs, problem_folders

LAYOUTS: tuple[ModuleType, ...] = (pairs, collection, meta_file, problem_folders, flat)
_MAX_WRAPPER_DEPTH = 2


def _search(folder: Path, layouts: list[ModuleType], depth: int) -> dict[Path, ModuleType]:
    own = next((layout for layout in layouts if layout.recognise(folder)), None)
    if own and own is not flat:
        return {folder: own}
    inner = [entry for entry in entries(folder) if entry.is_dir()] if depth else []
    found = {path: layout for entry in inner for path, layout in _search(entry, layouts, depth - 1).items()}
    # Flat PAN12 spreads over subfolders, so it also answers for a folder that merely holds it among other corpora.
    return {folder: own} if own and set(found.values()) <= {flat} else found


def find_corpora(folder: Path, edition: str | None = None) -> dict[Path, ModuleType]:
    """The corpus in `folder` or, as after unpacking an archive, the corpora a little way down."""
    layouts = [layout for layout in LAYOUTS if edition is None or edition in layout.EDITIONS]
    if not layouts:
        editions = sorted({name for layout in LAYOUTS for name in layout.EDITIONS})
        raise InputError(f"unknown edition '{edition}'; choose from: {', '.join(editions)}")
    if found := _search(folder, layouts, _MAX_WRAPPER_DEPTH):
        return found
    names = [entry.name + "/" * entry.is_dir() for entry in entries(folder)]
    seen = ", ".join(names[:8]) + (f" and {len(names) - 8} more" if len(names) > 8 else "") or "nothing"
    expected = "".join(f"\n  - {layout.EXPECTED}" for layout in layouts)
    raise InputError(f"{folder}: not a PAN input directory. Expected one of:{expected}\nFound: {seen}")
