"""PAN's directory layouts, and finding a corpus in one of them."""

from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import entries
from whowrote.pan.layouts.base import Layout
from whowrote.pan.layouts.collection import CollectionLayout
from whowrote.pan.layouts.flat import FlatLayout
from whowrote.pan.layouts.info_file import InfoFileLayout
from whowrote.pan.layouts.meta_file import MetaFileLayout
from whowrote.pan.layouts.pairs import PairsLayout
from whowrote.pan.layouts.problem_folders import ProblemFoldersLayout

_FLAT = FlatLayout()
LAYOUTS: tuple[Layout, ...] = (
    PairsLayout(),
    CollectionLayout(),
    MetaFileLayout(),
    ProblemFoldersLayout(),
    InfoFileLayout(),
    _FLAT,
)
_MAX_WRAPPER_DEPTH = 2


def _search(folder: Path, layouts: list[Layout], depth: int) -> dict[Path, Layout]:
    own = next((layout for layout in layouts if layout.recognise(folder)), None)
    if own and own is not _FLAT:
        return {folder: own}
    inner = [entry for entry in entries(folder) if entry.is_dir()] if depth else []
    found = {path: layout for entry in inner for path, layout in _search(entry, layouts, depth - 1).items()}
    # Flat PAN12 spreads over subfolders, so it also answers for a folder that merely holds it among other corpora.
    return {folder: own} if own and set(found.values()) <= {_FLAT} else found


def find_corpora(folder: Path, edition: str | None = None) -> dict[Path, Layout]:
    """The corpus in `folder` or, as after unpacking an archive, the corpora a little way down."""
    layouts = [layout for layout in LAYOUTS if edition is None or edition in layout.editions]
    if not layouts:
        editions = sorted({name for layout in LAYOUTS for name in layout.editions})
        raise InputError(f"unknown edition '{edition}'; choose from: {', '.join(editions)}")
    if found := _search(folder, layouts, _MAX_WRAPPER_DEPTH):
        return found
    names = [entry.name + "/" * entry.is_dir() for entry in entries(folder)]
    seen = ", ".join(names[:8]) + (f" and {len(names) - 8} more" if len(names) > 8 else "") or "nothing"
    expected = (f"  - {layout.expected}" for layout in layouts)
    raise InputError(f"{folder}: not a PAN input directory. Expected one of:", *expected, f"Found: {seen}")
