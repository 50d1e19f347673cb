"""The body of a .docx file, as it reads with all tracked changes accepted.

python-docx is no help here: it refuses Strict Open XML, and any file that lacks a part, even a picture.
"""

import re
from collections.abc import Iterator
from functools import partial

from lxml import etree

from pan_evaluator.files.errors import InputError
from whowrote.text.readers import reasons
from whowrote.text.readers.archives import Archive
from whowrote.text.readers.contents import Contents
from whowrote.text.readers.office import (
    PARAGRAPH_BREAK,
    QUOTATION_STYLES,
    Element,
    attribute,
    contents_of,
    name_of,
    parse_xml,
    pieces_of,
)

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_BODY = {
    "del": reasons.DELETED,
    "moveFrom": reasons.DELETED,
    "txbxContent": reasons.TEXT_BOX,
    "oMath": "an equation",
}
_SIDE_PARTS = {
    re.compile(r"word/(?:header|footer)\d*\.xml"): reasons.HEADER_OR_FOOTER,
    re.compile(r"word/(?:foot|end)notes\.xml"): reasons.NOTES,
    re.compile(r"word/comments\.xml"): reasons.COMMENTS,
}


def _main_part(archive: Archive) -> str:
    if "_rels/.rels" in archive.parts:
        for relation in parse_xml(archive.read("_rels/.rels"), archive.path):
            if relation.get("Type", "").endswith("/officeDocument"):
                return relation.get("Target", "").lstrip("./").lower()
    return "word/document.xml"


def _quotation_styles(archive: Archive) -> set[str]:
    if "word/styles.xml" not in archive.parts:
        return set()
    names = parse_xml(archive.read("word/styles.xml"), archive.path).iterfind("{*}style/{*}name")
    return {
        attribute(name.getparent(), "styleId") for name in names if attribute(name, "val").lower() in QUOTATION_STYLES
    }


def _marked(root: Element, quotation_styles: set[str]) -> dict[Element, str]:
    """The paragraphs and runs whose properties set them aside. Properties lie two levels down."""
    marked = {}
    for mark in root.iter("{*}vanish", "{*}pStyle"):
        owner, value = next(mark.getparent().iterancestors(), None), attribute(mark, "val")
        if name_of(mark) == "vanish" and value not in ("0", "false", "off"):
            marked[owner] = reasons.HIDDEN
        elif value in quotation_styles:
            marked[owner] = reasons.QUOTATION
    return marked


def _meaning(marked: dict[Element, str], element: Element) -> tuple[str, str | None]:
    name = name_of(element)
    if name in ("t", "delText"):
        return element.text or "", None
    return PARAGRAPH_BREAK if name == "p" else _CHARACTERS.get(name, ""), _NOT_BODY.get(name) or marked.get(element)


def _part(archive: Archive, name: str, quotation_styles: set[str]) -> Iterator[tuple[str, str | None]]:
    root = parse_xml(archive.read(name), archive.path)
    if root.find("{*}body/{*}altChunk") is not None:
        raise InputError(f"{archive.path}: its text is in an embedded file; open it in Word and save it again")
    marked = _marked(root, quotation_styles)
    # Properties hold tab stops, and a fallback repeats a text box for older versions of Word.
    etree.strip_elements(root, "{*}pPr", "{*}rPr", "{*}Fallback")
    return pieces_of(root, partial(_meaning, marked), with_tails=False)


def _pieces(archive: Archive) -> Iterator[tuple[str, str | None]]:
    yield from _part(archive, _main_part(archive), _quotation_styles(archive))
    for pattern, reason in _SIDE_PARTS.items():
        for name in filter(pattern.fullmatch, archive.parts):
            yield from ((text, reason) for text, _ in _part(archive, name, set()))


def read_docx(archive: Archive) -> Contents:
    return contents_of(_pieces(archive))
