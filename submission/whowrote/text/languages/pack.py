"""What differs between languages. Each pack is a folder of data; the code that uses it is shared."""

import gzip
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import Stemmer

from whowrote.text.taggers.linear import LinearTagger, ShapeTagger, Tagger

LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
WORD = rf"{LETTER}+(?:['’]{LETTER}+)*"
_NOT_WORDS = (
    r"(?:https?://|www\.)\S{0,500}[\w/]",
    r"[\w.-]{1,64}+@[\w.-]{1,64}\w",
    r"\d+(?:[.,:/]\d+)+",
    r"(?:[^\W\d_]\.){2,8}",  # U.S., π.χ.
)
RANKED_WORDS = 6400
_PUNCTUATION = r"[!?]+|\.+|-+|\*+|_+|=+|[^ ]"


def straighten_and_lower(lines: str) -> str:
    return lines.lower().replace("’", "'")


@dataclass(frozen=True)
class LanguagePack:
    """`repair` and `fold` work on many tokens at once, each after a line break, and keep the number of lines."""

    code: str
    name: str  # also the folder's name and Snowball's
    labels: frozenset[str]  # what corpora call this language
    word_pattern: str = WORD
    repair: Callable[[str], str] = str  # undoes what typesetters and keyboards did to the spelling
    fold: Callable[[str], str] = straighten_and_lower  # gives all spellings of a word one form
    sentence_ends: str = ".?!"
    own_script: str | None = None  # matches once in each word of a script that no other pack has
    # Whether other languages share most of its stopwords. Then hallmarks.txt lists frequent words that only it has,
    # and neighbours.txt frequent words that only they have.
    has_neighbours: bool = False
    treebanks: tuple[str, ...] = ()  # that its tagger and stopwords are made from; the first sets the conventions
    # Where the treebanks disagree about a whole word: the folded word, and the tag that it always gets.
    harmonised_tags: Mapping[str, str] = field(default_factory=dict, hash=False)
    # Our tags, and those of TreeTagger's parameter file that map to them. Of several of ours, the first holds unless
    # the built-in tagger chose another. `IN=if` is a tag on one folded word, and `VV*` is every tag that starts so.
    treetagger_tags: Mapping[str, str] = field(default_factory=dict, hash=False)
    is_generic: bool = False
    custom_tagger: Tagger | None = None

    @property
    def folder(self) -> Path:
        return Path(__file__).parent / self.name

    @cached_property
    def token_pattern(self) -> re.Pattern[str]:
        # Most chunks are one plain word, so that is tried first.
        return re.compile("|".join((r"\n", r"[^\W_]++(?=\n)", *_NOT_WORDS, self.word_pattern, _PUNCTUATION)))

    @cached_property
    def stopwords(self) -> frozenset[str]:
        """Folded function words. The generic pack has none."""
        return frozenset() if self.is_generic else self.word_list("stopwords.txt")

    @cached_property
    def _telling_words(self) -> tuple[frozenset[str], frozenset[str]]:
        return self.word_list("hallmarks.txt"), self.word_list("neighbours.txt")

    def is_neighbours(self, words: list[str]) -> bool:
        """Whether lower-case words, many of them this pack's stopwords, are in a neighbouring language after all."""
        if not self.has_neighbours:
            return False
        own, foreign = (sum(map(listed.__contains__, words)) for listed in self._telling_words)
        return foreign > max(1.5 * own, len(words) / 20, 1)

    @property
    def spellings_path(self) -> Path:
        return self.folder / "spellings.txt.gz"

    def spellings(self, characters: int = -1) -> str:
        """The usual spellings of the language's words in mid-sentence, one a line, commonest first."""
        if self.is_generic:
            return ""
        with gzip.open(self.spellings_path, "rt", encoding="utf-8") as listed:
            return listed.read(characters)

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Of the commonest folded words, from 0."""
        words = self.fold(self.spellings(12 * RANKED_WORDS)).split()[:RANKED_WORDS]
        return dict(zip(reversed(words), reversed(range(len(words))), strict=True))

    def word_list(self, name: str) -> frozenset[str]:
        return frozenset((self.folder / name).read_text(encoding="utf-8").split())

    @cached_property
    def tagger(self) -> Tagger:
        if self.custom_tagger:
            return self.custom_tagger
        return ShapeTagger() if self.is_generic else LinearTagger.load(self.folder / "tagger.npz")

    def stems(self, forms: list[str]) -> list[str]:
        """Snowball stems. Snowball empties some Greek words; those stay whole."""
        lowered = straighten_and_lower("\n".join(forms)).split("\n") if forms else []
        if self.is_generic:
            return lowered
        stems = Stemmer.Stemmer(self.name, 0).stemWords(lowered)
        return [stem or word for stem, word in zip(stems, lowered, strict=True)]
