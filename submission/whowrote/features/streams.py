"""The ways to read tokens as a stream of symbols."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Bools, Ints
from whowrote.features.ngrams import Stream
from whowrote.text.hashing import Keys, Strings, symbols_of
from whowrote.text.languages.pack import RANKED_WORDS
from whowrote.text.normalise import PLAIN_MARKS
from whowrote.text.tokens import Gap, Shape, Tokens

STRETCH_CODES = 100  # a rhythm symbol is this times its kind of stretch, plus its step of length
SUBJECT_BUCKETS = 3000
_RARITIES = (25, 100, 400, 1600, RANKED_WORDS)
_SHORT_WORD = 4
_FULL_STOP = int(symbols_of(Strings(["."]).keys())[0])


def _by_form(tokens: Tokens, keys: Keys, kept: Bools | None = None) -> Stream:
    stream = Stream(symbols_of(keys)[tokens.ids], tokens.bounds)
    return stream if kept is None else stream.keep(kept[tokens.ids])


def _masked(tokens: Tokens, symbols: NDArray[np.uint32], shown: Bools, masks: NDArray[np.integer]) -> Stream:
    """Punctuation and the `shown` forms as their `symbols`; every other token as its entry in `masks`."""
    shown = shown | (tokens.shapes == Shape.PUNCTUATION)
    return Stream(np.where(shown[tokens.ids], symbols[tokens.ids], masks.astype(np.uint32)), tokens.bounds)


def _with_gaps(tokens: Tokens, symbols: NDArray[np.uint32], gaps: NDArray[np.uint8]) -> Stream:
    return Stream(symbols * np.uint32(len(Gap)) + gaps, tokens.bounds)


def characters(tokens: Tokens) -> Stream:
    return Stream(*tokens.characters)


def plain_characters(tokens: Tokens) -> Stream:
    """With one kind of quote, dash and space: editions of one author differ in those."""
    codes, bounds, spans = tokens.characters
    table = np.arange(max(codes.max(initial=0), *PLAIN_MARKS) + 1, dtype=np.uint32)
    table[[*PLAIN_MARKS, ord("\n")]] = [*map(ord, PLAIN_MARKS.values()), ord(" ")]
    return Stream(table[codes], bounds, spans)


def words(tokens: Tokens) -> Stream:
    """Folded words, without punctuation and numbers."""
    return _by_form(tokens, tokens.word_keys, tokens.shapes < Shape.NUMBER)


def words_and_marks(tokens: Tokens) -> Stream:
    return _by_form(tokens, tokens.word_keys)


def plain_words_and_marks(tokens: Tokens) -> Stream:
    return _by_form(tokens, tokens.plain_keys)


def lower_case_words(tokens: Tokens) -> Stream:
    return _by_form(tokens, tokens.plain_keys, tokens.shapes == Shape.LOWER)


def all_but_lower_case_words(tokens: Tokens) -> Stream:
    return _by_form(tokens, tokens.plain_keys, tokens.shapes > Shape.LOWER)


def spellings(tokens: Tokens) -> Stream:
    """Each token as typed, with the gap before it."""
    return _with_gaps(tokens, symbols_of(tokens.spellings.keys())[tokens.ids], tokens.gaps)


def stopwords(tokens: Tokens) -> Stream:
    return _by_form(tokens, tokens.word_keys, tokens.is_stopword)


def stems(tokens: Tokens) -> Stream:
    """Stems of the words that are not stopwords."""
    return _by_form(tokens, tokens.stem_keys, (tokens.shapes < Shape.NUMBER) & ~tokens.is_stopword)


def stem_buckets(tokens: Tokens) -> Stream:
    """Those stems dealt into a few thousand buckets, so that rare words count too."""
    stream = stems(tokens)
    return replace(stream, symbols=stream.symbols % np.uint32(SUBJECT_BUCKETS))


def endings(tokens: Tokens) -> Stream:
    """The last letters of the words that are not stopwords."""
    return _by_form(tokens, tokens.ending_keys, (tokens.shapes < Shape.NUMBER) & ~tokens.is_stopword)


def word_kinds(tokens: Tokens) -> Stream:
    """Each lower-case word as its part of speech and its band of rarity."""
    # With no list of words, length stands in: the commoner a word, the shorter (Zipf 1935).
    ranks = 2.5 ** np.minimum(tokens.folded.lengths + 1, 20) if tokens.pack.is_generic else tokens.ranks
    bands = np.digitize(ranks, _RARITIES)[tokens.ids]
    kinds = Stream((bands * STRETCH_CODES + tokens.tags).astype(np.uint32), tokens.bounds)
    return kinds.keep((tokens.shapes == Shape.LOWER)[tokens.ids])


def punctuation(tokens: Tokens) -> Stream:
    return _by_form(tokens, tokens.word_keys, tokens.shapes == Shape.PUNCTUATION)


def tags(tokens: Tokens) -> Stream:
    return Stream(tokens.tags.astype(np.uint32), tokens.bounds)


def pos_masked(tokens: Tokens) -> Stream:
    """Stopwords and punctuation as written, and every other word as its part of speech.

    This is masking in the style of POSNoise (Halvani and Graner 2021).
    """
    # With no stopword list, short words stand in: they are mostly function words in any language.
    is_short = (tokens.folded.lengths <= _SHORT_WORD) & (tokens.shapes < Shape.NUMBER)
    shown = is_short if tokens.pack.is_generic else tokens.is_stopword
    return _masked(tokens, symbols_of(tokens.word_keys), shown, tokens.tags)


def common_words_among_shapes(tokens: Tokens) -> Stream:
    """The 200 most widespread words of these texts; the rest as their shapes (text distortion, Stamatatos 2017)."""
    return _masked(tokens, symbols_of(tokens.plain_keys), tokens.spread_ranks < 200, tokens.shapes[tokens.ids])


def common_words_among_tags(tokens: Tokens) -> Stream:
    """The 60 most widespread words of these texts; the rest as their parts of speech."""
    return _masked(tokens, symbols_of(tokens.plain_keys), tokens.spread_ranks < 60, tokens.tags)


def _shapes(tokens: Tokens, marks: Keys) -> NDArray[np.uint32]:
    return np.where(tokens.shapes == Shape.PUNCTUATION, symbols_of(marks), tokens.shapes)[tokens.ids]


def typed_shapes(tokens: Tokens) -> Stream:
    """Each mark as typed and each word's capitalisation, with the space or line break before it."""
    gaps = np.append(tokens.gaps, np.uint8(0))
    gaps[tokens.text_starts] = Gap.SPACE  # or all texts would share the habit of beginning
    return _with_gaps(tokens, _shapes(tokens, tokens.spellings.keys()), gaps[:-1])


def folded_shapes(tokens: Tokens) -> Stream:
    """Like `typed_shapes`, with each mark as its language folds it."""
    return _with_gaps(tokens, _shapes(tokens, tokens.word_keys), tokens.gaps)


def marks_and_line_starts(tokens: Tokens) -> Stream:
    is_mark = (tokens.shapes == Shape.PUNCTUATION)[tokens.ids]
    return folded_shapes(tokens).keep(is_mark | (tokens.gaps == Gap.LINE_BREAK))


def _broken_starts(tokens: Tokens) -> Ints:
    """Of the texts that begin in lower case. They were probably cut in mid-sentence, which is no habit."""
    starts = tokens.text_starts[tokens.text_starts < len(tokens.ids)]
    return starts[tokens.shapes[tokens.ids[starts]] == Shape.LOWER]


def openers(tokens: Tokens) -> Stream:
    """Each mark with the word, or the kind of word, that follows it."""
    shapes, symbols = tokens.shapes[tokens.ids], pos_masked(tokens).symbols
    is_mark = shapes == Shape.PUNCTUATION
    before = tokens.neighbours(symbols, -1, 0).astype(np.uint32)
    follows_mark = tokens.neighbours(is_mark.view(np.uint8), -1, tokens.by_sentence).view(bool)
    if tokens.by_sentence:
        # A sentence that is read by itself is taken to follow a full stop. Whether it has a capital counts too.
        firsts = tokens.bounds[:-1]
        before[firsts] = np.uint32(_FULL_STOP) + (shapes[firsts] == Shape.LOWER)
        follows_mark[_broken_starts(tokens)] = False
    return Stream(symbols + before * np.uint32(77777), tokens.bounds).keep(~is_mark & follows_mark)


def runs(tokens: Tokens) -> Stream:
    """The number of words before each mark, in steps of half an octave. Unlike sentences, few runs straddle a cut."""
    is_mark = (tokens.shapes == Shape.PUNCTUATION)[tokens.ids]
    ends = np.flatnonzero(is_mark)
    starts = np.maximum(np.append(0, ends[:-1] + 1), tokens.bounds[np.searchsorted(tokens.bounds, ends, "right") - 1])
    symbols = np.zeros(len(is_mark), np.uint32)
    symbols[ends] = np.round(2 * np.log2(ends - starts + 1)) * ~np.isin(starts, _broken_starts(tokens))
    return Stream(symbols, tokens.bounds).keep(symbols > 0)


def rhythm(tokens: Tokens) -> Stream:
    """The lengths of sentences, of runs between marks, and of paragraphs, each in steps of about half an octave."""
    events = (
        tokens.ends_sentence[tokens.ids],
        (tokens.shapes == Shape.PUNCTUATION)[tokens.ids],
        tokens.gaps == Gap.LINE_BREAK,
    )
    symbols = np.zeros((len(tokens.ids), len(events)), np.uint32)
    spans = np.zeros(len(tokens.ids), np.uint8)
    for kind, (happens, steps) in enumerate(zip(events, (2, 2, 1.2), strict=True)):
        positions = np.flatnonzero(happens)
        text_starts = tokens.text_starts[np.searchsorted(tokens.text_starts, positions, "right") - 1]
        lengths = np.minimum(np.diff(positions, prepend=0), positions - text_starts)
        symbols[positions, kind] = (1 + STRETCH_CODES * kind + np.round(steps * np.log2(lengths + 1))) * (lengths > 0)
        spans[positions] += lengths > 0
    kept = np.flatnonzero(symbols)
    return Stream(symbols.ravel()[kept], np.searchsorted(kept, tokens.bounds * len(events)), spans)
