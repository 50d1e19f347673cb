"""Trains the nearest-neighbour verifier."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from pan_evaluator.arrays import Bools
from pan_evaluator.files.errors import InputError
from whowrote.methods.base import Options
from whowrote.methods.papers.knn.committee import ANY_LANGUAGE, KnnVerifier
from whowrote.methods.papers.knn.features import Points, describe
from whowrote.methods.papers.knn.neighbours import Memory
from whowrote.models import Model
from whowrote.problems import batches
from whowrote.text.taggers import BUILTIN
from whowrote.training.corpora import Library
from whowrote.training.corpora.catalogue import VERIFICATION_GENRES
from whowrote.training.knn.fitting import fit_committee
from whowrote.training.knn.settings import KnnSettings
from whowrote.training.labelled import LabelledCorpus

_MIN_PROBLEMS_FOR_OWN_WEIGHTS = 20


@dataclass(frozen=True)
class LabelledPoints:
    """One labelled corpus, described."""

    points: Points
    same_author: Bools

    @classmethod
    def of(cls, corpus: LabelledCorpus, tagger: str = BUILTIN) -> "LabelledPoints":
        points = Points.join([describe(batch, tagger) for batch in batches(corpus.problems)])
        return cls(points, np.array(corpus.same_author, bool))


def fit(corpora: Sequence[LabelledPoints], settings: KnnSettings, only: Collection[str] | None = None) -> KnnVerifier:
    """`only` names the languages that will be asked about, to save fitting the other committees."""
    points = Points.join([corpus.points for corpus in corpora])
    memory = Memory(points, np.concatenate([corpus.same_author for corpus in corpora]), settings.neighbours)
    origins = np.repeat(np.arange(len(corpora)), [len(corpus.points) for corpus in corpora])
    served = {ANY_LANGUAGE: np.ones(len(points), bool)}
    if settings.weights == "language":
        languages, counts = np.unique(points.languages, return_counts=True)
        served |= {str(code): points.languages == code for code in languages[counts >= _MIN_PROBLEMS_FOR_OWN_WEIGHTS]}
    if only is not None:
        served = {code: served[code] for code in {code if code in served else ANY_LANGUAGE for code in only}}
    return KnnVerifier(memory, {code: fit_committee(memory, origins, own, settings) for code, own in served.items()})


def train(corpora: Sequence[LabelledCorpus], options: Options) -> Model:
    settings = KnnSettings.parse(options.settings)
    same_author = [same for corpus in corpora for same in corpus.same_author]
    if len(set(same_author)) < 2 or len(same_author) <= settings.neighbours:
        raise InputError(
            f"training knn needs more than {settings.neighbours} problems, some with one author and some with two; "
            f"found {len(same_author)}, {sum(same_author)} of them with one author"
        )
    verifier = fit([LabelledPoints.of(corpus, options.tagger) for corpus in corpora if corpus.problems], settings)
    return verifier.to_model(asdict(settings), options.tagger)


def shipped_model(library: Library) -> Model:
    """What `models/knn.npz` holds: a fit on PAN14's and PAN15's training corpora."""
    return train([library.verification(name) for name in sorted(VERIFICATION_GENRES)], Options())
