"""The text layer of a PDF, without page numbers and running heads."""

import io
import logging
import re
from collections import Counter
from pathlib import Path

from pypdf import PdfReader
from pypdf.errors import FileNotDecryptedError, LimitReachedError

from pan_evaluator.files.errors import InputError
from whowrote.text.normalise import normalise
from whowrote.text.readers.contents import Contents
from whowrote.text.readers.glyphs import attach_accents, close_up_letters, has_no_character_map, take_out_tracking
from whowrote.text.set_aside import SetAside

MAX_PAGES = 2000
MAX_CONTENT_BYTES = 32 * 2**20

_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:page|p[aá]g(?:ina)?|σελ(?:ίδα)?)\W*)?\d{1,3}(?:\s*(?:/|of|de|από)\s*\d+)?\W*")
# What a browser prints on every page, even of a single one: the date and time, and the address with a page number.
_BROWSER_STAMP = re.compile(r"\d+[./]\d+[./]\d+, \d+:\d\d\b.*|(?:https?|file)://\S+\s+\d+/\d+")

# Without a handler, Python prints pypdf's notes on every flaw that it works around.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def _page_texts(data: bytes, path: Path) -> list[str]:
    pages = PdfReader(io.BytesIO(data[max(0, data.find(b"%PDF-")) :])).pages  # viewers pass over what comes before
    if len(pages) > MAX_PAGES:
        raise InputError(f"{path}: longer than the limit of {MAX_PAGES:,} pages")
    unpacked = 0
    for page in pages:
        contents = page.get_contents()
        unpacked += 0 if contents is None else len(contents.get_data())
        if unpacked > MAX_CONTENT_BYTES:
            raise LimitReachedError
    return [page.extract_text(visitor_operand_before=take_out_tracking) for page in pages]


def _without_margins(pages: list[list[str]]) -> tuple[str, list[SetAside]]:
    """Set aside a page's outermost lines if they are its number or a stamp, or recur on most pages but for digits."""

    def pattern(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    seen = Counter(found for lines in pages for found in {pattern(line) for line in lines[:2] + lines[-2:]})

    def is_margin(line: str) -> bool:
        recurs = seen[pattern(line)] > max(1, len(pages) / 2)
        return recurs or bool(_PAGE_NUMBER.fullmatch(line) or _BROWSER_STAMP.fullmatch(line))

    kept, margins = [], []
    for lines in pages:
        for at, line in enumerate(lines):
            if 2 <= at < len(lines) - 2 or not is_margin(line):
                kept.append(line)
            else:
                margins.append(SetAside("page numbers and running heads", line))
    return "\n".join(kept), margins


def read_pdf(data: bytes, path: Path) -> Contents:
    try:
        texts = _page_texts(data, path)
    except InputError:
        raise
    except FileNotDecryptedError as error:
        raise InputError(f"{path}: encrypted; save a copy without the password") from error
    except NotImplementedError as error:
        raise InputError(f"{path}: encrypted or packed in a way that cannot be read; print it to a new PDF") from error
    except LimitReachedError as error:
        raise InputError(
            f"{path}: its pages unpack to more than the limit of {MAX_CONTENT_BYTES // 2**20} MB"
        ) from error
    except Exception as error:  # pypdf raises built-in errors of many kinds for a damaged file
        raise InputError(f"{path}: damaged, or not a PDF file") from error
    unmapped = [number for number, text in enumerate(texts, 1) if has_no_character_map(text)]
    if len(unmapped) > len(texts) / 2:
        raise InputError(
            f"{path}: on {len(unmapped)} of its {len(texts)} pages the fonts have no character map, "
            "so the text cannot be copied out; run OCR on it first"
        )
    texts = [text for number, text in enumerate(texts, 1) if number not in unmapped]
    # Normalised before the margins are sought, as ligatures would hide a stamp.
    texts = [normalise(close_up_letters(text).replace("\xad\n", "")) for text in attach_accents(texts)]
    pages = [[line.strip() for line in text.splitlines() if line.strip()] for text in texts]
    if (blank := pages.count([])) > len(pages) / 2:
        raise InputError(f"{path}: no text on {blank} of its {len(pages)} pages; if it is a scan, run OCR on it first")
    body, margins = _without_margins(pages)
    unread = [SetAside("pages whose fonts have no character map", f"page {number}") for number in unmapped]
    return Contents.of(body, margins + unread)
