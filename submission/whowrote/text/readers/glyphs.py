"""A PDF places glyphs, not words. These turn what a typesetter did to them back into spelling."""

import re
import unicodedata
from statistics import median
from typing import Any

_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]|/[A-Za-z]{0,5}\\d+(?=/)")
_LONE_SPACE = re.compile(r"(?<=\S) (?=\S)")
_VOWELS = "aeiouıAEIOUαεηιουωΑΕΗΙΟΥΩ"
# Each free-standing accent, its combining form, and the letters that take it.
_ACCENTS = {
    "´": ("\u0301", _VOWELS),
    "΄": ("\u0301", _VOWELS),
    "`": ("\u0300", _VOWELS),
    "ˆ": ("\u0302", _VOWELS),
    "˜": ("\u0303", "nNaoAO"),
    "~": ("\u0303", "nN"),
    "¨": ("\u0308", _VOWELS),
    "ˇ": ("\u030c", "cerszCERSZ"),
    "¸": ("\u0327", "cC"),
}


def has_no_character_map(page: str) -> bool:
    """Without one, glyphs come out as their numbers in the font. A form's few symbols do too, hence the least count."""
    return sum(map(len, _UNMAPPED.findall(page))) > max(20, len(page) / 10)


def _is_one_glyph(codes: str | bytes) -> bool:
    """A glyph takes one byte or two, but two bytes that are both letters are a short word."""
    return len(codes) == 1 or (len(codes) == 2 and not codes.isalpha())


def take_out_tracking(operator: bytes, operands: list[Any], *_matrices: Any) -> None:
    """For pypdf to call before each operator. The gap that follows nearly every glyph of a run is no word space."""
    if operator != b"TJ" or not operands or not isinstance(run := operands[0], list):
        return
    gaps = [item for item in run if isinstance(item, int | float)]
    glyphs = [item for item in run if isinstance(item, str | bytes) and _is_one_glyph(item)]
    if len(gaps) >= 2 and len(glyphs) > 0.9 * (len(run) - len(gaps)) and (usual := median(gaps)) < 0:
        run[:] = [item - usual if isinstance(item, int | float) else item for item in run]


def close_up_letters(page: str) -> str:
    """Where each glyph is placed by itself, letter spacing comes out as one space and a word space as two."""

    def is_spaced_out(line: str) -> bool:
        pieces = line.split()
        return len(pieces) > 3 and sum(len(piece) == 1 for piece in pieces) > 0.6 * len(pieces)

    lines = page.split("\n")
    if not any("  " in line.strip() and is_spaced_out(line) for line in lines):
        return page
    return "\n".join(" ".join(_LONE_SPACE.sub("", line).split()) if is_spaced_out(line) else line for line in lines)


def attach_accents(pages: list[str]) -> list[str]:
    """TeX draws an accent and then its letter; some programs draw them the other way round."""
    whole = "".join(pages)
    for accent, (mark, letters) in _ACCENTS.items():
        if not (count := whole.count(accent)):
            continue
        orders = (re.compile(f"{accent} ?([{letters}])"), re.compile(f"([{letters}]) ?{accent}"))
        fits, order = max(((len(order.findall(whole)), order) for order in orders), key=lambda found: found[0])
        # Typed as an apostrophe or a quote, an accent stands beside other letters too, or never inside a word.
        if fits >= 0.9 * count and (accent not in "`~" or re.search(rf"\w{accent}\w", whole)):
            pages = [_attach(page, order, mark) for page in pages]
    return pages


def _attach(page: str, order: re.Pattern[str], mark: str) -> str:
    return order.sub(lambda match: unicodedata.normalize("NFC", match[1].replace("ı", "i") + mark), page)
