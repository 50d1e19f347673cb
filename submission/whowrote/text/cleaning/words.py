"""Words as they stay when a text is re-typed: without case, accents and marks.

Every text of a corpus passes here, so the work is a few NumPy steps and no loop over words.
"""

import re
import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_TABLED = 0x3000  # characters beyond, which are mostly emoji and unspaced scripts, part words
_WITH_CASE = "".join(map(chr, (*range(0x20, 0x180), *range(0x370, 0x460), *range(0x1F00, 0x2000))))
_MARKS_FROM = 0x2000
_STEM = 6  # letters that stand for a word, so that a changed ending changes nothing


def without_accents(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def bare_words(text: str) -> str:
    """The words in lower case, without accents, with one space between them."""
    return " ".join(_WORD.findall(without_accents(text).casefold()))


@cache
def _letter_values() -> NDArray[np.uint32]:
    """For each character a scrambled number that its other cases and accents share; 0 if it is no part of a word."""
    codes = np.arange(_TABLED + 1, dtype=np.uint32)
    codes[:0x20] = codes[_MARKS_FROM:] = 0
    bare = without_accents("\n".join(_WITH_CASE)).casefold().split("\n")
    codes[list(map(ord, _WITH_CASE))] = [ord(own[0]) if own.isalnum() else 0 for own in bare]
    for factor in (0x9E3779B1, 0x85EBCA6B):
        codes *= np.uint32(factor)
        codes ^= codes >> np.uint32(15)
    return codes


class Words:
    """Word `w` is `text[starts[w]:ends[w]]`. Its key is the sum of its first letters' values."""

    def __init__(self, text: str) -> None:
        self.text = text
        padded = f" {text} "
        codes = np.frombuffer(padded.encode("utf-32-le"), np.uint32)
        values = _letter_values().take(codes, mode="clip")
        is_letter = values != 0
        edges = (is_letter[1:] != is_letter[:-1]).nonzero()[0]
        sums = values.cumsum(dtype=np.uint32)
        starts, ends = edges[::2], edges[1::2]
        self.keys: NDArray[np.uint32] = sums.take(np.minimum(starts + _STEM, ends)) - sums.take(starts)
        self.starts, self.ends = starts.astype(np.int32), ends.astype(np.int32)

    def __len__(self) -> int:
        return len(self.keys)

    def before(self, word: int) -> str:
        """What stands between a word and the one before. Beyond either end of the text, a blank line does."""
        if 0 < word < len(self):
            return self.text[self.ends[word - 1] : self.starts[word]]
        return "\n\n"
