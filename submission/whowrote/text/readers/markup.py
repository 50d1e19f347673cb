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

MAX_MARKUP_BYTES = 8 * 2**20

_NOT_PROSE = {"title", "script", "style", "template", "noscript", "nav", "svg", "button", "select", "del"}
_BLOCKS = {
    *("p", "div", "pre", "blockquote", "address", "center", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("li", "dt", "dd", "td", "th", "caption", "figcaption", "summary"),
    *("main", "article", "section", "aside", "header", "footer"),
}
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n\w+:.*?\n---[ \t]*\n", re.DOTALL)


def _source(data: bytes, path: Path) -> str:
    if len(data) > MAX_MARKUP_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_MARKUP_BYTES // 2**20} MB for HTML and Markdown")
    return decode(data, path)


def _paragraphs(html: str, path: Path) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):  # advice for programmers, such as to parse XHTML as XML
            soup = BeautifulSoup(html, "html.parser")
    except ParserRejectedMarkup as error:
        raise InputError(f"{path}: broken HTML") from error
    # For each element that is shown, the block that it stands in. Tags compare by content, hence their ids.
    blocks, pieces = {id(soup): id(soup)}, []
    for node in soup.descendants:
        if (block := blocks.get(id(node.parent))) is None:
            continue
        if type(node) is NavigableString:  # comments and declarations are subclasses
            pieces.append((block, str(node)))
        elif isinstance(node, Tag) and node.name not in _NOT_PROSE and not node.has_attr("hidden"):
            blocks[id(node)] = id(node) if node.name in _BLOCKS else block
            if node.name in ("br", "hr"):
                pieces.append((block, "\n"))
    paragraphs = ("".join(text for _, text in run).strip() for _, run in groupby(pieces, itemgetter(0)))
    return "\n\n".join(filter(None, paragraphs))


def read_html(data: bytes, path: Path) -> str:
    return _paragraphs(_source(data, path), path)


def read_markdown(data: bytes, path: Path) -> str:
    from markdown_it import MarkdownIt

    parser = MarkdownIt().enable(["table", "strikethrough"])
    return _paragraphs(parser.render(_FRONT_MATTER.sub("", _source(data, path))), path)
