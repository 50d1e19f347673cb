"""Many writers with many short texts, like PAN11's mails, beside a linear SVM on TF-IDF of characters and words."""

import random
import time
from functools import partial
from itertools import chain
from unittest.mock import patch

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from benchmarks.attribution.held_out import attributor_without
from benchmarks.data import library
from benchmarks.verification.corpora import print_table
from whowrote.methods import attributor
from whowrote.methods.attributor import DefaultAttributor, arrangement
from whowrote.problems import AttributionProblem
from whowrote.training.labelled import LabelledAttribution

CORPORA = {"en-mailinglists": 72, "en-reddit": 50, "en-amazon": 100, "es-film-reviews": 50, "el-parliament": 50}
_MOST_TEXTS = 200  # of one writer


def _pieces(texts, draw):
    for text in texts:
        words = text.split(" ")
        while len(words) >= 20:
            size = round(20 * 6 ** draw.random())
            yield " ".join(words[:size]).strip()
            words = words[size:]


def crowd(name, writers):
    """Of the writers who have most text. A seventh of each one's threads, products or sittings is unknown."""
    draw, candidates, unknown = random.Random(name), {}, []
    by_writer = {
        writer: list(own.values()) for writer, own in library().whole(name).by_writer().items() if len(own) > 1
    }
    for writer in sorted(by_writer, key=lambda writer: -sum(map(len, chain(*by_writer[writer]))))[:writers]:
        sources = draw.sample(by_writer[writer], len(by_writer[writer]))
        cut = max(1, len(sources) // 7)
        candidates[writer] = tuple(_pieces(chain(*sources[cut:]), draw))[:_MOST_TEXTS]
        unknown += [(text, writer) for text in _pieces(chain(*sources[:cut]), draw)][: _MOST_TEXTS // 6]
    texts, truth = zip(*unknown, strict=True)
    return LabelledAttribution(AttributionProblem(candidates, texts, open_set=False), truth)


def svm(problem):
    features = make_union(
        TfidfVectorizer(analyzer="char", ngram_range=(1, 4), lowercase=False, sublinear_tf=True, min_df=2),
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, min_df=2),
    )
    names = [name for name, texts in problem.candidates.items() for _ in texts]
    model = make_pipeline(features, LinearSVC(random_state=0)).fit(list(chain(*problem.candidates.values())), names)
    return model.predict(problem.unknown)


def ours(problem):
    return [answer.author for answer in DefaultAttributor().attribute(problem)]


def joined(problem):
    """With no more known texts than the ordinary method keeps apart."""
    with patch.object(arrangement, "_MAX_KNOWN_IN_A_CROWD", arrangement._MAX_KNOWN):
        return ours(problem)


def ordinary(model, problem):
    """By the method for smaller problems, which plays down names and subjects."""
    with (
        patch.object(arrangement, "_is_crowd", return_value=False),
        patch.object(attributor, "attributor_model", return_value=model),
    ):
        return ours(problem)


def measure(method, labelled):
    start = time.process_time()
    return np.mean(np.array(method(labelled.problem)) == labelled.truth), time.process_time() - start


if __name__ == "__main__":
    rows = []
    for name, writers in CORPORA.items():
        problem = (labelled := crowd(name, writers)).problem
        size = (
            f"{len(problem.candidates)} writers, {sum(map(len, problem.candidates.values()))} + {len(problem.unknown)}"
        )
        methods = (ours, svm, joined, partial(ordinary, attributor_without(library().whole(name).genre)))
        rows.append((f"{name}: {size} texts", *chain(*(measure(method, labelled) for method in methods))))
    header = chain(*((name, "CPU seconds") for name in ("ours", "SVM", "joined", "ordinary")))
    print_table(["problem", *header], rows)
