"""The body of an .odt file, as it reads with all tracked changes accepted."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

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

_CHARACTERS = {"p": PARAGRAPH_BREAK, "h": PARAGRAPH_BREAK, "tab": "\t", "line-break": "\n", "s": " "}
_NOT_BODY = {
    "tracked-changes": reasons.DELETED,
    "note": reasons.NOTES,
    "annotation": reasons.COMMENTS,
    **dict.fromkeys(("text-box", "custom-shape"), reasons.TEXT_BOX),
    **dict.fromkeys(("hidden-text", "hidden-paragraph"), reasons.HIDDEN),
    "table-of-content": "a table of contents",
    "master-styles": reasons.HEADER_OR_FOOTER,
}
# Pictures, their descriptions, who made a change and when, and the numbers of notes and lists.
_NOT_TEXT = ("binary-data", "title", "desc", "change-info", "creator", "date", "note-citation", "number")
_LAYOUT = re.compile(r"[ \t\r\n]+")  # in this XML, as in HTML, any run of these is one space


def _marked_styles(root: Element) -> dict[str, str]:
    marked = dict.fromkeys(QUOTATION_STYLES, reasons.QUOTATION)
    for style in root.iter("{*}style"):
        if _style_name(style, "parent-style-name") in QUOTATION_STYLES:
            marked[_style_name(style, "name")] = reasons.QUOTATION
        if any(attribute(properties, "display") == "none" for properties in style):
            marked[_style_name(style, "name")] = reasons.HIDDEN
    return marked


def _style_name(element: Element, key: str) -> str:
    return attribute(element, key).replace("_20_", " ").lower()


def _meaning(marked_styles: dict[str, str], element: Element) -> tuple[str, str | None]:
    name = name_of(element)
    reason = _NOT_BODY.get(name) or marked_styles.get(_style_name(element, "style-name"))
    if name == "section" and attribute(element, "display") == "none":
        reason = reasons.HIDDEN
    return _CHARACTERS.get(name, "") + (element.text or ""), reason


def _pieces(part: Element, marked_styles: dict[str, str]) -> Iterator[tuple[str, str | None]]:
    etree.strip_elements(part, *(f"{{*}}{name}" for name in _NOT_TEXT), with_tail=False)
    for element in part.iter(etree.Element):
        element.text, element.tail = (text and _LAYOUT.sub(" ", text) for text in (element.text, element.tail))
    return pieces_of(part, partial(_meaning, marked_styles), with_tails=True)


def read_odt(archive: Archive) -> Contents:
    content = parse_xml(archive.read("content.xml"), archive.path)
    if (body := content.find("{*}body/{*}text")) is None:
        raise InputError(f"{archive.path}: a spreadsheet, presentation or drawing; save it as CSV or PDF")
    parts = [body]
    if "styles.xml" in archive.parts:
        parts += parse_xml(archive.read("styles.xml"), archive.path).iterfind("{*}master-styles")
    marked_styles = _marked_styles(content)
    return contents_of(chain.from_iterable(_pieces(part, marked_styles) for part in parts))
