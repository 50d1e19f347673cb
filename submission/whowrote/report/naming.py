"""Puts a view's n-grams into words, and finds the tokens that they stand on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from whowrote.features.ngrams import Stream
from whowrote.features.views import View
from whowrote.languages.tagger import TAGS
from whowrote.languages.tokens import Gap, Shape, Tokens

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
_STRETCHES = ("sentence", "unpunctuated run", "passage")  # the rhythm stream has these three places for each token


@dataclass(frozen=True)
class Reading:
    """One view of a case's tokens. A stream that is not named here must have at most one symbol for each token."""

    view: View
    tokens: Tokens

    @property
    def _kind(self) -> str:
        return self.view.stream.__name__

    @cached_property
    def stream(self) -> Stream:
        return self.view.stream(self.tokens)

    @cached_property
    def origins(self) -> NDArray[np.intp]:
        """The token of each symbol."""
        tokens, stream = self.tokens, self.stream
        places = np.arange(len(stream.symbols)) if stream.origins is None else stream.origins
        if self._kind == "characters":
            sizes = tokens.spellings.lengths[tokens.ids] + (tokens.gaps > Gap.NONE)
            return np.repeat(np.arange(len(tokens.ids)), sizes)[places]
        return places // len(_STRETCHES) if self._kind == "rhythm" else places

    def name(self, starts: NDArray[np.intp], order: int) -> str:
        """Of the n-gram that begins at each of these positions in the stream."""
        span = range(starts[-1], starts[-1] + order)
        symbols, origins = self.stream.symbols[span].tolist(), self.origins[span].tolist()
        match self._kind:
            case "characters":
                return "".join("␣" if chr(code).isspace() else chr(code) for code in symbols)
            case "rhythm":
                return self._stretch(starts)
            case "layout":
                return "".join(map(self._shape, origins))
            case "punctuation":
                return f"{'marks  ' * (order > 1)}{'  '.join(map(self._word, origins))}"
            case "stems":
                return f"{' '.join(map(self._word, origins))} (in any form)"
            case "openers":
                first = origins[0]
                is_stopword = self.tokens.is_stopword[self.tokens.ids[first]]
                return f"{self._word(first - 1)} {self._word(first) if is_stopword else self._part_of_speech(first)}"
        # Streams that mask a word put its tag's number in its place.
        named = zip(symbols, origins, strict=True)
        return " ".join(self._part_of_speech(at) if symbol < len(TAGS) else self._word(at) for symbol, at in named)

    def example(self, start: int, order: int) -> str:
        """The n-gram where it stands, with a little of its surroundings. A length needs no example."""
        if self._kind == "rhythm":
            return ""
        tokens, first = self.tokens, self.origins[start]
        text = np.searchsorted(tokens.bounds, first, "right")
        last = min(self.origins[start + order - 1], first + 8)
        span = range(max(first - 2, tokens.bounds[text - 1]), min(last + 3, tokens.bounds[text]))
        return "".join(" " * bool(tokens.gaps[at]) + tokens.forms[tokens.ids[at]][:30] for at in span).strip()

    def _word(self, token: int) -> str:
        return self.tokens.forms[self.tokens.ids[token]].lower()

    def _part_of_speech(self, token: int) -> str:
        name = TAGS[self.tokens.tags[token]]
        return f"[{_PARTS_OF_SPEECH.get(name, name.lower())}]"

    def _shape(self, token: int) -> str:
        shape = _SHAPES.get(Shape(self.tokens.shapes[self.tokens.ids[token]])) or self._word(token)
        return "␣" * bool(self.tokens.gaps[token]) + shape

    def _stretch(self, starts: NDArray[np.intp]) -> str:
        """A symbol stands for a range of lengths. This gives the part of the range that occurs in the case."""
        assert self.stream.origins is not None
        kinds, ends = self.stream.origins % len(_STRETCHES), self.origins[starts]
        kind, bounds = kinds[starts[0]], self.tokens.bounds
        earlier = np.union1d(self.origins[kinds == kind], bounds)
        lengths = ends - earlier[np.searchsorted(earlier, ends) - 1]
        span = "–".join(dict.fromkeys(map(str, (lengths.min(), lengths.max()))))
        return f"{_STRETCHES[kind]} of {span} tokens"
