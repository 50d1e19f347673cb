"""The tags and HTML entities in the texts of PAN 2022 and 2023."""

import html
import re
from html.entities import html5

_BREAKS = ("nl", "new", "line_break", "linebreak", "br", "p", "paragraph", "new_line", "newline")
# Tags for what is not a word: layout, things left out of the text, and sounds. Any other tag replaces a name.
_NO_WORD = re.compile(
    r"tab|tables?|images?|img|pictures?|photos?|figures?|graphs?|charts?|diagrams?|equations?|formulae?|emojis?|links?"
    r"|hyperlinks?|urls?|attachments?|questions?|\w*extracts?|footnotes?|references?|bullets?|pauses?|silence|noises?"
    r"|(?:cough|laugh|sigh|sniff|sneez|chuckl|giggl|yawn|gasp|breath|clear|inaudib|unintellig|unclear)\w*|nbsp|div|span"
)
_TAG = re.compile(
    r"<(?P<closing>/?)(?P<name>[A-Za-z]\w{1,40})(?: ?/)?>|<(?P<sound>clears? throat|\w+ (?:laugh|cough)s?)>"
)
# Only with its semicolon: `html.unescape` alone would also change "this&nothing".
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z]\w{1,30};)|&amp;")


def _replacement(tag: re.Match[str]) -> str:
    name = (tag["name"] or "").lower()
    if name in _BREAKS:
        return "\n"
    if tag["closing"] or tag["sound"] or _NO_WORD.fullmatch(name.rstrip("0123456789_")):
        return " "
    return "Name" if len(name) > 2 else tag[0]


def _character(entity: re.Match[str]) -> str:
    name = entity[1] or "amp;"
    return html.unescape(f"&{name}") if name.startswith("#") else html5.get(name, f"&{name}")


def without_tags(text: str) -> str:
    """A name's tag, such as <addr1_FN>, becomes one placeholder. A tag that stands for no word leaves none."""
    return _ENTITY.sub(_character, _TAG.sub(_replacement, text))
