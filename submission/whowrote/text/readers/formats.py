"""Which reader a file needs. Its first bytes overrule its ending, and a library is imported only if it is needed."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import decode
from whowrote.text.readers.chat import parse_chat
from whowrote.text.readers.contents import Columns, Contents

# Their versions can change what is read, so a finding records them.
LIBRARIES = ("chardet", "pypdf", "lxml", "striprtf", "beautifulsoup4", "markdown-it-py")
FORMATS = ".txt, .md, .html, .docx, .odt, .rtf, .pdf, .eml, .mbox, .csv or WhatsApp .zip"

Reader = Callable[[bytes, Path], Contents]


def _lazily(module: str, function: str) -> Reader:
    return lambda data, path: getattr(import_module(f"{__package__}.{module}"), function)(data, path)


def _read_plain(data: bytes, path: Path) -> Contents:
    return Contents.of(decode(data, path))


def _read_misnamed(data: bytes, path: Path) -> Contents:
    """For a file that lacks the signature of the format that its ending promises. LibreOffice opens it as text."""
    if re.search(rb"\0\0\0|endobj|PK\x01\x02", data):
        raise InputError(f"{path}: damaged, or not a {path.suffix.lower()} file")
    return _read_plain(data, path)


# Microsoft's old container names its streams in UTF-16.
_OLD_OFFICE_KINDS = {
    "EncryptedPackage": "protected by a password; save a copy without it",
    "__substg1.0": "an Outlook .msg file; save it as .eml",
    "WordDocument": "an old .doc file; save it as .docx",
    "Workbook": "an old Excel workbook; save its sheet of messages as CSV",
}


def _refuse_old_office(data: bytes, path: Path) -> Contents:
    causes = (cause for stream, cause in _OLD_OFFICE_KINDS.items() if stream.encode("utf-16-le") in data)
    raise InputError(f"{path}: {next(causes, 'an old Office file, or one with a password; save it as a plain .docx')}")


def _refusal(cause: str) -> Reader:
    def refuse(data: bytes, path: Path) -> Contents:
        raise InputError(f"{path}: {cause}")

    return refuse


_read_html, _read_mail = _lazily("markup", "read_html"), _lazily("mail", "read_mail")

_OPENING_BYTES = 4096
_BLANK = rb"(?:\xef\xbb\xbf)?\s*"
_HEADER = rb"[!-9;-~]+:[^\n]*\n(?:[ \t][^\n]*\n)*+"
_BY_SIGNATURE: dict[bytes, Reader] = {
    rb"PK\x03\x04": _lazily("archives", "read_archive"),
    rb"\xd0\xcf\x11\xe0": _refuse_old_office,
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": _refusal("a picture; run OCR on it first"),
    _BLANK + rb"\{\\rtf": _lazily("rtf", "read_rtf"),
    rb"(?s:.{0,1024}?)%PDF-\d\.\d[ \t]*[\r\n]": _lazily("pdf", "read_pdf"),
    _BLANK + rb"<\?xml[^>]*>\s*<office:document\b": _refusal("flat OpenDocument XML; save it as .odt"),
    _BLANK + rb"<\?xml[^>]*>\s*<\?mso-application": _refusal("Office's XML format; save it as .docx"),
    _BLANK + rb"(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*+(?i:<!doctype html|<html\b)": _read_html,
    # Headers that only a program writes. Those that someone pasted above a text are left for cleaning.
    _BLANK + rb"From \S+ +[A-Z][a-z]{2},? [^\n]*\d\d:\d\d[^\n]*\n" + _HEADER: _read_mail,
    _BLANK + rb"(?:%b)*?(?i:MIME-Version: 1|Message-ID:\s+<|Received: (?:from|by) )" % _HEADER: _read_mail,
}
_TABLE_ENDINGS = (".csv", ".tsv")
_BY_ENDING: dict[str, Reader] = {
    ".txt": _read_plain,
    **dict.fromkeys((".md", ".markdown"), _lazily("markup", "read_markdown")),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _read_html),
    **dict.fromkeys((".eml", ".mbox"), _read_mail),
    **dict.fromkeys((".docx", ".odt", ".rtf", ".pdf", ".zip"), _read_misnamed),
}


def has_known_ending(path: Path) -> bool:
    return path.suffix.lower() in (*_BY_ENDING, *_TABLE_ENDINGS)


def read_contents(data: bytes, path: Path, columns: Columns) -> Contents:
    if not data:
        return Contents.of("")
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # which would hide the signature
        data = BOM_UTF8 + decode(data, path).encode()
    opening, ending = data[:_OPENING_BYTES], path.suffix.lower()
    reader = next((reader for signature, reader in _BY_SIGNATURE.items() if re.match(signature, opening)), None)
    if reader is None and ending in _TABLE_ENDINGS:
        from whowrote.text.readers.table import read_table

        return read_table(data, path, columns)
    if not (reader := reader or _BY_ENDING.get(ending)):
        raise InputError(f"{path}: not a {FORMATS} file; save it as one of those")
    contents = reader(data, path)
    # A chat's export may have been pasted into a document of any format.
    if len(contents.messages) == 1 and not contents.senders and (chat := parse_chat(contents.messages[0].exact().text)):
        return Contents(chat.messages, [*contents.set_aside, *chat.set_aside], chat.joint)
    return contents
