"""Gives a text in capitals its ordinary case back, and in Greek the accents that capitals drop.

Mere lower case would be a new habit that two such texts share: no names, no "I", no accents.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

from whowrote.text.cleaning.words import without_accents
from whowrote.text.languages import choose_pack
from whowrote.text.languages.pack import LanguagePack

WORD = r"[^\W\d_]+"
_FEWEST_LETTERS = 40  # less is a shout or a heading
_SAMPLE_CHARACTERS = 40
_ENDINGS = range(6, 1, -1)
_VOWELS = "αεηιουω"
_ACCENTED = dict(zip(_VOWELS, "άέήίόύώ", strict=True))


@cache
def _spellings(pack: LanguagePack, has_accents: bool) -> dict[str, str]:
    """By the word in capitals."""
    listed = pack.spellings()
    capitals = (listed if has_accents else without_accents(listed)).upper()
    return dict(zip(reversed(capitals.split()), reversed(listed.split()), strict=True))


@cache
def _stress_by_ending(pack: LanguagePack) -> dict[str, int]:
    """Where most words with an ending have their accent, counted from the end."""
    votes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for capitals, word in list(_spellings(pack, False).items())[::4]:
        place = next((at - len(word) for at, letter in enumerate(word) if letter in _ACCENTED.values()), 0)
        for size in _ENDINGS if place else ():
            votes[capitals[-size:]][place] += 1
    return {ending: own.most_common(1)[0][0] for ending, own in votes.items()}


def _guessed(word: str, pack: LanguagePack) -> str:
    """For a word that is not listed. Where words have few forms, that is most often a name."""
    small = word.lower()
    if not (pack.own_script and re.search(pack.own_script, small)):
        return word.capitalize() if pack.code == "en" else small
    for size in _ENDINGS if small == without_accents(small) else ():
        place = _stress_by_ending(pack).get(word[-size:], 0)
        if 0 < -place <= len(small) and small[place] in _VOWELS:
            return small[:place] + _ACCENTED[small[place]] + small[place:][1:]
    return small


def is_in_capitals(text: str) -> bool:
    """Addresses and the like may be in small letters."""
    middle = len(text) // 2
    samples = (text[:_SAMPLE_CHARACTERS], text[middle : middle + _SAMPLE_CHARACTERS], text[-_SAMPLE_CHARACTERS:])
    if not any(map(str.isupper, samples)):
        return False
    capitals = sum(map(str.isupper, text))
    return capitals >= max(_FEWEST_LETTERS, 4 * sum(map(str.islower, text)))


def _speller(text: str, pack: LanguagePack) -> Callable[[re.Match[str]], str]:
    accents = len(re.findall("[ÁÉÍÓÚΆΈΉΊΌΎΏ]", text))
    has_accents = accents > (len(text) / 50 if pack.own_script else 0)
    spellings = _spellings(pack, has_accents)

    def spell(match: re.Match[str]) -> str:
        word, start = match[0], match.start()
        if not word.isupper():
            return word
        if start > 1 and text[start - 1] in "'’" and text[start - 2].isalpha() and len(word) < 3:  # the end of DON'T
            return word.lower()
        return spellings.get(word if has_accents else without_accents(word)) or _guessed(word, pack)

    return spell


def in_ordinary_case(text: str) -> str:
    pack = choose_pack([text.lower()])
    spelt = re.sub(WORD, _speller(text, pack), text)
    # A sentence begins after an end mark and a space, or on a new line that does not continue one.
    opening = rf"(?:\A|(?<!\.\.)[{pack.sentence_ends}][\"”»')]?\s|\n)[\s\"“«'(¿¡—–-]{{0,8}}+[^\W\d_]"
    return re.sub(opening, lambda match: match[0].upper(), spelt)
