"""The views of a text that the attributor counts. A new one is a line in `VIEWS`, followed by retraining."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whowrote.features import streams
from whowrote.features.ngrams import Stream
from whowrote.languages.hashing import Strings
from whowrote.languages.tokens import Gap, Shape, Tokens

# Editions of one author differ in their quotes, dashes and line breaks, so only the typographic views see those.
_PLAIN = str.maketrans({**dict.fromkeys('‘’‚‛`‹›“”„‟«»"', "'"), **dict.fromkeys("‐‑−‒–—―", "-")})


@dataclass(frozen=True)
class Reading:
    stream: Stream
    spans: NDArray[np.integer] | NDArray[np.bool_] | int = 1  # how many symbols each token gives

    def origins(self, tokens: Tokens) -> NDArray[np.int32]:
        """The token that each symbol comes from."""
        return np.repeat(np.arange(len(tokens.ids), dtype=np.int32), self.spans)


class Material:
    """What several views need from the same tokens."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.shapes = tokens.shapes[tokens.ids]
        plain = "\n".join(tokens.words).translate(_PLAIN).replace("--", "-").split("\n")
        keys, word_of_form = np.unique(streams.symbols_of(Strings(plain).keys()), return_inverse=True)
        words = word_of_form[tokens.ids]
        self.words = Stream(keys[words], tokens.bounds)
        self.ranks = _ranks_by_spread(words, len(keys), tokens)[words]
        codes, bounds = tokens.characters
        table = np.arange(max(codes.max(initial=0), *_PLAIN) + 1, dtype=np.uint32)
        table[[*_PLAIN, ord("\n")]] = [*map(ord, _PLAIN.values()), ord(" ")]
        self.characters = Reading(
            Stream(table[codes], bounds), tokens.spellings.lengths[tokens.ids] + (tokens.gaps > Gap.NONE)
        )

    def masked(self, kept: int, masks: NDArray[np.uint8]) -> Reading:
        """Punctuation and the `kept` most widespread words as they are; the other tokens as their masks."""
        shown = (self.ranks < kept) | (self.shapes == Shape.PUNCTUATION)
        return Reading(Stream(np.where(shown, self.words.symbols, masks), self.tokens.bounds))

    def spaced(self, symbols: NDArray[np.uint32]) -> Stream:
        """Each symbol together with the gap before it."""
        return Stream(symbols * np.uint32(len(Gap)) + self.tokens.gaps, self.tokens.bounds)

    def layout(self) -> Stream:
        return self.spaced(streams.masked(self.tokens, np.zeros(len(self.tokens.forms), bool), self.shapes).symbols)


def _ranks_by_spread(words: NDArray[np.intp], size: int, tokens: Tokens) -> NDArray[np.int32]:
    """Rank 0 is the word that most texts use most. The root keeps one novel's hero from the top ranks."""
    pairs, counts = np.unique(np.repeat(np.arange(len(tokens)) * size, tokens.lengths) + words, return_counts=True)
    spread = np.bincount(pairs % size, (counts / tokens.lengths[pairs // size]) ** 0.25, size)
    return np.argsort(np.argsort(-spread, kind="stable")).astype(np.int32)


def _only(stream: Stream, mask: NDArray[np.bool_]) -> Reading:
    return Reading(stream.keep(mask), mask)


def _spellings(material: Material) -> Reading:
    return Reading(material.spaced(streams.symbols_of(material.tokens.spellings.keys())[material.tokens.ids]))


def _marks(material: Material) -> Reading:
    return _only(material.layout(), (material.shapes == Shape.PUNCTUATION) | (material.tokens.gaps == Gap.LINE_BREAK))


@dataclass(frozen=True)
class View:
    name: str
    family: str
    read: Callable[[Material], Reading]
    order: int


VIEWS = (
    View("character 3-grams", "characters", lambda m: m.characters, 3),
    View("character 5-grams", "characters", lambda m: m.characters, 5),
    View("lower-case words", "words", lambda m: _only(m.words, m.shapes == Shape.LOWER), 1),
    View("capitalised words, numbers and marks", "words", lambda m: _only(m.words, m.shapes > Shape.LOWER), 1),
    View("word pairs", "words", lambda m: Reading(m.words), 2),
    View("exact spellings", "words", _spellings, 1),
    View("frames of common words", "grammar", lambda m: m.masked(200, m.shapes), 4),
    View("parts of speech", "grammar", lambda m: m.masked(60, m.tokens.tags), 3),
    View("pairs of marks and spaces", "typography", lambda m: Reading(m.layout()), 2),
    View("capitals and spacing", "typography", lambda m: Reading(m.layout()), 5),
    View("punctuation sequences", "typography", _marks, 3),
)
FAMILIES = tuple(dict.fromkeys(view.family for view in VIEWS))
