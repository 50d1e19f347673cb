"""Part-of-speech tagging: a linear model over hashed features, applied by word type."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Ints
from whowrote.text.hashing import Keys, Strings, combine, top_bits
from whowrote.text.tokens import Shape, Tokens

# Universal Dependencies' tags, less SYM (counted as PUNCT), plus two for words that treebanks split and we do not.
TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ"),
    *("VERB", "X", "ADP+DET", "VERB+PRON"),
)
HASH_BITS = 20
SCALE = 32  # int8 steps to one unit of log odds
CLOSE_CALL = 3 * SCALE
_BEYOND_DOUBT = 6 * SCALE
OFFSETS = (-2, -1, 1, 2)
_BLOCK = 1 << 15  # tokens scored at once: their scores stay in the processor's cache


class Tagger(Protocol):
    def tag(self, tokens: Tokens) -> NDArray[np.uint8]:
        """An index into TAGS for each token."""


class ShapeTagger:
    """What can be said of a token without knowing its language."""

    def tag(self, tokens: Tokens) -> NDArray[np.uint8]:
        by_shape = {Shape.NUMBER: "NUM", Shape.PUNCTUATION: "PUNCT", Shape.TITLE: "PROPN"}
        return np.array([TAGS.index(by_shape.get(shape, "X")) for shape in Shape], np.uint8)[tokens.shapes][tokens.ids]


def _rows(features: list[Keys], group: int) -> list[NDArray[np.int64]]:
    return [top_bits(combine(keys, 100 * group + number), HASH_BITS) for number, keys in enumerate(features)]


class TagFeatures:
    """The weight rows that bear on each token. Training and tagging both take them from here."""

    def __init__(self, tokens: Tokens) -> None:
        lower = Strings("\n".join(tokens.forms).lower().split("\n"))
        words, shapes = tokens.word_keys, tokens.shapes.astype(np.uint64)
        suffixes = [lower.suffixes(length) for length in range(1, 6)]
        own = [words, shapes, combine(words, shapes), combine(suffixes[1], shapes), *suffixes]
        own += [lower.prefixes(length) for length in (1, 2, 3, 4, 6)]
        # A neighbour's id can be -1, past the edge of the text: it reads the row appended here.
        context = [np.append(keys, np.uint64(0)) for keys in (words, shapes + 1, suffixes[1], suffixes[2])]
        self.by_form = {0: _rows(own, 0)} | {o: _rows(context[: 4 if abs(o) == 1 else 3], 5 + o) for o in OFFSETS}
        self.ids = {0: tokens.ids} | {offset: tokens.neighbours(tokens.ids, offset, -1) for offset in OFFSETS}
        self.is_mark = tokens.shapes == Shape.PUNCTUATION
        self._tokens, self._words, self._shapes, self._suffixes = tokens, context[0], context[1], context[2]

    def in_context(self, positions: Ints, guesses: NDArray[np.uint8]) -> list[NDArray[np.int64]]:
        """Rows for the second pass, which sees pairs of words and the first pass's tags."""
        before2, before, after, after2 = (
            self._tokens.neighbours(guesses, offset, len(TAGS))[positions].astype(np.uint64) for offset in OFFSETS
        )
        previous, own, following = (self.ids[offset][positions] for offset in (-1, 0, 1))
        word, suffix = self._words[own], self._suffixes[own]
        around = before * 32 + after
        features = [around, before2 * 32 + before, after * 32 + after2]
        features += [combine(keys, tags) for keys in (word, suffix) for tags in (before, after)]
        features += [combine(word, self._words[previous]), combine(word, self._words[following])]
        features += [combine(word, after * 32 + after2), combine(self._words[previous], self._shapes[own])]
        return _rows(features, 9)


@dataclass(frozen=True)
class LinearTagger:
    """Scores every token by its own and its neighbours' spelling, then revises the close calls in context."""

    weights: NDArray[np.int8]  # one row for each feature that training kept; row 0 is empty
    row_of: NDArray[np.int32]  # from hash bucket to row

    @classmethod
    def load(cls, path: Path) -> "LinearTagger":
        with np.load(path) as arrays:
            used = np.unpackbits(arrays["used"])
            return cls(arrays["weights"], np.cumsum(used, dtype=np.int32) * used)

    def _sum(self, features: list[NDArray[np.int64]]) -> NDArray[np.int16]:
        total = np.zeros((len(features[0]), len(TAGS)), np.int16)
        for buckets in features:
            total += self.weights.take(self.row_of[buckets], axis=0)
        return total

    def _first_pass(self, features: TagFeatures) -> tuple[NDArray[np.uint8], Ints, NDArray[np.int16]]:
        """Every token's best tag, the positions of the close calls, and their scores."""
        by_form = {offset: self._sum(rows) for offset, rows in features.by_form.items()}
        own, ids = by_form[0], features.ids[0]
        own[features.is_mark, TAGS.index("PUNCT")] += 100 * SCALE  # also for marks that no treebank has
        tags = own.argmax(axis=1).astype(np.uint8)[ids]
        # Most forms leave no doubt, and their context is never looked at.
        open_positions = np.flatnonzero((margins(own) < _BEYOND_DOUBT)[ids])
        positions, scores = [], []
        for block in np.array_split(open_positions, len(open_positions) // _BLOCK + 1):
            total = own.take(ids[block], axis=0)
            for offset in OFFSETS:
                total += by_form[offset].take(features.ids[offset][block], axis=0)
            tags[block] = total.argmax(axis=1)
            close = margins(total) < CLOSE_CALL
            positions.append(block[close])
            scores.append(total[close])
        return tags, np.concatenate(positions), np.concatenate(scores)

    def tag(self, tokens: Tokens) -> NDArray[np.uint8]:
        if not tokens.forms:
            return np.zeros(0, np.uint8)
        features = TagFeatures(tokens)
        tags, positions, scores = self._first_pass(features)
        tags[positions] = (scores + self._sum(features.in_context(positions, tags))).argmax(axis=1)
        return tags


def margins(scores: NDArray[Any]) -> NDArray[Any]:
    """How far each row's best score is ahead of its second."""
    best = second = np.full(len(scores), -(2**14), scores.dtype)
    for column in np.ascontiguousarray(scores.T):
        best, second = np.maximum(best, column), np.maximum(second, np.minimum(best, column))
    return best - second
