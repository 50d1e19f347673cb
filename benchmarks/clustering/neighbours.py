"""Wrong nearest neighbours in genres that the fit never met: `python -m benchmarks.clustering.neighbours`."""

from collections.abc import Iterator

import numpy as np

from benchmarks.clustering.baselines import cosine_delta
from benchmarks.data import library
from pan_evaluator.arrays import Floats, Ints
from pan_evaluator.measures.clustering import bcubed
from whowrote.methods.clusterer import cluster
from whowrote.training.clusterer import Collection, draw_collection, writers_in

NOVELS, DRAWN = ("en-novels", "es-novels"), ("en-mailinglists", "es-film-reviews", "el-news")
_DRAWS = 8


def collections(name: str) -> Iterator[tuple[str, Collection]]:
    corpus, random = library().whole(name), np.random.default_rng(1)
    if name in NOVELS:
        writers = np.unique([own.writer for own in corpus.writings], return_inverse=True)[1]
        yield f"{name}, whole", Collection([own.text for own in corpus.writings], writers)
    for _ in range(_DRAWS):
        yield f"{name}, about 500 words", draw_collection(writers_in(corpus), 60, 4, 500, random)


def wrong_neighbours(similarity: Floats, writers: Ints) -> Ints:
    """One for each text whose writer has another: whether the text nearest to it is someone else's."""
    nearest = np.where(np.eye(len(writers), dtype=bool), -np.inf, similarity).argmax(axis=1)
    return (writers[nearest] != writers)[np.bincount(writers)[writers] > 1]


if __name__ == "__main__":
    for name in (*NOVELS, *DRAWN):
        totals: dict[str, Ints] = {}
        scores: dict[str, list[float]] = {}
        for kind, (texts, writers) in collections(name):
            found = cluster(texts, plain=True)
            scores.setdefault(kind, []).append(bcubed(writers.tolist(), found.labels.tolist())[0])
            ours = wrong_neighbours(found.probabilities, writers)
            delta = wrong_neighbours(cosine_delta(texts), writers)
            totals[kind] = totals.get(kind, 0) + np.array([len(ours), ours.sum(), delta.sum()])
        for kind, (size, wrong, by_delta) in totals.items():
            print(
                f"{kind}: {wrong} wrong of {size}; cosine Delta {by_delta}; F {np.mean(scores[kind]):.3f}", flush=True
            )
