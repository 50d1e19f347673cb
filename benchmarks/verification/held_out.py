"""Scores from models that have not met a corpus's genre, in their fit or in their references."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np

import whowrote
from benchmarks.data import data_folder
from benchmarks.verification.corpora import cached
from whowrote.methods.base import Options
from whowrote.methods.verifier import scores
from whowrote.training.verifier.study import GENRE_OF, conduct
from whowrote.workers import available_cores

# pan13-train's Greek texts recur in PAN14, and its Spanish ones are of the same kind as PAN14's.
_PAN13_GENRES = ("el articles", "es articles")
_SOURCES = (
    "features/*.py",
    "languages/**/*.*[yzt]",
    "methods/verifier/[!_]*.py",
    "training/verifier/*.py",
    "training/gen*.py",
)


@cached
def _study(_source_digest):
    return conduct(data_folder() / "corpora", available_cores(), print)


@cache
def study():
    """Measured once, in about three minutes, and again only when the code that measures changes."""
    files = sorted(path for pattern in _SOURCES for path in Path(whowrote.__file__).parent.glob(pattern))
    return _study(hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest())


def genres_of(corpus):
    return _PAN13_GENRES if corpus.name == "pan13-train" else (GENRE_OF[corpus.name.partition("/")[0]],)


@cache
def model_without(genres):
    return study().model(genres)


def held_out_scores(corpus, *, isolated=False):
    options = Options(isolated=isolated, jobs=available_cores())
    return np.array(list(scores(corpus.problems, model_without(genres_of(corpus)), options)))
