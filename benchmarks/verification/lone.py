"""Calibration of lone cases, with each corpus's genre left out of the reference and the fit."""

from collections import defaultdict

import numpy as np

from benchmarks.data import SEVEN_CORPORA, data_folder
from benchmarks.verification.corpora import pan_corpus, print_table, set_aside_corpora
from benchmarks.verification.held_out import genres_of, held_out_scores, model_without
from pan_evaluator.measures import auc, cllr
from whowrote.methods.verifier.lone import Case
from whowrote.methods.verifier.reference import Reference
from whowrote.methods.verifier.verdict import weigh
from whowrote.text.languages import PACKS
from whowrote.training.generated import AUTHOR_CORPORA, read_sources, with_comparable_texts


def calibration(corpora):
    truth = np.concatenate([corpus.same_author for corpus in corpora])
    scores = np.concatenate([held_out_scores(corpus, isolated=True) for corpus in corpora])
    return auc(truth, scores), cllr(truth, scores), np.mean(scores[~truth] >= 100 / 101)


def gain_from_reference(name):
    """Cllr without and with comparable texts by other set-aside authors."""
    sources, pack = read_sources(data_folder() / "corpora" / "authors" / name, set_aside=True), PACKS[name[:2]]
    truth, scores = [], []
    for corpus, comparable in with_comparable_texts(name, sources, 6):
        model, references = model_without(genres_of(corpus)), (None, Reference.supplied(comparable, pack))
        truth += corpus.same_author
        for case in (Case.of(problem, pack) for problem in corpus.problems):
            scores.append([weigh(case, model, reference).score for reference in references])
    return [cllr(np.array(truth), column) for column in np.transpose(scores)]


if __name__ == "__main__":
    header = ["corpus", "AUC", "Cllr", "different authors at 100 or more"]
    print_table(header, [(name, *calibration([pan_corpus(name)])) for name in SEVEN_CORPORA])
    by_genre = defaultdict(list)
    for corpus in set_aside_corpora():
        by_genre[corpus.name.partition("/")[0]].append(corpus)
    print_table(header, [(name, *calibration(corpora)) for name, corpora in by_genre.items()])
    print_table(["corpus", "Cllr", "with `--reference`"], [(n, *gain_from_reference(n)) for n in AUTHOR_CORPORA])
