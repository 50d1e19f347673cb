"""Labelled problems, reduced to the measurements that a calibrator is fitted on."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Bools, Floats
from whowrote.methods.verifier.blocks import divide
from whowrote.methods.verifier.collection import Collection
from whowrote.methods.verifier.lone import Case, compare
from whowrote.methods.verifier.reference import Reference
from whowrote.scoring.calibration import Measurements
from whowrote.text.languages.pack import LanguagePack
from whowrote.training.labelled import LabelledCorpus

_SMALL_INPUTS = (5, 10, 20, 40)


@dataclass(frozen=True)
class CalibrationSet:
    """Problems of one corpus and language, under one kind of cohort."""

    kind: str
    genre: str  # what is left out together when a calibrator is tried on unseen material
    language: str
    measurements: Measurements
    same_author: Bools
    words: NDArray[np.int64]
    weight: float
    view_means: Floats | None = None


def by_language(corpus: LabelledCorpus) -> Iterator[tuple[LanguagePack, LabelledCorpus]]:
    return ((pack, corpus.only(positions)) for pack, positions in divide(corpus.problems))


def collection_examples(corpus: LabelledCorpus, pack: LanguagePack, genre: str, weight: float) -> CalibrationSet:
    collection = Collection.of(corpus.problems, pack)
    measurements, truth = collection.measurements(), np.array(corpus.same_author)
    return CalibrationSet("collection", genre, pack.code, measurements, truth, collection.shorter_sides, weight)


def small_inputs(corpus: LabelledCorpus) -> Iterator[LabelledCorpus]:
    """Random parts of a corpus, from which the calibrator learns what a small cohort is worth."""
    draw, size = random.Random(corpus.name), len(corpus.problems)
    return (corpus.only(draw.sample(range(size), count)) for count in _SMALL_INPUTS if count < size / 2)


def lone_examples(
    corpus: LabelledCorpus, pack: LanguagePack, reference: Reference | None, genre: str, weight: float
) -> CalibrationSet:
    """Without a reference, each case is measured against its own passages."""
    measurements, by_view, words = [], [], []
    for problem in corpus.problems:
        case = Case.of(problem, pack)
        comparison = compare(case, reference or case.bare_reference())
        measurements.append(comparison.measurements)
        by_view.append(comparison.by_view)
        words.append(min(case.words))
    kind, truth = reference.kind if reference else "bare", np.array(corpus.same_author)
    return CalibrationSet(
        kind,
        genre,
        pack.code,
        Measurements.join(measurements),
        truth,
        np.array(words),
        weight,
        np.mean(by_view, axis=0),
    )
