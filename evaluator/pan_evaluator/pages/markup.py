"""HTML in which every string is text unless one of these functions made it."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

# Should some text ever slip through as markup, it can still neither run nor fetch anything.
GENERATOR = '<meta name="generator" content="whowrote">'
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class Html(str):
    """Finished markup. Joining or formatting it gives a plain string, which is escaped again: use `join`."""


def join(parts: Iterable[object]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in parts))


def tag(name: str, /, *children: object, **attributes: object) -> Html:
    """An element. `class_="x"` gives `class="x"`, `aria_label` gives `aria-label`, and None leaves an attribute out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Html(f"<{name}{written}>{join(children)}</{name}>")


def table(header: Iterable[object], rows: Iterable[Iterable[object]], *, class_: str | None = None) -> Html:
    """A table that scrolls sideways on a narrow screen. Columns after the first align right, unless class is `text`."""
    head = tag("thead", tag("tr", *(tag("th", cell, scope="col") for cell in header)))
    body = tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body, class_=class_), class_="scroll")


def page(title: str, *body: object, extra_css: str = "", language: str = "en") -> str:
    """A whole document, headed by its title."""
    css = Path(__file__).with_name("page.css").read_text(encoding="utf-8") + extra_css
    document = (
        f'<!DOCTYPE html>\n<html lang="{escape(language)}"><head><meta charset="utf-8">'
        f"{GENERATOR}"
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"{tag('title', title)}<style>{css}</style></head>{tag('body', tag('main', tag('h1', title), *body))}</html>\n"
    )
    return document.encode(errors="replace").decode()  # File names and JSON can hold halves of surrogate pairs.
