"""ZIP files, which is what .docx and .odt files and WhatsApp's exports are. Only the parts with text are unpacked."""

import io
import zipfile
from pathlib import Path, PurePosixPath

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import decode
from whowrote.text.readers.chat import parse_chat
from whowrote.text.readers.contents import Contents, NotADocument

MAX_UNPACKED_BYTES = 32 * 2**20  # parsed, XML takes many times this in memory

_MANIFEST = "meta-inf/manifest.xml"  # OpenDocument's
# A part that gives away each kind of file that is not read.
_OTHER_KINDS = {
    "xl/workbook.xml": "an Excel workbook; save its sheet of messages as CSV",
    "ppt/presentation.xml": "a PowerPoint presentation; save it as PDF",
    "index/document.iwa": "an Apple Pages file; export it to Word",
    "meta-inf/container.xml": "an e-book; save its text as .txt",
}


class Archive:
    def __init__(self, data: bytes, path: Path) -> None:
        self.path = path
        self._allowance = MAX_UNPACKED_BYTES
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except Exception as error:  # zipfile raises several kinds
            raise InputError(f"{path}: damaged or cut short; its table of contents cannot be read") from error
        # Word minds neither the letter case of a part's name nor the direction of its slashes.
        self.parts = {part.filename.replace("\\", "/").lstrip("/").lower(): part for part in self._zip.infolist()}

    def read(self, name: str) -> bytes:
        if (part := self.parts.get(name)) is None:
            raise InputError(f"{self.path}: damaged; its part {name} is missing")
        self._allowance -= part.file_size
        if self._allowance < 0:
            raise InputError(f"{self.path}: its text unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
        if part.flag_bits & 1:
            raise InputError(f"{self.path}: protected by a password; unpack it first")
        try:
            with self._zip.open(part) as file:
                return file.read(part.file_size + 1)  # never more than it says that it holds
        except Exception as error:  # zipfile and each decompressor raise their own kinds
            raise InputError(f"{self.path}: damaged; its part {name} cannot be unpacked") from error


def _chat_in(archive: Archive) -> Contents:
    texts = [PurePosixPath(name) for name in archive.parts if name.endswith(".txt") and "__macosx" not in name]
    # Text files that were sent in the chat lie beside it.
    named = [name for name in texts if name.name == "_chat.txt" or "whatsapp" in name.name] or texts
    if len(named) == 1 and (chat := parse_chat(decode(archive.read(str(named[0])), archive.path))):
        return chat
    raise NotADocument(f"{archive.path}: an archive, but not of one WhatsApp chat; unpack it first")


def read_archive(data: bytes, path: Path) -> Contents:
    archive = Archive(data, path)
    if kind := next((kind for part, kind in _OTHER_KINDS.items() if part in archive.parts), None):
        raise InputError(f"{path}: {kind}")
    if _MANIFEST in archive.parts and b":encryption-data" in archive.read(_MANIFEST):
        raise InputError(f"{path}: protected by a password; save a copy without it")
    if "content.xml" in archive.parts:
        from whowrote.text.readers.opendocument import read_odt

        return read_odt(archive)
    if any(name.startswith("word/") or name == "_rels/.rels" for name in archive.parts):
        from whowrote.text.readers.word import read_docx

        return read_docx(archive)
    return _chat_in(archive)
