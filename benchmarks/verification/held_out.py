"""Models that have not met a corpus's genre: not in a background, a vocabulary or a fit.

`python -m benchmarks.verification.held_out` fits one for each fold of genres, in about five minutes each. They are kept
in `build/` until the code that fits them changes.
"""

import hashlib
import pickle
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

import whowrote
from benchmarks.data import library
from whowrote.methods.base import Options
from whowrote.methods.verifier import DefaultVerifier, log_ratios
from whowrote.scoring.background import Background
from whowrote.scoring.probability import sigmoid
from whowrote.training.corpora.catalogue import GENRE_FOLDS, fold_of
from whowrote.workers import available_cores

SOURCES = (
    *("text/**/*.py", "features/*.py", "scoring/*.py", "methods/verifier/*.py"),
    *("training/corpora/*.py", "training/scorer/*.py", "training/verifier/*.py"),
)


def cache_path(name, sources=SOURCES):
    files = sorted(path for pattern in sources for path in Path(whowrote.__file__).parent.glob(pattern))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]
    return Path(__file__).parents[2] / "build" / f"{name}-{digest}.pickle"


@cache
def model_without(fold):
    if not (path := cache_path(f"without-{fold[0]}")).exists():
        from whowrote.training.verifier.shipped import fit_verifier

        model, backgrounds = fit_verifier(library(), print, fold)
        as_shipped = {language: Background.from_model(own.to_model()) for language, own in backgrounds.items()}
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(pickle.dumps(replace(model, scorer=replace(model.scorer, backgrounds=as_shipped.__getitem__))))
    return pickle.loads(path.read_bytes())


class WithModel(DefaultVerifier):
    def __init__(self, model, isolated):
        super().__init__(Options(isolated=isolated, jobs=available_cores()))
        self._model = model

    def verify_prose(self, problems):
        return iter(sigmoid(list(log_ratios(problems, self._model, self.options))))


def scores_under(model, problems, *, isolated):
    return np.array(list(WithModel(model, isolated).verify(problems)))


def held_out_scores(corpus, *, isolated=False):
    # pan13-train's Greek texts recur in PAN14's articles, and its Spanish ones are mostly articles too.
    fold = fold_of("pan14-train-greek-articles" if corpus.name == "pan13-train" else corpus.name)
    return scores_under(model_without(fold), corpus.problems, isolated=isolated)


if __name__ == "__main__":
    for number in map(int, sys.argv[1:] or range(len(GENRE_FOLDS))):
        model_without(GENRE_FOLDS[number])
