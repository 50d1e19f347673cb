"""Labelled problems, reduced to the cues that a fusion is fitted on."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whowrote.languages.pack import LanguagePack
from whowrote.methods.verifier.blocks import divide
from whowrote.methods.verifier.collection import Collection
from whowrote.methods.verifier.fusion import Cues, Floats
from whowrote.methods.verifier.lone import Case, compare
from whowrote.methods.verifier.reference import Reference
from whowrote.training.labelled import LabelledCorpus

_SMALL_INPUTS = (5, 10, 20, 40)


@dataclass(frozen=True)
class Examples:
    """Problems of one corpus and language, under one kind of cohort."""

    kind: str
    genre: str  # what is left out together when a fusion is tried on unseen material
    language: str
    cues: Cues
    same_author: NDArray[np.bool_]
    words: NDArray[np.int64]
    weight: float
    view_means: Floats | None = None


def by_language(corpus: LabelledCorpus) -> Iterator[tuple[LanguagePack, LabelledCorpus]]:
    return ((pack, corpus.only(positions)) for pack, positions in divide(corpus.problems))


def collection_examples(corpus: LabelledCorpus, pack: LanguagePack, genre: str, weight: float) -> Examples:
    collection = Collection.of(corpus.problems, pack)
    cues, truth = collection.cues(), np.array(corpus.same_author)
    return Examples("collection", genre, pack.code, cues, truth, collection.shorter_sides, weight)


def small_inputs(corpus: LabelledCorpus) -> Iterator[LabelledCorpus]:
    """Random parts of a corpus, from which the fusion learns what a small cohort is worth."""
    draw, size = random.Random(corpus.name), len(corpus.problems)
    return (corpus.only(draw.sample(range(size), count)) for count in _SMALL_INPUTS if count < size / 2)


def lone_examples(
    corpus: LabelledCorpus, pack: LanguagePack, reference: Reference | None, genre: str, weight: float
) -> Examples:
    """Without a reference, each case is measured against its own passages."""
    cues, by_view, words = [], [], []
    for problem in corpus.problems:
        case = Case.of(problem, pack)
        comparison = compare(case, reference or case.bare_reference())
        cues.append(comparison.cues)
        by_view.append(comparison.by_view)
        words.append(min(case.words))
    kind, truth = reference.kind if reference else "bare", np.array(corpus.same_author)
    return Examples(kind, genre, pack.code, Cues.join(cues), truth, np.array(words), weight, np.mean(by_view, axis=0))
