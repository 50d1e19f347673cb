"""Which elements of a web page or an HTML mail hold something other than the writer's prose."""

import re

from bs4 import BeautifulSoup
from bs4.element import Tag

from whowrote.text.prose import is_running_text
from whowrote.text.readers import reasons

_QUOTED_MAIL = "a quoted or forwarded message"
_NAVIGATION = "a page's navigation"
_ASIDE = "a page's aside"

_BY_TAG = {
    **dict.fromkeys(("header", "footer"), reasons.HEADER_OR_FOOTER),
    "nav": _NAVIGATION,
    **dict.fromkeys(("aside", "dialog"), _ASIDE),
    "blockquote": reasons.QUOTATION,
    **dict.fromkeys(("del", "s", "strike"), reasons.DELETED),
}
_BY_ROLE = {
    **dict.fromkeys(("banner", "contentinfo"), reasons.HEADER_OR_FOOTER),
    **dict.fromkeys(("navigation", "menu", "menubar", "search"), _NAVIGATION),
    **dict.fromkeys(("complementary", "dialog", "alertdialog"), _ASIDE),
}
# Classes and ids. Mail programs put a prefix on those of a message that they quote, which is set aside already.
_BY_MAIL_NAME = {
    **dict.fromkeys(("gmail_quote", "gmail_attr", "yahoo_quoted", "protonmail_quote", "zmail_extra"), _QUOTED_MAIL),
    **dict.fromkeys(("moz-cite-prefix", "moz-forward-container", "olk_src_body_section"), _QUOTED_MAIL),
    **dict.fromkeys(("gmail_signature", "moz-signature", "applemailsignature", "signature"), "a signature"),
    **dict.fromkeys(("ms-outlook-mobile-signature", "protonmail_signature_block"), "a signature"),
}
_BY_PAGE_NAME = {
    **dict.fromkeys(("header", "site-header", "masthead", "footer", "site-footer"), reasons.HEADER_OR_FOOTER),
    **dict.fromkeys(("nav", "navbar", "navigation", "menu", "breadcrumb", "breadcrumbs"), _NAVIGATION),
    **dict.fromkeys(("sidebar", "cookie-banner", "cookie-notice", "cookie-consent"), _ASIDE),
    **dict.fromkeys(("comments", "comment-list", "commentlist", "comments-area"), reasons.COMMENTS),
    **dict.fromkeys(("sr-only", "visually-hidden", "screen-reader-text"), reasons.HIDDEN),
}
_MAIN_PARTS = ("html", "body", "main", "article")
_HIDING = re.compile(
    r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|opacity\s*:\s*0(?![.\d]))", re.I
)
_NO_SIZE = re.compile(r"(?:^|;)\s*font-size\s*:\s*0(?![.\d])", re.I)
_STYLE_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
# Outlook does not enclose what it quotes: a ruled block of headers opens it, and it runs to the end.
_OUTLOOK_IDS = ("divrplyfwdmsg", "appendonsend", "mail-editor-reference-message-container")
_OUTLOOK_RULE = re.compile(r"border-top:\s*solid #(?:e1e1e1|b5c4df)", re.I)


def _hidden_selectors(sheet: str) -> set[str]:
    """What a style sheet hides on any screen. A rule inside `@media` is one level down, and does not count."""
    hidden, shown, depth, before = set(), set(), 0, ""
    selectors: list[str] = []
    for piece in re.split(r"([{}])", _STYLE_COMMENT.sub("", sheet)):
        if piece == "{":
            selectors, depth = [selector.strip().lower() for selector in before.split(",")], depth + 1
        elif piece == "}":
            if depth == 1 and _HIDING.search(before):
                hidden.update(selectors)
            elif "display" in before or "visibility" in before:  # as a tab that is shown when it is the active one
                shown.update(re.findall(r"[.#][\w-]+", " ".join(selectors)))
            depth = max(0, depth - 1)
        before = piece
    return hidden - shown


def _value(tag: Tag, attribute: str) -> str:
    value = tag.attrs.get(attribute) or ""
    return (value if isinstance(value, str) else " ".join(value)).lower()


class PageParts:
    def __init__(self, page: BeautifulSoup) -> None:
        self._hidden = _hidden_selectors(" ".join(str(sheet.string or "") for sheet in page.find_all("style")))
        # A theme's class names tell of the whole layout too, as in <div class="sidebar"> around the article.
        self._around_main: set[int] = set()
        for main in page.find_all(("main", "article")):
            if main.name == "main" or "comment" not in _value(main, "class"):
                self._add_with_parents(main)

    def _add_with_parents(self, tag: Tag | None) -> None:
        while tag is not None and id(tag) not in self._around_main:
            self._around_main.add(id(tag))
            tag = tag.parent

    def reason(self, tag: Tag) -> str | None:
        """Why an element and all inside it are set aside, if they are."""
        if tag.name == "pre" and _is_code(tag):
            return reasons.CODE
        if not tag.attrs or tag.name in ("html", "body"):  # a script shows a page that starts out hidden
            return _BY_TAG.get(tag.name)
        if self._is_hidden(tag):
            return reasons.HIDDEN
        names = [*_value(tag, "class").split(), _value(tag, "id")]
        found = [_BY_MAIL_NAME.get(name) for name in names]
        found.append(_QUOTED_MAIL if _value(tag, "type") == "cite" else None)
        if tag.name == "div":  # how LibreOffice marks a header or footer
            names.append(_value(tag, "title"))
        found += [_BY_TAG.get(tag.name), _BY_ROLE.get(_value(tag, "role"))]
        if tag.name not in _MAIN_PARTS and id(tag) not in self._around_main:
            found += map(_BY_PAGE_NAME.get, names)
        return next(filter(None, found), None)

    def reason_from_here_on(self, tag: Tag) -> str | None:
        is_start = tag.attrs and (_value(tag, "id") in _OUTLOOK_IDS or _OUTLOOK_RULE.search(_value(tag, "style")))
        return _QUOTED_MAIL if is_start else None

    def _is_hidden(self, tag: Tag) -> bool:
        style = _value(tag, "style")
        selectors = [f"#{_value(tag, 'id')}", *(f".{name}" for name in _value(tag, "class").split())]
        return bool(
            tag.has_attr("hidden")
            # An open dialogue marks the whole page behind it so.
            or (_value(tag, "aria-hidden") == "true" and id(tag) not in self._around_main)
            or _HIDING.search(style)
            # Layouts also set no size on a box whose children then set their own.
            or (_NO_SIZE.search(style) and tag.find(True, recursive=False) is None)
            or any(selector in self._hidden or tag.name + selector in self._hidden for selector in selectors)
        )


def _is_code(block: Tag) -> bool:
    """Mail archives and poems are preformatted too, and Markdown takes an indented paragraph for code."""
    return block.find("code", class_=True) is not None or not is_running_text(block.get_text())
