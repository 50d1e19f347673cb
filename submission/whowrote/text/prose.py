"""Whether what was read is prose at all. Every text of every corpus passes here, so only a sample is looked at."""

import re

from whowrote.text.languages import function_words

_SAMPLE_CHARACTERS = 600
_ENOUGH_CHARACTERS = 80  # less is too short to judge, which is said elsewhere

_WORD = re.compile(r"[^\W\d_]+")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_NO_CHARACTER = re.compile("[\ue000-\uf8ff\ufffd]")


def prose_fault(text: str) -> str | None:
    """None if a normalised text is prose. Otherwise the cause, worded to follow a file's name and a colon."""
    sample = text[max(0, (len(text) - _SAMPLE_CHARACTERS) // 2) :][:_SAMPLE_CHARACTERS]
    if len(sample) < _ENOUGH_CHARACTERS:
        return None
    if len(_UNSPACED_SCRIPT.findall(sample)) > len(sample) / 2:
        return "written in a script without spaces between words, such as Chinese, which cannot be analysed"
    if len(_NO_CHARACTER.findall(sample)) > len(sample) / 10:
        return "garbled: many of its characters stand for no letter"
    words = _WORD.findall(sample.lower())
    if len(words) > 40 and sum(len(word) == 1 for word in words) > 0.8 * len(words):
        return "its words are split into single letters"
    lines = [line for line in sample.split("\n") if line.strip()]
    if len(lines) >= 8 and len(words) < 4 * len(lines) and len(function_words() & set(words)) < 0.08 * len(words):
        return "a list or table, not prose"
    return None
