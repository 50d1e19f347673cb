"""PAN's baselines as methods, on problems that they were not fitted on."""

import numpy as np

from benchmarks.data import SEVEN_CORPORA, library
from benchmarks.papers.corpora import pan_problems
from benchmarks.verification.corpora import final_score, print_table
from pan_evaluator import evaluate
from whowrote.methods import attribution_method, verification_method
from whowrote.methods.base import Options
from whowrote.training.trainers import trainer

FOLDS = 2


def cross_validated(method, corpus):
    """Each problem's score from a fit on the corpus's other folds."""
    scores, order = np.zeros(len(corpus.problems)), np.random.default_rng(0).permutation(len(corpus.problems))
    for fold in np.array_split(order, FOLDS):
        model = trainer(method)([corpus.only(np.setdiff1d(order, fold).tolist())], Options())
        scores[fold] = list(verification_method(method)(Options(model)).verify(corpus.only(fold.tolist()).problems))
    return scores


def macro_f1(name, edition):
    truth, answers = {}, {}
    for number, (problem, authors) in enumerate(pan_problems(name)):
        truth[number] = dict(enumerate(authors))
        answers[number] = dict(enumerate(own.author for own in attribution_method("svm")().attribute(problem)))
    return evaluate(truth, answers, edition).score


if __name__ == "__main__":
    for name, edition in (("pan18-train", "pan18"), ("pan19-train", "pan19")):
        print(f"svm, {name}: {macro_f1(name, edition):.3f}", flush=True)
    methods = ("cosine", "compression")
    rows = [
        (corpus.name, *(final_score(corpus, cross_validated(method, corpus), band=0) for method in methods))
        for corpus in map(library().verification, SEVEN_CORPORA)
    ]
    print_table(["corpus", *methods], rows)
