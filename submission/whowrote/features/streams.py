"""The ways to read a text as a stream of symbols. A view is a stream and the n-gram orders counted in it."""

import numpy as np
from numpy.typing import NDArray

from whowrote.features.ngrams import Stream
from whowrote.languages.hashing import Keys
from whowrote.languages.tokens import Shape, Tokens


def symbols_of(keys: Keys) -> NDArray[np.uint32]:
    return (keys >> np.uint64(32)).astype(np.uint32)


def _by_form(tokens: Tokens, keys: Keys, kept: NDArray[np.bool_] | None = None) -> Stream:
    stream = Stream(symbols_of(keys)[tokens.ids], tokens.bounds)
    return stream if kept is None else stream.keep(kept[tokens.ids])


def characters(tokens: Tokens) -> Stream:
    return Stream(*tokens.characters)


def words(tokens: Tokens) -> Stream:
    """Folded words, without punctuation and numbers."""
    return _by_form(tokens, tokens.word_keys, tokens.shapes < Shape.NUMBER)


def words_and_marks(tokens: Tokens) -> Stream:
    return _by_form(tokens, tokens.word_keys)


def stopwords(tokens: Tokens) -> Stream:
    return _by_form(tokens, tokens.word_keys, tokens.is_stopword)


def stems(tokens: Tokens) -> Stream:
    """Stems of the words that are not stopwords."""
    return _by_form(tokens, tokens.stem_keys, (tokens.shapes < Shape.NUMBER) & ~tokens.is_stopword)


def punctuation(tokens: Tokens) -> Stream:
    return _by_form(tokens, tokens.word_keys, tokens.shapes == Shape.PUNCTUATION)


def tags(tokens: Tokens) -> Stream:
    return Stream(tokens.tags.astype(np.uint32), tokens.bounds)


def masked(tokens: Tokens, kept: NDArray[np.bool_], masks: NDArray[np.integer]) -> Stream:
    """Punctuation and the `kept` forms as they are; every other token as its entry in `masks`."""
    shown = (kept | (tokens.shapes == Shape.PUNCTUATION))[tokens.ids]
    return Stream(np.where(shown, symbols_of(tokens.word_keys)[tokens.ids], masks.astype(np.uint32)), tokens.bounds)
