"""Each problem as one row of numbers: how its unknown text compares with its known ones (the paper's sections 2, 3)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.features import streams
from whowrote.features.ngrams import Counts, Stream
from whowrote.problems import VerificationProblem
from whowrote.text.languages import choose_pack
from whowrote.text.languages.pack import WORD, LanguagePack
from whowrote.text.sentences import paragraphs, sentences
from whowrote.text.taggers import BUILTIN
from whowrote.text.taggers.choice import with_tagger
from whowrote.text.tokens import Shape, Tokens

_STATISTICS = (
    *("paragraphs", "paragraph length", "sentences", "sentence length", "word length", "words a sentence"),
    *("distinct words a sentence", "stopword length", "stopwords a sentence"),
)
_BAGS = {
    "stems": streams.stems,
    "stopwords": streams.stopwords,
    "punctuation": streams.punctuation,
    "POS": streams.tags,
}
_POS_ORDERS = (3, 5, 7)
FEATURES = (*_STATISTICS, *_BAGS, "stems by TF-IDF", *(f"POS {order}-grams" for order in _POS_ORDERS), "known texts")

_WORD = re.compile(WORD)


@dataclass(frozen=True)
class Points:
    """Problems, as the neighbour search sees them."""

    values: Floats  # problems by FEATURES
    languages: NDArray[np.str_]

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: Bools | Ints | slice) -> "Points":
        return Points(self.values[rows], self.languages[rows])

    @property
    def known_texts(self) -> Floats:
        return self.values[:, -1]

    @classmethod
    def join(cls, parts: Sequence["Points"]) -> "Points":
        return cls(np.concatenate([part.values for part in parts]), np.concatenate([part.languages for part in parts]))


def _statistics(text: str, ids: Ints, tokens: Tokens) -> list[float]:
    found, paragraph_count = sentences(text, tokens.pack), max(1, len(paragraphs(text)))
    count = max(1, len(found))
    lengths = tokens.spellings.lengths[ids]
    words, stopwords = lengths[tokens.shapes[ids] < Shape.NUMBER], lengths[tokens.is_stopword[ids]]
    characters = lengths.sum()  # without white space, which belongs to the file's layout
    distinct = sum(len(set(_WORD.findall(sentence.lower()))) for sentence in found)
    return [
        *(paragraph_count, characters / paragraph_count, count, characters / count),
        *(words.sum() / max(1, len(words)), len(words) / count, distinct / count),
        *(stopwords.sum() / max(1, len(stopwords)), len(stopwords) / count),
    ]


def _by_text(stream: Stream, order: int) -> csr_array:
    return Counts.of(stream, [order]).sparse().tocsr()


def _table(counts: csr_array, texts: list[int]) -> Floats:
    """Some texts' counts, with a column for each item that any of them has."""
    spans = [slice(counts.indptr[text], counts.indptr[text + 1]) for text in texts]
    keys = np.unique(np.concatenate([counts.indices[span] for span in spans]))
    table = np.zeros((len(texts), len(keys)))
    for row, span in zip(table, spans, strict=True):
        row[np.searchsorted(keys, counts.indices[span])] = counts.data[span]
    return table


# In the tables below, row 0 is the unknown text and the other rows are the known ones.


def _mean_cosine(table: Floats) -> float:
    unit = table / np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1e-12)
    return float(np.mean(unit[1:] @ unit[0]))


def _tf_idf(table: Floats) -> Floats:
    """Document frequencies are the problem's own, so that no answer depends on another problem."""
    return table * np.log((1 + len(table)) / np.count_nonzero(table, axis=0))


def _pos_score(table: Floats) -> float:
    """Each n-gram of the unknown text earns its relative frequency in the known ones, or -1 if they lack it."""
    known = table[1:].sum(axis=0)
    earned = np.where(known > 0, known / max(1, known.sum()), -1)
    return float(table[0] @ earned / max(1, table[0].sum()))


def _mean_contrast(table: Floats) -> Floats:
    return np.mean(np.abs(table[1:] - table[0]) / np.maximum(table[1:] + table[0], 1e-12), axis=0)


def _rows(problems: list[VerificationProblem], pack: LanguagePack) -> Iterator[list[float]]:
    texts = list(dict.fromkeys(text for problem in problems for text in (problem.unknown, *problem.known)))
    number = {text: place for place, text in enumerate(texts)}
    tokens = Tokens(texts, pack)
    by_text = np.split(tokens.ids, tokens.bounds[1:-1])
    statistics = np.array([_statistics(text, ids, tokens) for text, ids in zip(texts, by_text, strict=True)])
    bags = {name: _by_text(stream(tokens), 1) for name, stream in _BAGS.items()}
    ngrams = [_by_text(streams.tags(tokens), order) for order in _POS_ORDERS]
    for problem in problems:
        own = [number[text] for text in (problem.unknown, *sorted(problem.known))]
        tables = {name: _table(counts, own) for name, counts in bags.items()}
        yield [
            *_mean_contrast(statistics[own]),
            *map(_mean_cosine, (*tables.values(), _tf_idf(tables["stems"]))),
            *(_pos_score(_table(counts, own)) for counts in ngrams),
            len(problem.known),
        ]


def describe(problems: Sequence[VerificationProblem], tagger: str = BUILTIN) -> Points:
    packs = [choose_pack((problem.unknown, *problem.known), problem.language) for problem in problems]
    languages = np.array([pack.code for pack in packs], str)
    values = np.zeros((len(problems), len(FEATURES)))
    for pack in dict.fromkeys(packs):
        own = np.flatnonzero(languages == pack.code)
        values[own] = list(_rows([problems[place] for place in own.tolist()], with_tagger(pack, tagger)))
    return Points(values, languages)
