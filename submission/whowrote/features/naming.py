"""The ways to put an n-gram into words. Each view names one."""

from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Ints
from whowrote.features.ngrams import Stream
from whowrote.features.streams import STRETCH_CODES
from whowrote.text.taggers.linear import TAGS
from whowrote.text.tokens import ENDING, Shape, Tokens

_PARTS_OF_SPEECH = {
    "ADJ": "adjective",
    "ADP": "preposition",
    "ADV": "adverb",
    "AUX": "auxiliary",
    "CCONJ": "conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NUM": "number",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "name",
    "PUNCT": "mark",
    "SCONJ": "subordinator",
    "X": "word",
    "ADP+DET": "preposition with article",
    "VERB+PRON": "verb with pronoun",
}
_SHAPES = {Shape.LOWER: "[word]", Shape.TITLE: "[Word]", Shape.UPPER: "[WORD]", Shape.NUMBER: "[number]"}
_RARITIES = ("most common", "very common", "common", "fairly common", "uncommon", "rare")
_STRETCHES = ("sentence", "unpunctuated run", "passage")  # the kinds of symbol in `streams.rhythm`


@dataclass(frozen=True)
class Ngram:
    """One n-gram, and all the places in a stream where it begins. The last of them lends it its spelling."""

    tokens: Tokens
    stream: Stream
    starts: Ints
    order: int

    @property
    def symbols(self) -> list[int]:
        return self.stream.symbols[self.starts[-1] :][: self.order].tolist()

    @property
    def origins(self) -> list[int]:
        return self.stream.origins[self.starts[-1] :][: self.order].tolist()

    def word(self, token: int) -> str:
        return self.tokens.forms[self.tokens.ids[token]].lower()

    def part_of_speech(self, token: int) -> str:
        name = TAGS[self.tokens.tags[token]]
        return f"[{_PARTS_OF_SPEECH.get(name, name.lower())}]"

    def in_context(self) -> str:
        """The n-gram where it stands, with a little of its surroundings."""
        tokens, first = self.tokens, self.origins[0]
        text = np.searchsorted(tokens.bounds, first, "right")
        last = min(self.origins[-1], first + 8)
        span = range(max(first - 2, tokens.bounds[text - 1]), min(last + 3, tokens.bounds[text]))
        return "".join(" " * bool(tokens.gaps[at]) + tokens.forms[tokens.ids[at]][:30] for at in span).strip()


def as_characters(ngram: Ngram) -> str:
    return "".join("␣" if chr(code).isspace() else chr(code) for code in ngram.symbols)


def as_words(ngram: Ngram) -> str:
    return " ".join(map(ngram.word, ngram.origins))


def as_stems(ngram: Ngram) -> str:
    return f"{as_words(ngram)} (in any form)"


def as_ending(ngram: Ngram) -> str:
    return f"-{as_words(ngram)[-ENDING:]}"


def as_word_kind(ngram: Ngram) -> str:
    return f"{_RARITIES[ngram.symbols[0] // STRETCH_CODES]} {ngram.part_of_speech(ngram.origins[0])}"


def as_marks(ngram: Ngram) -> str:
    return f"{'marks  ' * (ngram.order > 1)}{'  '.join(map(ngram.word, ngram.origins))}"


def as_words_and_tags(ngram: Ngram) -> str:
    """For streams that put a tag's number in a masked word's place."""
    named = zip(ngram.symbols, ngram.origins, strict=True)
    return " ".join(ngram.part_of_speech(at) if symbol < len(TAGS) else ngram.word(at) for symbol, at in named)


def as_opener(ngram: Ngram) -> str:
    [first], tokens = ngram.origins, ngram.tokens
    opener = ngram.word(first) if tokens.is_stopword[tokens.ids[first]] else ngram.part_of_speech(first)
    opens_sentence = tokens.by_sentence and first in tokens.sentences.bounds
    if not opens_sentence:
        return f"{ngram.word(first - 1)} {opener}"
    return f". {opener}" if tokens.shapes[tokens.ids[first]] == Shape.LOWER else f". {opener.title()}"


def as_shapes(ngram: Ngram) -> str:
    tokens = ngram.tokens
    return "".join(
        "␣" * bool(tokens.gaps[at]) + (_SHAPES.get(Shape(tokens.shapes[tokens.ids[at]])) or ngram.word(at))
        for at in ngram.origins
    )


def as_run(ngram: Ngram) -> str:
    low, high = (int(2 ** ((ngram.symbols[0] + edge) / 2)) for edge in (-0.5, 0.5))
    return f"{_STRETCHES[1]} of length {'–'.join(dict.fromkeys(map(str, (low, high - 1))))}"


def as_length(ngram: Ngram) -> str:
    """A symbol stands for a range of lengths. This gives the part of the range that occurs in the texts."""
    stream, kind = ngram.stream, ngram.symbols[0] // STRETCH_CODES
    ends = stream.origins[ngram.starts]
    earlier = np.union1d(stream.origins[stream.symbols // STRETCH_CODES == kind], ngram.tokens.bounds)
    lengths = ends - earlier[np.searchsorted(earlier, ends) - 1]
    span = "–".join(dict.fromkeys(map(str, (lengths.min(), lengths.max()))))
    return f"{_STRETCHES[kind]} of length {span}"
