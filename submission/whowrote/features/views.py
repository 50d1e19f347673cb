"""The views that the default verifier compares texts in."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whowrote.features import streams
from whowrote.features.ngrams import Counts, Stream
from whowrote.languages.tokens import Gap, Shape, Tokens

_SHORT_WORD = 4


def _function_forms(tokens: Tokens) -> NDArray[np.bool_]:
    # With no stopword list, short words stand in: they are mostly function words in any language.
    if tokens.pack.is_generic:
        return (tokens.folded.lengths <= _SHORT_WORD) & (tokens.shapes < Shape.NUMBER)
    return tokens.is_stopword


def skeleton(tokens: Tokens) -> Stream:
    """Stopwords and punctuation as written, and every other word as its part of speech."""
    return streams.masked(tokens, _function_forms(tokens), tokens.tags)


def layout(tokens: Tokens) -> Stream:
    """Each mark as typed and each word's capitalisation, with the space or line break before it."""
    marks = streams.symbols_of(tokens.spellings.keys())
    by_form = np.where(tokens.shapes == Shape.PUNCTUATION, marks, tokens.shapes) * np.uint32(3)
    gaps = np.append(tokens.gaps, np.uint8(0))
    gaps[tokens.text_starts] = Gap.SPACE  # or all texts would share the habit of beginning
    return Stream(by_form[tokens.ids] + gaps[:-1], tokens.bounds)


def openers(tokens: Tokens) -> Stream:
    """Each mark with the word, or the kind of word, that follows it."""
    is_mark = (tokens.shapes == Shape.PUNCTUATION)[tokens.ids]
    symbols = skeleton(tokens).symbols
    pairs = symbols + tokens.neighbours(symbols, -1, 0).astype(np.uint32) * np.uint32(77777)
    return Stream(pairs, tokens.bounds).keep(~is_mark & tokens.neighbours(is_mark.view(np.uint8), -1, 0).view(bool))


def rhythm(tokens: Tokens) -> Stream:
    """The lengths of sentences, of runs between marks, and of paragraphs, each in steps of about half an octave."""
    is_end = np.isin(tokens.folded.codes[tokens.folded.starts], [ord(mark) for mark in ".?!"])
    events = (is_end[tokens.ids], (tokens.shapes == Shape.PUNCTUATION)[tokens.ids], tokens.gaps == Gap.LINE_BREAK)
    symbols = np.zeros((len(tokens.ids), len(events)), np.uint32)
    for kind, (happens, steps) in enumerate(zip(events, (2, 2, 1.2), strict=True)):
        positions = np.flatnonzero(happens)
        text_starts = tokens.text_starts[np.searchsorted(tokens.text_starts, positions, "right") - 1]
        lengths = np.minimum(np.diff(positions, prepend=0), positions - text_starts)
        symbols[positions, kind] = (1 + 100 * kind + np.round(steps * np.log2(lengths + 1))) * (lengths > 0)
    return Stream(symbols.ravel(), tokens.bounds * len(events)).keep(symbols.ravel() > 0)


@dataclass(frozen=True)
class View:
    name: str
    stream: Callable[[Tokens], Stream]
    orders: tuple[int, ...]
    size: int  # of its vocabulary
    weight: float  # in the sum of all views' similarities

    def scale(self, ngrams: int) -> np.float32:
        """The length of this view's part of a text's vector. More n-grams make a steadier view."""
        return np.float32(np.sqrt(self.weight * ngrams**0.3))

    def count(self, tokens: Tokens) -> Counts:
        return Counts.of(self.stream(tokens), self.orders)


VIEWS = (
    View("character triples", streams.characters, (3,), 2500, 1.2),
    View("phrase patterns", skeleton, (2,), 2000, 1.4),
    View("words", streams.words_and_marks, (1,), 2500, 1.0),
    View("word pairs", streams.words_and_marks, (2,), 1500, 0.8),
    View("stems", streams.stems, (1,), 1500, 1.2),
    View("stopwords", skeleton, (1,), 400, 1.5),
    View("parts of speech", streams.tags, (3,), 800, 1.5),
    View("spacing and capitals", layout, (1, 3), 400, 1.0),
    View("punctuation", streams.punctuation, (1, 2, 3), 300, 0.8),
    View("clause openers", openers, (1,), 500, 0.7),
    View("sentence lengths", rhythm, (1,), 60, 0.7),
)
