"""Attributors that have not met a fold of genres, each on a verifier that has not either.

`python -m benchmarks.attribution.held_out` fits them, in about ten minutes each. They are kept in `build/`.
"""

import pickle
import sys
from functools import cache

from benchmarks.data import library
from benchmarks.verification.held_out import SOURCES, cache_path, model_without
from whowrote.training.corpora.catalogue import GENRE_FOLDS


@cache
def attributor_without(genre):
    fold = next(fold for fold in GENRE_FOLDS if genre in fold)
    path = cache_path(f"attributor-without-{fold[0]}", (*SOURCES, "*/attributor/*.py"))
    if not path.exists():
        from whowrote.training.attributor import fit_attributor

        path.write_bytes(pickle.dumps(fit_attributor(library(), model_without(fold), print, fold)))
    return pickle.loads(path.read_bytes())


if __name__ == "__main__":
    for number in map(int, sys.argv[1:] or range(len(GENRE_FOLDS))):
        attributor_without(GENRE_FOLDS[number][0])
