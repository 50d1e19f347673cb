"""One pack for each language, and the choice among them."""

import re
from collections.abc import Iterable
from functools import cache

from whowrote.text.languages import english, generic, greek, spanish
from whowrote.text.languages.pack import LanguagePack

GENERIC = generic.PACK
PACKS = {pack.code: pack for pack in (english.PACK, spanish.PACK, greek.PACK, GENERIC)}

TELLING_CHARACTERS = 300  # a note of a line or two says too little about its language
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE_CHARACTERS = 1500
_ENOUGH_WORDS = 20
_MIN_STOPWORD_SHARE = 0.15  # running text has 0.35 to 0.6


def language_list() -> str:
    """The languages that have a pack, for messages."""
    *others, last = (pack.name.title() for pack in PACKS.values() if not pack.is_generic)
    return f"{', '.join(others)} or {last}"


@cache
def _markers() -> dict[str, frozenset[str]]:
    return {code: pack.word_list("markers.txt") if pack.is_generic else pack.stopwords for code, pack in PACKS.items()}


@cache
def function_words() -> frozenset[str]:
    """Of all the languages that there is a list for."""
    return frozenset().union(*_markers().values())


def _sample(texts: Iterable[str]) -> str:
    """The middle of a few texts, whatever their order. Beginnings hold titles and epigraphs."""
    chosen = sorted(texts, key=lambda text: (-len(text), text))[:12]
    size = _SAMPLE_CHARACTERS // max(1, min(len(chosen), 6))
    return " ".join(text[max(0, (len(text) - size) // 2) :][:size] for text in chosen)


def choose_pack(texts: Iterable[str], label: str | None = None) -> LanguagePack:
    """The pack for normalised texts. The label only settles texts too short to speak for themselves."""
    sample = _sample(texts).lower()
    words = _WORD.findall(sample)
    for pack in () if sample.isascii() else PACKS.values():
        if pack.own_script and 2 * len(re.findall(pack.own_script, sample)) > len(words):
            return pack
    hits = {code: sum(map(markers.__contains__, words)) for code, markers in _markers().items()}
    # The markers cover fewer of a language's words than a stopword list does, and French or Italian
    # text holds many Spanish stopwords.
    hits[GENERIC.code] *= 3
    best = max(hits, key=hits.__getitem__)
    if len(words) < _ENOUGH_WORDS and label:
        return next((pack for pack in PACKS.values() if label.strip().lower() in pack.labels), GENERIC)
    fits = hits[best] > _MIN_STOPWORD_SHARE * len(words) and not PACKS[best].is_neighbours(words)
    return PACKS[best] if fits else GENERIC
