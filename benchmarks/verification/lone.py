"""The yardstick for one pair judged alone, in each of its conditions, beside another release."""

import argparse
from collections import defaultdict

import numpy as np

from benchmarks.data import library
from benchmarks.verification import pairs
from benchmarks.verification.corpora import print_table
from benchmarks.verification.held_out import model_without, scores_under
from benchmarks.verification.release import release_scores
from pan_evaluator.measures import auc, cllr
from whowrote.methods.verifier.storage import shipped_model
from whowrote.training.corpora.catalogue import GENRE_FOLDS, fold_of

MEASURES = ("AUC", "Cllr", "no verdict", "two writers at 2", "at 10", "at 100")
LENGTHS = (100, 200, 400, 1000, 3000)


def measures(truth, scores):
    rates = (np.mean(scores[~truth] >= ratio / (1 + ratio)) for ratio in (2, 10, 100))
    return [auc(truth, scores), cllr(truth, scores), np.mean(abs(scores - 0.5) < 1 / 6), *rates]


def report(title, runs, other):
    """`runs` gives each row's name, language, pairs and model."""
    rows, by_language, pooled = [], defaultdict(list), []
    for name, language, corpus, model in runs:
        truth, scores = np.array(corpus.same_author), scores_under(model, corpus.problems, isolated=True)
        theirs = measures(truth, release_scores(other, corpus.problems))[:4] if other else []
        rows.append((name, *measures(truth, scores), *theirs))
        by_language[language].append(rows[-1][1:])
        words = [min(len(" ".join(own.known).split()), len(own.unknown.split())) for own in corpus.problems]
        pooled.append((truth, scores, words))
    header = [title, *MEASURES, *[f"other: {name}" for name in MEASURES[:4]] * bool(other)]
    print_table(header, rows)
    print_table(
        header, [(f"{code} ({len(own)})", *np.mean(own, axis=0)) for code, own in by_language.items()], with_mean=False
    )
    truth, scores, words = map(np.concatenate, zip(*pooled, strict=True))
    bands = np.digitize(words, LENGTHS)
    by_length = [
        (f"{LENGTHS[band - 1]} ({sum(bands == band)})", *measures(truth[bands == band], scores[bands == band]))
        for band in np.unique(bands)
        if band
    ]
    print_table(["words from (pairs)", *MEASURES], by_length, with_mean=False)


def without(genre):
    return model_without(next(fold for fold in GENRE_FOLDS if genre in fold))


def two_genres():
    for language, corpus in pairs.two_genres().items():
        yield f"{language}, shipped (fitted on most of them)", language, corpus, shipped_model()
    # All these writers have fiction or poetry. Leaving out either bars them from the fit, with all their texts.
    for genre in ("fiction", "poetry"):
        for language, corpus in pairs.two_genres().items():
            yield f"{language}, without {genre}", language, corpus, without(genre)
    name = "pan15-train-dutch"  # essays against reviews
    yield name, "xx", library().verification(name), model_without(fold_of(name))


CONDITIONS = {
    "familiar": lambda: ((own.name, own.language, found, shipped_model()) for own, found in pairs.familiar()),
    "left-out": lambda: ((own.name, own.language, found, without(own.genre)) for own, found in pairs.left_out()),
    "novels": lambda: ((own.name, own.language, found, without(own.genre)) for own, found in pairs.whole_novels()),
    "two-genres": two_genres,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conditions", nargs="*", default=list(CONDITIONS), help=", ".join(CONDITIONS))
    parser.add_argument("--beside", metavar="PYTHON", help="an interpreter that has another release installed")
    arguments = parser.parse_args()
    for condition in arguments.conditions:
        report(condition, CONDITIONS[condition](), arguments.beside)
