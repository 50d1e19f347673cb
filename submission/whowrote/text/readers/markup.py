"""The running text of HTML and Markdown."""

import re
import warnings
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from bs4 import BeautifulSoup, ParserRejectedMarkup
from bs4.element import NavigableString, Tag

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import decode
from whowrote.text.readers.contents import Contents
from whowrote.text.readers.page_parts import PageParts
from whowrote.text.set_aside import SetAside

MAX_MARKUP_BYTES = 8 * 2**20

_NOT_TEXT = {"title", "script", "style", "template", "noscript", "svg", "button", "select", "xml"}
_BLOCKS = {
    *("p", "div", "pre", "blockquote", "address", "center", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("li", "dt", "dd", "td", "th", "caption", "figcaption", "summary"),
    *("main", "article", "section", "aside", "header", "footer"),
}
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n\w+ ?[:=].*?\n\1[ \t]*\n", re.DOTALL)


def _source(data: bytes, path: Path) -> str:
    if len(data) > MAX_MARKUP_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_MARKUP_BYTES // 2**20} MB for HTML and Markdown")
    return decode(data, path).replace("\0", "")


def _paragraphs(pieces: list[tuple[int, str]]) -> str:
    paragraphs = ("".join(text for _, text in run).strip() for _, run in groupby(pieces, itemgetter(0)))
    return "\n\n".join(filter(None, paragraphs))


def html_contents(html: str, path: Path) -> Contents:
    try:
        with warnings.catch_warnings(action="ignore"):  # advice for programmers, such as to parse XHTML as XML
            soup = BeautifulSoup(html, "lxml")  # unlike Python's own, it ends a <p> where a browser does
    except ParserRejectedMarkup as error:
        raise InputError(f"{path}: broken HTML") from error
    parts = PageParts(soup)
    # For each element with text, its block and the reason to set it aside. Tags compare by content, hence their ids.
    places: dict[int, tuple[int, str | None]] = {id(soup): (id(soup), None)}
    pieces: dict[str | None, list[tuple[int, str]]] = {None: []}
    reason_for_the_rest = None
    for node in soup.descendants:
        if (place := places.get(id(node.parent))) is None:
            continue
        block, reason = place
        text = str(node) if type(node) is NavigableString else ""  # comments and declarations are subclasses
        if isinstance(node, Tag) and node.name not in _NOT_TEXT:
            if not reason:
                reason_for_the_rest = reason_for_the_rest or parts.reason_from_here_on(node)
            own = reason or parts.reason(node)
            places[id(node)] = (id(node) if node.name in _BLOCKS or own != reason else block, own)
            text = "\n" if node.name in ("br", "hr") or (own != reason and node.name in _BLOCKS) else ""
        if text:
            pieces.setdefault(reason_for_the_rest or reason, []).append((block, text))
    set_aside = [SetAside(reason, _paragraphs(own)) for reason, own in pieces.items() if reason]
    return Contents.of(_paragraphs(pieces[None]), set_aside)


def read_html(data: bytes, path: Path) -> Contents:
    return html_contents(_source(data, path), path)


def read_markdown(data: bytes, path: Path) -> Contents:
    from markdown_it import MarkdownIt

    parser = MarkdownIt().enable(["table", "strikethrough"])
    tokens = parser.parse(_FRONT_MATTER.sub("", _source(data, path)))
    for token in tokens:
        if token.type == "fence":  # names it as code even where the writer named no language
            token.info = token.info.strip() or "text"
    return html_contents(parser.renderer.render(tokens, parser.options, {}), path)
