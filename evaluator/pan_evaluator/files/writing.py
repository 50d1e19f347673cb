"""Output that is either whole or absent."""

import os
import tempfile
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import naming


def prepare_folder(folder: Path) -> None:
    """Create an output folder and prove it writable, before any work is spent on filling it."""
    with naming(folder):
        if folder.is_file():
            raise InputError(f"{folder}: is a file, not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()


def prepare_page(path: Path) -> None:
    """Insisting on the ending keeps a slip of the hand from replacing answers, truth or a model."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: a report's name must end in .html")
    prepare_folder(path.parent)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, so that an interruption or a full disk leaves any earlier file intact."""
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    with naming(path):
        try:
            with partial.open("wb") as file:
                file.write(content.encode(errors="surrogateescape") if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
