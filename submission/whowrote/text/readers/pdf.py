"""The text layer of a PDF, without page numbers and running heads."""

import io
import logging
import re
from collections import Counter
from pathlib import Path

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

from pan_evaluator.files.errors import InputError
from whowrote.text.normalise import normalise

MAX_PAGES = 2000
MAX_CONTENT_BYTES = 32 * 2**20

_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:page|p[aá]g(?:ina)?|σελ(?:ίδα)?)\W*)?\d{1,3}(?:\s*(?:/|of|de|από)\s*\d+)?\W*")
# What a browser prints on every page, even of a single one: the date and time, and the address with a page number.
_BROWSER_STAMP = re.compile(r"\d+[./]\d+[./]\d+, \d+:\d\d\b.*|(?:https?|file)://\S+\s+\d+/\d+")

# Without a handler, Python prints pypdf's notes on every flaw that it works around.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def _page_texts(data: bytes, path: Path) -> list[str]:
    pages = PdfReader(io.BytesIO(data)).pages
    if len(pages) > MAX_PAGES:
        raise InputError(f"{path}: longer than the limit of {MAX_PAGES:,} pages")
    unpacked = 0
    for page in pages:
        contents = page.get_contents()
        unpacked += 0 if contents is None else len(contents.get_data())
        if unpacked > MAX_CONTENT_BYTES:
            raise LimitReachedError
    return [page.extract_text() for page in pages]


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Drop a page's outermost lines if they are its number or a stamp, or recur on most pages but for their digits."""

    def pattern(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    seen = Counter(found for lines in pages for found in {pattern(line) for line in lines[:2] + lines[-2:]})

    def is_margin(line: str) -> bool:
        recurs = seen[pattern(line)] > max(1, len(pages) / 2)
        return recurs or bool(_PAGE_NUMBER.fullmatch(line) or _BROWSER_STAMP.fullmatch(line))

    kept = []
    for lines in pages:
        kept += [line for at, line in enumerate(lines) if 2 <= at < len(lines) - 2 or not is_margin(line)]
    return kept


def read_pdf(data: bytes, path: Path) -> str:
    try:
        texts = _page_texts(data, path)
    except InputError:
        raise
    except (FileNotDecryptedError, DependencyError) as error:  # the second: AES, which pypdf alone cannot undo
        raise InputError(f"{path}: encrypted; save a copy without the password") from error
    except LimitReachedError as error:
        raise InputError(
            f"{path}: its pages unpack to more than the limit of {MAX_CONTENT_BYTES // 2**20} MB"
        ) from error
    except Exception as error:  # pypdf raises built-in errors of many kinds for a damaged file
        raise InputError(f"{path}: damaged, or not a PDF file") from error
    texts = [normalise(text.replace("\xad\n", "")) for text in texts]  # ligatures would hide a stamp
    pages = [[line.strip() for line in text.splitlines() if line.strip()] for text in texts]
    if (blank := pages.count([])) > len(pages) / 2:
        raise InputError(f"{path}: no text on {blank} of its {len(pages)} pages; if it is a scan, run OCR on it first")
    return "\n".join(_without_margins(pages))
