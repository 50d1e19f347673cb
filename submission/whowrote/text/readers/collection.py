"""Files whose writers are all unknown. Each stands alone, so one that cannot be read costs only itself."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import entries
from whowrote.text.readers import Document, Say, Selection, Skipped, _disputed_document, _is_folder, _open_among


def _skipped(path: Path, error: InputError) -> Skipped:
    return Skipped.of(path, str(error).removeprefix(f"{path}: "))


def files_among(paths: Iterable[Path], say: Say, *, follow_links: bool = True) -> Iterator[Path]:
    """The files named, and those below the folders named. None is opened."""
    for path in paths:
        try:
            if not _is_folder(path):
                yield path
            elif follow_links or not path.is_symlink():  # a link could lead in a circle
                yield from files_among(entries(path), say, follow_links=False)
            else:
                say(Skipped.of(path, "a link to a folder"))
        except InputError as error:
            say(_skipped(path, error))


def load_each(files: Iterable[Path], say: Say, selection: Selection) -> Iterator[Document]:
    for path in files:
        try:
            yield from (_disputed_document(file, selection) for file in _open_among([path], say, selection.columns))
        except InputError as error:
            say(_skipped(path, error))
