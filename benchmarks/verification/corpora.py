"""The corpora that the verifier is measured on, and the measure."""

from functools import cache
from pathlib import Path

import numpy as np
from joblib import Memory

from benchmarks.data import library
from pan_evaluator.measures import auc, c_at_1
from whowrote.pan.layouts.problem_folders import RULES

cached = Memory(Path(__file__).parents[2] / "build" / "benchmark-cache", verbose=0).cache


@cache
def pan_corpus(name):
    return library().verification(name)


def final_score(corpus, scores, band=RULES["pan14"].abstain_within):
    """AUC x c@1, with the non-answers that `whowrote run` would give."""
    truth, scores = np.array(corpus.same_author), np.where(abs(scores - 0.5) < band, 0.5, scores)
    return auc(truth, scores) * c_at_1(truth, scores)


def print_table(header, rows, *, with_mean=True):
    """As Markdown."""
    means = np.mean([row[1:] for row in rows], axis=0)
    print("", "| " + " | ".join(header) + " |", "|---" * len(header) + "|", sep="\n")
    for name, *values in [*rows, *[("mean", *means)] * with_mean]:
        print(f"| {name} | " + " | ".join(f"{value:.3f}" for value in values) + " |", flush=True)
