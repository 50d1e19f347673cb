"""The body of a .docx file, as it reads with all tracked changes accepted."""

import io
import zipfile
from pathlib import Path

import docx

from pan_evaluator.files.errors import InputError

MAX_UNPACKED_BYTES = 256 * 2**20
MAX_XML_BYTES = 32 * 2**20  # parsed, it takes many times this in memory

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# python-docx's own `paragraphs` and `text` miss tables, content controls and tracked insertions.
_PARAGRAPHS = ".//w:p[not(ancestor::w:txbxContent)]"
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"


def _check_size(data: bytes, path: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    xml = [member for member in members if member.filename.endswith((".xml", ".rels"))]
    for counted, limit, what in ((members, MAX_UNPACKED_BYTES, "in all"), (xml, MAX_XML_BYTES, "of XML")):
        if sum(member.file_size for member in counted) > limit:
            raise InputError(f"{path}: unpacks to more than the limit of {limit // 2**20} MB {what}")


def read_docx(data: bytes, path: Path) -> str:
    if data.startswith(_OLE_SIGNATURE):
        raise InputError(f"{path}: protected by a password, or an old .doc file; save it as a plain .docx")
    try:
        _check_size(data, path)
        paragraphs = docx.Document(io.BytesIO(data)).element.body.xpath(_PARAGRAPHS)
        return "\n\n".join("".join(run.text for run in paragraph.xpath(_RUNS)) for paragraph in paragraphs)
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib, lxml and python-docx each raise several kinds for a damaged file
        raise InputError(f"{path}: damaged, or not a .docx file") from error
