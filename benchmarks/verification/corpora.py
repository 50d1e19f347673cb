"""The corpora that the verifier is measured on, and the measure."""

from functools import cache
from pathlib import Path

import numpy as np
from joblib import Memory

from benchmarks.data import data_folder, verification_corpus
from pan_evaluator.measures import auc, c_at_1
from whowrote.pan.layouts.problem_folders import RULES
from whowrote.training.generated import AUTHOR_CORPORA, Recipe, generate, read_sources
from whowrote.training.labelled import read_labelled

cached = Memory(Path(__file__).parents[2] / "build" / "benchmark-cache", verbose=0).cache

SET_ASIDE_RECIPES = (
    Recipe(words=150, most_known=5, authors=100, problems=80, topic_tries=1, spread=1.2),
    Recipe(words=500, most_known=1, authors=100, problems=80, topic_tries=6, spread=1.5),
    Recipe(words=1000, most_known=3, authors=6, problems=60, topic_tries=6, spread=1.5),
    Recipe(words=5000, most_known=1, authors=100, problems=30, topic_tries=1, spread=1.2),
)


@cache
def pan_corpus(name):
    return read_labelled(verification_corpus(name))[0]


def set_aside_corpora():
    """Generated from the third of the authors on whom nothing was fitted or chosen. Too small ones are dropped."""
    for name in AUTHOR_CORPORA:
        sources = read_sources(data_folder() / "corpora" / "authors" / name, set_aside=True)
        for recipe in SET_ASIDE_RECIPES:
            corpus = generate(f"{name}/{recipe.words}", sources, recipe)
            if len(corpus.problems) >= 20:
                yield corpus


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
