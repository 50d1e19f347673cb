"""Which reader a file needs. A format's library is imported only when a file needs it."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import decode
from whowrote.text.readers.chat import parse_chat
from whowrote.text.readers.contents import Columns, Contents

# Their versions can change what is read, so a finding records them.
LIBRARIES = ("chardet", "pypdf", "python-docx", "beautifulsoup4", "markdown-it-py")

Reader = Callable[[bytes, Path], Contents]


def _lazily(module: str, function: str) -> Reader:
    return lambda data, path: Contents.of(
        getattr(import_module(f"{__package__}.{module}"), function)(data, path),
    )


def _read_plain(data: bytes, path: Path) -> Contents:
    text = decode(data, path)
    return parse_chat(text) or Contents.of(text)


_READERS: dict[str, Reader] = {
    ".txt": _read_plain,
    **dict.fromkeys((".md", ".markdown"), _lazily("markup", "read_markdown")),
    **dict.fromkeys((".html", ".htm"), _lazily("markup", "read_html")),
    ".docx": _lazily("word", "read_docx"),
    ".pdf": _lazily("pdf", "read_pdf"),
}
FORMATS = ".txt, .md, .docx, .pdf or .html"


def has_known_ending(path: Path) -> bool:
    return path.suffix.lower() in _READERS


def read_contents(data: bytes, path: Path, columns: Columns) -> Contents:
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        raise InputError(f"{path}: not a {FORMATS} file; save it as one of those")
    return reader(data, path) if data else Contents.of("")
