"""The set phrases of mail programs and legal departments. A file for each language holds them.

All languages apply to every text: a Greek letter often carries an English footer.
"""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from whowrote.text.cleaning.words import bare_words

_LIST = re.compile(r"^(\w+):(.*(?:\n .*)*)", re.MULTILINE)


@cache
def lists() -> dict[str, frozenset[str]]:
    """Each list's phrases, as `bare_words` spells them."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    for path in Path(__file__).parent.glob("*.txt"):
        for name, listed in _LIST.findall(path.read_text(encoding="utf-8")):
            found[name].update(map(bare_words, listed.split("|")))
    return {name: frozenset(own) for name, own in found.items()}


def is_one_of(text: str, name: str) -> bool:
    return bare_words(text) in lists()[name]


@cache
def _spaced(name: str) -> tuple[str, ...]:
    return tuple(f" {phrase} " for phrase in lists()[name])


def holds_one_of(text: str, name: str) -> bool:
    return any(map(f" {bare_words(text)} ".__contains__, _spaced(name)))


def opens_with_one_of(text: str, name: str) -> bool:
    return f" {bare_words(text)} ".startswith(_spaced(name))
