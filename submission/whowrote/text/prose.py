"""Whether what was read is prose at all. Every text of every corpus passes here, so only a sample is looked at."""

import re
import unicodedata
from collections.abc import Callable

from whowrote.text.languages import function_words
from whowrote.text.normalise import excerpt

_GLANCE_CHARACTERS = 800
_SECOND_LOOK_CHARACTERS = 8000
_ENOUGH_CHARACTERS = 80  # less is too short to judge, which is said elsewhere

_WORD = re.compile(r"[^\W\d_]+")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]+")
_UNMAPPED_GLYPH = re.compile("[\ue000-\uf8ff]|\\(cid:\\d+\\)")
_LOST_LETTERS = re.compile(r"(?<![^\s(])\?{2,}[,.]?(?= \?)")  # a code page that lacks the script saves each as "?"
_ESCAPED_BYTES = re.compile("=[C-E][0-9A-F]=[89AB][0-9A-F]")  # a mail's body, copied from its source
_MISREAD = re.compile(
    "(?=[^\0-\x7fά-αγ-ώ])(?:"  # only for speed: no sign below begins with an everyday letter
    "\ufffd"
    "|[ÃÎÏ](?:[¡-¿€‚ƒ„†‡ˆ‰Š‹Œ•˜š›œŸ]| [\u0300-\u036f])|â€"  # UTF-8 read as Windows-1252
    "|√[°©≠∫±ºâ]|‚Ä|¬[ø°]|├[®í¡│║▒]|ÔÇ|[ΞΟ][±µ»½Ώƒ„…]|β€"  # as Mac Roman, as DOS or as Windows-1253
    "|(?<=[a-z])[À-ÖØ-Þ¢£¤¥¦§±†‡‰ŽŸƒ‚─-╿](?=[a-z])|(?<=[a-z])[‡Ž]"  # one Western code page read as another
    "|[À-ÖØ-ÿ]{4,}"  # Greek or Cyrillic read as Western
    ")"
)
_CELL_BORDER = re.compile(r"[\t|;,]|\b\d+(?:[.,:/-]\d+)*")
_SIGN_OF_CODE = re.compile(r"[={}$\\|#]|\w[(\[_]\w|\(\)|--\w+ -|\w\.\w{2}|\w/\w|<-|->")


def _covers(pattern: re.Pattern[str], sample: str) -> float:
    return sum(map(len, pattern.findall(sample))) / len(sample)


def _is_unspaced(sample: str, chunks: list[str]) -> bool:
    return len(sample) > 8 * len(chunks) and _covers(_UNSPACED_SCRIPT, sample) > 0.4


def _has_no_character_map(sample: str, chunks: list[str]) -> bool:
    return (not sample.isascii() or "(cid:" in sample) and _covers(_UNMAPPED_GLYPH, sample) > 0.2


def _is_garbled(sample: str, chunks: list[str]) -> bool:
    """A word or two may have been pasted in garbled, by the writer. More, and the file has done it."""
    suspects = ((_MISREAD, not sample.isascii()), (_ESCAPED_BYTES, "=" in sample))
    damaged = sum(len(pattern.findall(sample)) for pattern, may_occur in suspects if may_occur)
    lost = len(_LOST_LETTERS.findall(sample)) if "?? ?" in sample else 0
    return damaged > max(2, len(chunks) / 60) or lost > len(chunks) / 4


def _is_split(sample: str, chunks: list[str]) -> bool:
    return len(sample) < 3.2 * len(chunks) and sum(len(c) == 1 and c.isalpha() for c in chunks) > 0.6 * len(chunks)


def _is_run_together(sample: str, chunks: list[str]) -> bool:
    return len(sample) > 40 * len(chunks)


def _function_word_share(words: list[str]) -> float:
    # Greek's are listed without accents, and Spanish's with them.
    bare = unicodedata.normalize("NFD", " ".join(words)).replace("ς", "σ")
    spellings = zip(words, re.sub("[\u0300-\u036f]", "", bare).split(" "), strict=False)
    return sum(not function_words().isdisjoint(both) for both in spellings) / max(len(words), 1)


def _is_list(sample: str, chunks: list[str]) -> bool:
    """Verse has short lines too, but also function words; in a language with no list of them, it has full stops."""
    lines = [line for line in sample.split("\n") if line.strip()]
    has_short_lines = len(lines) >= 8 and len(chunks) < 5 * len(lines)
    if not has_short_lines and sum(map(sample.count, "\t|;,0123")) < len(chunks) / 3:
        return False
    words = _WORD.findall(sample.lower())
    borders = len(_CELL_BORDER.findall(sample))
    if borders < len(words) and _function_word_share(words) > 0.12:
        return False
    punctuated = sum(line.rstrip()[-1] in ".,;:!?" for line in lines)
    return (has_short_lines and punctuated < len(lines) / 4) or borders > len(words) / 2.5


_FAULTS: dict[str, Callable[[str, list[str]], bool]] = {
    "written in a script without spaces between words, such as Chinese, which cannot be analysed": _is_unspaced,
    "copied from fonts with no character map, so that it holds glyph numbers, not letters": _has_no_character_map,
    "garbled: at some point it was read or saved in the wrong encoding": _is_garbled,
    "its words are split into single letters": _is_split,
    "not words: it has almost no spaces": _is_run_together,
    "a list or table, not prose": _is_list,
}


def _fault_in(sample: str) -> str | None:
    chunks = sample.split()
    return next((cause for cause, applies in _FAULTS.items() if chunks and applies(sample, chunks)), None)


def prose_fault(text: str) -> str | None:
    """None if a normalised text is prose. Otherwise the cause, worded to follow a file's name and a colon."""
    if len(text) < _ENOUGH_CHARACTERS:
        return None
    middle = text[max(0, (len(text) - _GLANCE_CHARACTERS) // 2) :][:_GLANCE_CHARACTERS]
    # Garbling can be too sparse for a glance to count it, and a table in the middle does not make the whole one.
    is_suspect = _fault_in(middle) or (not middle.isascii() and _MISREAD.search(middle))
    return _fault_in(excerpt(text, _SECOND_LOOK_CHARACTERS)) if is_suspect else None


def is_running_text(text: str) -> bool:
    """Whether a passage reads as sentences or verse, and not as code or a program's output."""
    words = _WORD.findall(text.lower())
    signs = len(_SIGN_OF_CODE.findall(text))
    if len(words) < 4 or signs > len(words) / 15:
        return False
    return sum(map(function_words().__contains__, words)) > len(words) / 5 or (len(words) > 30 and not signs)
