"""People's own files and folders, as normalised text. A format's library is imported only when a file needs it."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import decode, entries, naming, read_bytes
from pan_evaluator.pages.markup import GENERATOR
from whowrote.text.normalise import normalise

MAX_CHARACTERS = 10_000_000

Reader = Callable[[bytes, Path], str]


def _lazily(module: str, function: str) -> Reader:
    return lambda data, path: getattr(import_module(f"{__name__}.{module}"), function)(data, path)


_READERS: dict[str, Reader] = {
    ".txt": decode,
    **dict.fromkeys((".md", ".markdown"), _lazily("markup", "read_markdown")),
    **dict.fromkeys((".html", ".htm"), _lazily("markup", "read_html")),
    ".docx": _lazily("word", "read_docx"),
    ".pdf": _lazily("pdf", "read_pdf"),
}
_FORMATS = ".txt, .md, .docx, .pdf or .html"


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    sha256: str  # of the file


def load_document(path: str | Path) -> Document:
    """Read a .txt, .md, .docx, .pdf or .html file. It raises InputError if the file gives no text."""
    path = Path(path)
    data = read_bytes(path)
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        raise InputError(f"{path}: not a {_FORMATS} file; save it as one of those")
    text = reader(data, path) if data else ""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{path}: longer than the limit of {MAX_CHARACTERS:,} characters")
    if not (text := normalise(text)):
        raise InputError(f"{path}: holds no text")
    return Document(path, text, hashlib.sha256(data).hexdigest())


def _is_folder(path: Path) -> bool:
    with naming(path):
        return path.is_dir()


def _files_below(folder: Path, say: Callable[[str], None]) -> Iterator[Path]:
    for entry in entries(folder):
        if _is_folder(entry) and not entry.is_symlink():  # a link could lead in a circle
            yield from _files_below(entry, say)
        elif entry.suffix.lower() in (".html", ".htm") and GENERATOR.encode() in read_bytes(entry)[:200]:
            say(f"warning: {entry}: one of whowrote's own reports; skipped")
        elif entry.suffix.lower() in _READERS:
            yield entry
        else:
            say(f"warning: {entry}: not a {_FORMATS} file; skipped")


def load_documents(paths: Iterable[Path], say: Callable[[str], None]) -> list[Document]:
    """Files, and all documents below folders. One that cannot be read stops the case: it might have changed it."""
    files = []
    for path in paths:
        found = list(_files_below(path, say)) if _is_folder(path) else [path]
        if not found:
            raise InputError(f"{path}: the folder holds no {_FORMATS} file")
        files += found
    return [load_document(file) for file in dict.fromkeys(files)]


def load_candidates(folder: Path, say: Callable[[str], None]) -> dict[str, list[Document]]:
    """Each subfolder's documents, under its name."""
    candidates = {}
    for entry in entries(folder):
        if _is_folder(entry):
            candidates[entry.name] = load_documents([entry], say)
        else:
            say(f"warning: {entry}: not inside a candidate's folder; skipped")
    if not candidates:
        raise InputError(f"{folder}: holds no folders; give each candidate a folder of their texts")
    return candidates
