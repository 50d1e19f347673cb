"""Texts as arrays of token ids. All string work is done once for each distinct token, not for each occurrence."""

import copy
from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import count, repeat
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Bools, Ints
from whowrote.text.chunks import chunks_of
from whowrote.text.hashing import Keys, Strings, ranges, symbols_of
from whowrote.text.normalise import PLAIN_MARKS

if TYPE_CHECKING:
    from whowrote.text.languages.pack import LanguagePack

Value = TypeVar("Value")
ENDING = 3  # letters


class Gap(IntEnum):
    """What comes before a token."""

    NONE = 0
    SPACE = 1
    LINE_BREAK = 2


class Shape(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2
    NUMBER = 3
    PUNCTUATION = 4


class _by_form(Generic[Value]):
    """Like `cached_property`, for what depends on the forms alone. All cuts and selections of the tokens share it."""

    def __init__(self, compute: Callable[["Tokens"], Value]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, tokens: "Tokens", owner: type) -> Value:
        if (name := self._compute.__name__) not in tokens._of_forms:
            tokens._of_forms[name] = self._compute(tokens)
        return tokens._of_forms[name]


class Tokens:
    """Normalised texts in one language, end to end.

    Text `t` is `ids[bounds[t]:bounds[t + 1]]`. An id indexes `forms`, `words`, `word_keys` and `shapes`.
    """

    def __init__(self, texts: Sequence[str], pack: "LanguagePack", *, by_sentence: bool = False) -> None:
        """`by_sentence` has views read each sentence by itself. How they fall into texts then changes nothing."""
        self.pack, self.by_sentence = pack, by_sentence
        self._of_forms: dict[str, Any] = {}
        lines, chunk_ids, chunk_bounds = chunks_of(texts)
        # Cut each distinct chunk into tokens, then expand the chunks. Chunk 0 has no token.
        found, forms = pack.token_pattern.findall(pack.repair(lines)), defaultdict(count(1).__next__, {"\n": 0})
        pieces = np.fromiter(map(forms.__getitem__, found), np.intp, len(found))
        self.forms = list(forms)[1:]
        piece_ends = np.flatnonzero(pieces == 0)
        piece_counts = np.diff(piece_ends, prepend=-1) - 1
        counts = piece_counts[chunk_ids]
        self.ids: Ints = (pieces - 1)[ranges((piece_ends - piece_counts)[chunk_ids], counts)]
        offsets = np.concatenate(([0], np.cumsum(counts)))
        self.bounds: NDArray[np.int64] = offsets[chunk_bounds]
        self.text_starts = self.bounds[:-1]  # these stay when texts are cut into passages
        gaps = np.zeros(len(self.ids) + 1, np.uint8)
        gaps[offsets] = Gap.SPACE
        gaps[offsets[:-1][chunk_ids == 0]] = Gap.SPACE if by_sentence else Gap.LINE_BREAK
        self.gaps: NDArray[np.uint8] = gaps[:-1]

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def _copy(self) -> "Tokens":
        """A copy without what depends on the texts' bounds."""
        other = copy.copy(self)
        for name in ("lengths", "characters", "tags", "spread_ranks", "sentences"):
            vars(other).pop(name, None)
        if self.by_sentence:  # the sentences are tagged once, however they are cut or selected later
            other.tags = self.tags
        return other

    def only(self, texts: Ints) -> "Tokens":
        chosen, positions = self._copy(), ranges(self.bounds[texts], self.lengths[texts])
        chosen.ids, chosen.gaps = self.ids[positions], self.gaps[positions]
        if self.by_sentence:
            chosen.tags = self.tags[positions]
        chosen.bounds = np.concatenate(([0], np.cumsum(self.lengths[texts])))
        chosen.text_starts = chosen.bounds[:-1]
        return chosen

    def quartered(self, texts: int) -> "Tokens":
        """The same tokens with each of the first `texts` texts cut into four passages."""
        return self.cut(np.where(np.arange(len(self)) < texts, 4, 1))

    def cut(self, parts: Ints) -> "Tokens":
        """The same tokens with each text cut into that many passages of equal length."""
        cut, owners = self._copy(), np.repeat(np.arange(len(self)), parts)
        offsets = self.lengths[owners] * ranges(np.zeros_like(parts), parts) // parts[owners]
        cut.bounds = np.append(self.bounds[owners] + offsets, self.bounds[-1])
        return cut

    @_by_form
    def ends_sentence(self) -> Bools:
        """For each form."""
        return np.isin(self.folded.codes[self.folded.starts], [ord(mark) for mark in ".?!"])

    @cached_property
    def sentences(self) -> "Tokens":
        """The same tokens, cut at each space after a sentence's last mark or its closing quote."""
        cut = self._copy()
        cut.bounds = self._sentence_bounds()
        return cut

    def _sentence_bounds(self) -> NDArray[np.int64]:
        is_end, is_spaced = self.ends_sentence[self.ids], self.gaps > Gap.NONE
        is_end[1:] |= is_end[:-1] & (self.shapes == Shape.PUNCTUATION)[self.ids[1:]] & ~is_spaced[1:]
        is_bound = np.zeros(len(self.ids) + 1, bool)
        is_bound[1:-1], is_bound[self.bounds] = is_end[:-1] & is_spaced[1:], True
        return np.flatnonzero(is_bound)

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.bounds)

    def word_counts(self) -> NDArray[np.int64]:
        """For each text, without its marks and numbers."""
        return np.diff(np.append(0, np.cumsum((self.shapes < Shape.NUMBER)[self.ids]))[self.bounds])

    @_by_form
    def spellings(self) -> Strings:
        return Strings(self.forms)

    @_by_form
    def words(self) -> list[str]:
        """Each form folded: lower case, and whatever else the language treats as the same word."""
        return self.pack.fold("\n".join(self.forms)).split("\n") if self.forms else []

    @_by_form
    def folded(self) -> Strings:
        return Strings(self.words)

    @_by_form
    def word_keys(self) -> Keys:
        return self.folded.keys()

    @_by_form
    def plain_keys(self) -> Keys:
        """Like `word_keys`, with one kind of quote and dash."""
        plain = "\n".join(self.words).translate(PLAIN_MARKS).replace("--", "-").split("\n") if self.forms else []
        return Strings(plain).keys()

    @cached_property
    def spread_ranks(self) -> NDArray[np.int32]:
        """For each form; 0 is the word that most texts use most. The root keeps one novel's hero from the top ranks."""
        words, word_of_form = np.unique(symbols_of(self.plain_keys), return_inverse=True)
        cells = np.repeat(np.arange(len(self)) * len(words), self.lengths) + word_of_form[self.ids]
        cells, counts = np.unique(cells, return_counts=True)
        spread = np.bincount(cells % len(words), (counts / self.lengths[cells // len(words)]) ** 0.25, len(words))
        return np.argsort(np.argsort(-spread, kind="stable")).astype(np.int32)[word_of_form]

    @_by_form
    def shapes(self) -> NDArray[np.uint8]:
        spellings = self.spellings
        # A form's second character is the separator when it has only one.
        first, second = (spellings.codes[spellings.starts + offset].view("U1") for offset in (0, 1))
        is_word = np.strings.isalpha(first) | (np.isin(first, ["'", "’"]) & np.strings.isalpha(second))
        capital = np.strings.isupper(first) & is_word
        return np.select(
            [capital & np.strings.isupper(second), capital, is_word, np.strings.isnumeric(first)],
            [Shape.UPPER, Shape.TITLE, Shape.LOWER, Shape.NUMBER],
            Shape.PUNCTUATION,
        ).astype(np.uint8)

    @_by_form
    def is_stopword(self) -> Bools:
        return np.fromiter(map(self.pack.stopwords.__contains__, self.words), bool, len(self.words))

    @_by_form
    def ranks(self) -> NDArray[np.int32]:
        """For each form, its place among the language's commonest words; very large if it has none."""
        return np.fromiter(map(self.pack.ranks.get, self.words, repeat(10**6)), np.int32, len(self.words))

    @_by_form
    def ending_keys(self) -> Keys:
        return self.folded.suffixes(ENDING)

    @_by_form
    def stem_keys(self) -> Keys:
        return Strings(self.pack.stems(self.forms)).keys()

    @cached_property
    def tags(self) -> NDArray[np.uint8]:
        """Each token's part of speech, as an index into `tagger.TAGS`."""
        if not self.by_sentence:
            return self.pack.tagger.tag(self)
        bounds, sentences = self._sentence_bounds(), copy.copy(self)
        sentences.bounds, sentences.lengths = bounds, np.diff(bounds)
        return self.pack.tagger.tag(sentences)

    @cached_property
    def characters(self) -> tuple[NDArray[np.uint32], NDArray[np.int64], NDArray[np.int64]]:
        """The repaired texts as code points, with one space or line break for each gap; bounds; token sizes."""
        spellings = self.spellings
        spaced = self.gaps > Gap.NONE
        lengths = spellings.lengths[self.ids] + spaced
        # Starting one early picks up the separator before the form, which becomes the gap.
        codes = np.where(spellings.codes == ord("\n"), np.uint32(ord(" ")), spellings.codes)
        stream = codes[ranges(spellings.starts[self.ids] - spaced, lengths)]
        offsets = np.concatenate(([0], np.cumsum(lengths)))
        stream[offsets[:-1][self.gaps == Gap.LINE_BREAK]] = ord("\n")
        return stream, offsets[self.bounds], lengths

    def neighbours(self, values: NDArray[np.integer], offset: int, padding: int) -> NDArray[np.integer]:
        """For each token, the value `offset` tokens on; `padding` where that lies outside its text."""
        shifted = np.roll(values, -offset)
        for step in range(abs(offset)):
            edge = self.bounds[:-1] + step if offset < 0 else self.bounds[1:] - 1 - step
            shifted[edge[self.lengths > step]] = padding
        return shifted
