"""Files in, text and JSON out, within stated limits."""

import codecs
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import chardet

from pan_evaluator.files.errors import InputError

MAX_FILE_BYTES = 64 * 2**20
# What English, Spanish and Greek are saved in. Offering chardet every code page only adds wrong guesses.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp850"),
    "iso8859-1",  # without it, chardet takes one English Windows file in ten for a Mac or DOS one
    *("cp1253", "iso8859-7", "mac-greek", "cp737", "cp869"),
    *("cp1250", "cp1251", "gb18030"),  # the commonest others, which would pass for garbled Spanish or Greek
)
# Stands for bytes that the encoding has no character for. Unlike U+FFFD, no file can hold it.
_UNDECODED = "\udcff"
MARK_UNDECODED = "pan_evaluator.mark"
codecs.register_error(MARK_UNDECODED, lambda error: (_UNDECODED, cast(UnicodeDecodeError, error).end))
_STRAY_NAMES = {"thumbs.db", "desktop.ini", "__macosx"}


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn the operating system's refusals into an error that names the path."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error


def entries(folder: Path) -> list[Path]:
    """A folder's contents in name order, without what file managers and editors leave behind."""
    with naming(folder):
        names = sorted(os.listdir(folder))  # noqa: PTH208 (strings sort several times as fast as paths)
    return [folder / name for name in names if not name.startswith((".", "~$")) and name.lower() not in _STRAY_NAMES]


def read_bytes(path: Path) -> bytes:
    with naming(path):
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
        if not path.is_file():
            raise InputError(
                f"{path}: {'a folder, where a file is expected' if path.is_dir() else 'not a regular file'}"
            )
        return path.read_bytes()


@lru_cache(maxsize=256)  # PAN's corpora hold the same file many times
def _detect(data: bytes) -> str | None:
    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=max(len(data), 1), no_match_encoding="utf-8")[
        "encoding"
    ]


def _is_mostly_utf8(data: bytes) -> bool:
    """One stray byte makes chardet rule UTF-8 out. Text in a code page is seldom valid UTF-8 by chance."""
    text = data.decode(errors=MARK_UNDECODED)
    broken = text.count(_UNDECODED)
    return 2 * (len(text) - len(text.encode("ascii", "ignore")) - broken) >= broken


def encoding_of(data: bytes, path: Path) -> str:
    encoding = _detect(data)
    if encoding is None:
        raise InputError(f"{path}: binary data, not text")
    is_code_page = not encoding.lower().startswith(("utf", "ascii", "gb"))
    return "utf-8" if is_code_page and _is_mostly_utf8(data) else encoding


def refuse_undecoded(text: str, path: Path, first_line: int = 1) -> None:
    """For text that was decoded with MARK_UNDECODED. Which letter a stray byte meant would be a guess."""
    if (at := text.find(_UNDECODED)) >= 0:
        line, before = first_line + text.count("\n", 0, at), text[max(0, at - 20) : at].rpartition("\n")[2]
        where = f'after "{before}"' if before else "at the start of the line"
        raise InputError(f"{path}:{line}: mixes encodings: a byte {where} is not in that of the rest; retype it")


def decode(data: bytes, path: Path) -> str:
    """The text of a file's bytes, with no byte-order mark and with `\\n` line ends."""
    encoding = encoding_of(data, path)
    # An incremental decoder holds back the half character at the end of a file that was cut to size.
    decoder = codecs.getincrementaldecoder(encoding)
    text = decoder(MARK_UNDECODED).decode(data)
    if _UNDECODED in text and encoding.lower().startswith("utf-8"):
        from bs4 import UnicodeDammit

        text = decoder(MARK_UNDECODED).decode(UnicodeDammit.detwingle(data))  # mends pasted Windows quotes and dashes
    refuse_undecoded(text, path)
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def parse_json(text: str, path: Path, line: int | None = None) -> Any:
    """Parse a whole file, or line number `line` of a JSON Lines file."""
    refuse_undecoded(text, path, line or 1)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{line or error.lineno}: broken JSON: {error.msg}") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}:{line or 1}: JSON nested too deeply, or a number too long") from error


def read_json(path: Path) -> Any:
    return parse_json(read_text(path), path)
