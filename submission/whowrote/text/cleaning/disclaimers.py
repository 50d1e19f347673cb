"""Legal notices. They are worded in countless ways, but all say the same few things close together."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from whowrote.text.cleaning.cuts import Cut
from whowrote.text.cleaning.wordings import lists
from whowrote.text.cleaning.words import Words, bare_words

_REASON = "a disclaimer"
_FEWEST_THEMES = 3
_WORDS_PER_CUE = 16  # a letter that is about a misdirected mail has the cues too, but thinly spread
_CHARACTERS_PER_CUE = 120
_LONGEST = 3000
_CUE_WINDOW = 25
_TABLE_SIZE = 1 << 18
_WRAPPED_LINE = range(40, 100)


@cache
def _themes() -> dict[str, list[str]]:
    return {name: [f" {cue}" for cue in cues] for name, cues in lists().items() if name.startswith("disclaimer_")}


@cache
def _theme_of_key() -> NDArray[np.uint8]:
    """A theme's number, or 0, for each word key. A cue is stood for by its longest word."""
    table = np.zeros(_TABLE_SIZE, np.uint8)
    for number, cues in enumerate(_themes().values(), 1):
        longest = (max(cue.split(), key=len) for cue in cues)
        table[Words(" ".join(word for word in longest if len(word) > 4)).keys % _TABLE_SIZE] = number
    return table


def _cue_counts(passage: str) -> tuple[dict[str, int], int]:
    words = f" {bare_words(passage)}"
    counts = {name: sum(map(words.__contains__, cues)) for name, cues in _themes().items()}
    return {name: count for name, count in counts.items() if count}, words.count(" ")


def _is_disclaimer(passage: str) -> bool:
    counts, words = _cue_counts(passage)
    # An article on privacy law shares the vocabulary, but does not speak of itself or of a wrong delivery.
    is_about_itself = "disclaimer_message" in counts or {"disclaimer_error", "disclaimer_action"} <= counts.keys()
    is_about_itself |= len(counts) > _FEWEST_THEMES and "disclaimer_law" in counts
    return is_about_itself and len(counts) >= _FEWEST_THEMES and sum(counts.values()) * _WORDS_PER_CUE >= words


def _paragraph(text: str, at: int) -> tuple[int, int]:
    """Around a place: its line, and the lines that a margin parted from it."""

    def is_wrapped(line_end: int) -> bool:
        line = text[text.rfind("\n", max(0, line_end - _LONGEST), line_end) + 1 : line_end][-_LONGEST:].rstrip()
        following = text[line_end + 1 : line_end + 2]
        is_full = len(line) in (range(60, _WRAPPED_LINE.stop) if line.endswith((".", "?", "!")) else _WRAPPED_LINE)
        return is_full and bool(following.strip())

    start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at)
    while start and at - start < _LONGEST and is_wrapped(start - 1):
        start = text.rfind("\n", 0, start - 1) + 1
    while end >= 0 and end - at < _LONGEST and is_wrapped(end):
        end = text.find("\n", end + 1)
    return start, len(text) if end < 0 else end


def disclaimers(words: Words) -> Iterator[Cut]:
    """Only a paragraph in which words of several themes crowd together is read closely."""
    themes = _theme_of_key().take(words.keys & (_TABLE_SIZE - 1))
    cues = themes.astype(bool).nonzero()[0]
    text, end = words.text, 0
    for first in cues[:-2][cues[2:] - cues[:-2] <= _CUE_WINDOW].tolist():
        at, nearby = int(words.starts[first]), set(themes[first : first + _CUE_WINDOW + 10].tolist()) - {0}
        if at < end or len(nearby) < _FEWEST_THEMES:
            continue
        start, end = _paragraph(text, at)
        inside = np.diff(words.starts[cues].searchsorted((start, end)))[0]
        is_dense = end - start <= min(_LONGEST, inside * _CHARACTERS_PER_CUE)
        if is_dense and _is_disclaimer(text[start:end]):
            end = _with_sequel(text, end)
            yield Cut(start, end, _REASON)


def _with_sequel(text: str, end: int) -> int:
    """A notice can go on in further paragraphs, each on one or two of the themes."""
    while (rest := text[end : end + _LONGEST]).strip():
        start, following_end = _paragraph(text, end + len(rest) - len(rest.lstrip()))
        counts, words = _cue_counts(text[max(start, end) : following_end])
        if following_end - start > _LONGEST or sum(counts.values()) * _WORDS_PER_CUE < max(words, 1):
            break
        end = following_end
    return end
