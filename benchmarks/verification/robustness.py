"""How the verifier fares when the input is lopsided, small, or holds copies. Mean over the seven corpora."""

import random

import numpy as np

from benchmarks.data import SEVEN_CORPORA
from benchmarks.verification.corpora import final_score, pan_corpus, print_table
from benchmarks.verification.held_out import held_out_scores
from whowrote.problems import VerificationProblem
from whowrote.training.labelled import LabelledCorpus

SIZES = (1, 5, 20, 100)


def one_answer_only(corpus, whole):
    """Accuracy on the Y problems, among all and by themselves; then the same for N."""
    for answer in (True, False):
        positions = [at for at, same in enumerate(corpus.same_author) if same == answer]
        yield np.mean((whole[positions] > 0.5) == answer)
        yield np.mean((held_out_scores(corpus.only(positions)) > 0.5) == answer)


def in_parts(corpus, size):
    order = random.Random(0).sample(range(len(corpus.problems)), len(corpus.problems))
    scores = np.zeros(len(order))
    for start in range(0, len(order), size):
        scores[order[start : start + size]] = held_out_scores(corpus.only(order[start : start + size]))
    return final_score(corpus, scores)


def largest_move(corpus, whole):
    """Over five problems: add problems that reuse its texts, one of them listing both sides as one author's."""
    moves = []
    for at, problem in enumerate(corpus.problems[:5]):
        other = corpus.problems[-1 - at]
        added = [
            problem,
            VerificationProblem(problem.texts, other.unknown),
            VerificationProblem(other.known, problem.unknown),
            VerificationProblem((problem.unknown,), problem.known[0]),
        ]
        moves.append(abs(held_out_scores(LabelledCorpus(corpus.name, corpus.problems + added, []))[at] - whole[at]))
    return max(moves)


if __name__ == "__main__":
    rows = []
    for corpus in map(pan_corpus, SEVEN_CORPORA):
        whole = held_out_scores(corpus)
        parts = [in_parts(corpus, size) for size in SIZES]
        rows.append((corpus.name, *one_answer_only(corpus, whole), *parts, largest_move(corpus, whole)))
    print_table(["corpus", "Y", "Y alone", "N", "N alone", *(f"in {size}s" for size in SIZES), "copies"], rows)
