"""Corpora counted once, in short chunks. A side of any length is then a sum of chunks, and costs no more reading."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from pan_evaluator.arrays import Floats
from whowrote.features.ngrams import NO_NGRAM, Vocabulary, columns_of, without_clashes
from whowrote.scoring.tallies import SCORER_VIEWS, SIZES, STARTS, Tallies, plain_tokens
from whowrote.text.hashing import ranges
from whowrote.text.languages import PACKS
from whowrote.text.tokens import Tokens
from whowrote.training.corpora.writings import WriterCorpus

CHUNK_TOKENS = 110
_SAMPLED_CHUNKS = 1500  # of each corpus, to choose the n-grams by
_BOOK_CHUNKS = 200
_SPARE = 1.3  # each background picks its own n-grams, from this many times as many


@dataclass(frozen=True)
class ChunkedCorpus:
    corpus: WriterCorpus
    vocabularies: list[Vocabulary]  # wider than any background's, and the same for a whole language
    firsts: list[int]  # writing `w` has the chunks from `firsts[w]` to `firsts[w + 1]`
    counts: csr_array
    totals: Floats

    @property
    def has_books(self) -> bool:
        return self.firsts[-1] > _BOOK_CHUNKS * (len(self.firsts) - 1)

    def sums(self, sides: Sequence[Sequence[int]]) -> tuple[csr_array, Floats]:
        """The counts and totals of each list of chunks. A cell may be listed several times."""
        chunks, edges = np.concatenate(sides), np.cumsum([0, *map(len, sides)])
        sizes = self.counts.indptr[chunks + 1] - self.counts.indptr[chunks]
        cells = ranges(self.counts.indptr[chunks], sizes)
        parts = (
            self.counts.data[cells].astype(np.float32),
            self.counts.indices[cells],
            np.append(0, sizes.cumsum())[edges],
        )
        counts = csr_array(parts, shape=(len(sides), self.counts.shape[1]))
        return counts, np.maximum(np.add.reduceat(self.totals[chunks], edges[:-1]), 1)

    def columns_in(self, vocabularies: Sequence[Vocabulary]) -> NDArray[np.int32]:
        """Where each of our n-grams stands in a background's tallies; past their end if it has no place."""
        places = (
            columns_of(wide, own).astype(np.int32) for wide, own in zip(self.vocabularies, vocabularies, strict=True)
        )
        return np.concatenate(
            [np.where(own, start + own - 1, STARTS[-1]) for own, start in zip(places, STARTS, strict=False)]
        ).astype(np.int32)

    def tallies(self, sides: Sequence[Sequence[int]], vocabularies: Sequence[Vocabulary]) -> Tallies:
        counts, totals = self.sums(sides)
        parts = counts.data, self.columns_in(vocabularies)[counts.indices], counts.indptr
        return Tallies(csr_array(parts, shape=(len(sides), STARTS[-1] + 1)).toarray()[:, :-1], totals)


def _wide_vocabularies(corpora: Sequence[Tokens]) -> list[Vocabulary]:
    """The n-grams that are widespread in many corpora."""
    random = np.random.default_rng(0)
    samples = [chunks.only(np.sort(random.permutation(len(chunks))[:_SAMPLED_CHUNKS])) for chunks in corpora]
    found = []
    for view in SCORER_VIEWS:
        counted = [view.count(sample, shared_only=True) for sample in samples]
        keys, columns = np.unique(np.concatenate([own.keys for own in counted]), return_inverse=True)
        spread = np.bincount(columns, np.concatenate([np.sqrt(own.texts_with * len(own.totals)) for own in counted]))
        found.append(without_clashes(keys[np.argsort(-spread, kind="stable")[: int(_SPARE * SIZES[view.name])]]))
    return found


def _count(tokens: Tokens, chunks: Tokens, vocabularies: list[Vocabulary]) -> tuple[csr_array, Floats]:
    """The texts are read whole, and each n-gram goes to the chunk in which it starts."""
    blocks, totals = [], []
    for view, vocabulary in zip(SCORER_VIEWS, vocabularies, strict=True):
        stream = view.read(tokens)
        keys, bounds = (
            stream.ngrams(view.orders).T.ravel(),
            np.searchsorted(stream.origins, chunks.bounds) * len(view.orders),
        )
        parts = np.ones(len(keys), np.uint16), columns_of(keys, vocabulary).astype(np.int32), bounds.astype(np.int32)
        block = csr_array(parts, shape=(len(chunks), len(vocabulary) + 1))
        block.sum_duplicates()
        blocks.append(block[:, 1:])
        totals.append(np.diff(np.append(0, np.cumsum(keys != NO_NGRAM))[bounds]))
    return hstack(blocks, format="csr"), np.array(totals, np.float32).T


def chunk(corpora: Sequence[WriterCorpus]) -> list[ChunkedCorpus]:
    """Of corpora in one language."""
    whole = [plain_tokens((own.text for own in corpus.writings), PACKS[corpus.language]) for corpus in corpora]
    parts = [np.maximum(1, np.round(tokens.lengths / CHUNK_TOKENS)).astype(np.intp) for tokens in whole]
    chunks = [tokens.cut(own) for tokens, own in zip(whole, parts, strict=True)]
    vocabularies = _wide_vocabularies(chunks)
    return [
        ChunkedCorpus(corpus, vocabularies, [0, *own.cumsum().tolist()], *_count(tokens, cut, vocabularies))
        for corpus, tokens, cut, own in zip(corpora, whole, chunks, parts, strict=True)
    ]
