"""What Word's and LibreOffice's formats share: XML in which some elements hold text that is not the body's."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from pan_evaluator.files.errors import InputError
from whowrote.text.readers.contents import Contents
from whowrote.text.set_aside import SetAside

Element = Any  # lxml has no types of its own
# The text that an element stands for, and why it and all inside it are set aside, if they are.
Meaning = Callable[[Element], tuple[str, str | None]]

PARAGRAPH_BREAK = "\n\n"
# Styles' own names, which are the same in every language's Word.
QUOTATION_STYLES = {"quote", "intense quote", "block text", "quotations", "block quotation"}


def parse_xml(data: bytes, path: Path) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}: damaged; the XML inside it is broken") from error


def name_of(element: Element) -> str:
    """Without the namespace, which differs between Strict Open XML and the usual kind."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def pieces_of(root: Element, meaning: Meaning, *, with_tails: bool) -> Iterator[tuple[str, str | None]]:
    """Each piece of text in reading order, with the outermost reason to set it aside."""
    reasons: list[str | None] = [None]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "start":
            text, reason = meaning(element)
            reasons.append(reasons[-1] or reason)
            if text:
                yield text, reasons[-1]
        else:
            reasons.pop()
            if with_tails and element.tail:
                yield element.tail, reasons[-1]


def contents_of(pieces: Iterator[tuple[str, str | None]]) -> Contents:
    texts: dict[str | None, list[str]] = {None: []}
    for text, reason in pieces:
        texts.setdefault(reason, []).append(text)
    joined = {
        reason: PARAGRAPH_BREAK.join(filter(None, map(str.strip, "".join(own).split(PARAGRAPH_BREAK))))
        for reason, own in texts.items()
    }
    return Contents.of(joined[None], [SetAside(reason, text) for reason, text in joined.items() if reason])
