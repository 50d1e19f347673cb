"""The body of an .rtf file, as it reads with all tracked changes accepted."""

import re
from pathlib import Path

from striprtf.striprtf import rtf_to_text

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import decode, encoding_of
from whowrote.text.readers import reasons
from whowrote.text.readers.contents import Contents
from whowrote.text.set_aside import SetAside

MAX_RTF_BYTES = 16 * 2**20  # without its pictures

_PICTURE_DATA = re.compile(r"(?<![\w'\\-])(?:[0-9a-fA-F]{64,}+\s*+)++")
_BYTE = re.compile("[\x80-\xff]")
_BRACE = re.compile(r"\\.|[{}]")
# striprtf drops the first three kinds of group without a word, and takes the other two for the body's text.
_SIDE_GROUP = re.compile(
    r"\\.|\{(?:\\\*)?\s*\\(?P<part>(?:head|foot)er[lrf]?|footnote|annotation)\b"
    r"|\{(?:\s*\\(?!v\b|deleted\b)[a-z]+-?\d*)*+\s*\\(?P<mark>v|deleted)\b(?![^{}]*\\(?:v0|deleted0|plain)\b)"
)
_REASONS = {"footnote": reasons.NOTES, "annotation": reasons.COMMENTS, "v": reasons.HIDDEN, "deleted": reasons.DELETED}
_CODE_PAGE = re.compile(r"\\ansicpg(\d+)")
# Rewritings that mean the same in RTF, or nearly, and keep striprtf from a fault.
_STRIPRTF_QUIRKS = {
    r"\\fldinst\{": r"\\fldinst {",  # it would add each link's address to the text
    r"\\(?:nest)?cell\b": r"\\par",  # and a bar after each cell
    r"\{\\listtext": r"{\\*\\listtext",  # and a list's bullets
    r"(?<!\\)\\f(?=\d)": "\n\\\\f",  # a font with no character set would take that of the next on its line
}


def _group_end(source: str, start: int) -> int:
    depth = 0
    for brace in _BRACE.finditer(source, start):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.end()
    return len(source)


def _split(source: str) -> tuple[str, dict[str, str]]:
    """The body's source, and that of the other groups by the reason to set them aside."""
    body, at = [], 0
    groups: dict[str, list[str]] = {}
    for match in _SIDE_GROUP.finditer(source):
        if match.lastgroup and match.start() >= at:
            body.append(source[at : match.start()] + "{}")
            at = _group_end(source, match.start())
            reason = _REASONS.get(match[match.lastgroup], reasons.HEADER_OR_FOOTER)
            groups.setdefault(reason, []).append("{" + source[match.end() : at] + r"\par ")
    return "".join(body) + source[at:], {reason: "{" + "".join(own) + "}" for reason, own in groups.items()}


def _text(source: str, encoding: str, errors: str) -> str:
    text = rtf_to_text(source, encoding, errors)  # type: ignore[no-untyped-call,unused-ignore]
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # RTF spells an emoji in two halves


def _bare_bytes_read(source: str, path: Path) -> str:
    """A bare byte means what its escape does, unless a script or an editor has put UTF-8 there."""
    data = source.encode("latin-1")
    if encoding_of(data, path).lower().startswith("utf-8"):
        return decode(data, path)
    return _BYTE.sub(lambda byte: rf"\'{ord(byte[0]):x}", source)


def read_rtf(data: bytes, path: Path) -> Contents:
    source = _PICTURE_DATA.sub("", data.decode("latin-1"))
    if len(source) > MAX_RTF_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_RTF_BYTES >> 20} MB for RTF, pictures apart")
    if r"\bin" not in source and not source.isascii():  # raw data is counted by the byte, and must stay as it is
        source = _bare_bytes_read(source, path)
    for pattern, replacement in _STRIPRTF_QUIRKS.items():
        source = re.sub(pattern, replacement, source)
    declared = _CODE_PAGE.search(source)
    encoding = f"cp{declared[1]}" if declared else "mac_roman" if r"\mac" in source[:20] else "cp1252"
    body, groups = _split(source)
    try:
        text = _text(body, encoding, "strict")
        return Contents.of(text, [SetAside(why, _text(group, encoding, "replace")) for why, group in groups.items()])
    except (UnicodeError, LookupError) as error:
        raise InputError(f"{path}: its text is not in the encoding that it declares; save it as .docx") from error
    except (ValueError, TypeError, OverflowError) as error:
        raise InputError(f"{path}: damaged RTF") from error
