"""PAN's training corpora, each with its genre left out, beside the peers. `--no-peers` skips those."""

import sys

import numpy as np

from benchmarks.data import SEVEN_CORPORA
from benchmarks.verification.corpora import final_score, pan_corpus, print_table
from benchmarks.verification.held_out import held_out_scores
from benchmarks.verification.peers import peer_scores
from pan_evaluator.measures import auc, correct_of_all

DUTCH = ("pan14-train-dutch-essays", "pan14-train-dutch-reviews", "pan15-train-dutch")


def measure(corpus, with_peers):
    scores = held_out_scores(corpus)
    ours = [auc(np.array(corpus.same_author), scores), final_score(corpus, scores)]
    ours.append(final_score(corpus, held_out_scores(corpus, isolated=True), band=0))
    # A peer abstains as we do only where that raises its score.
    peers = peer_scores(corpus).values() if with_peers else []
    return [*ours, *(max(final_score(corpus, found), final_score(corpus, found, band=0)) for found in peers)]


if __name__ == "__main__":
    with_peers = "--no-peers" not in sys.argv
    header = ["corpus", "AUC", "AUC x c@1", "`--isolated`", *["lambdag", "bitig"] * with_peers]
    print_table(header, [(name, *measure(pan_corpus(name), with_peers)) for name in SEVEN_CORPORA])
    print_table(header[:4], [(name, *measure(pan_corpus(name), False)) for name in DUTCH])
    pan13 = pan_corpus("pan13-train")
    for isolated in (False, True):
        right = correct_of_all(np.array(pan13.same_author), held_out_scores(pan13, isolated=isolated))
        print(f"pan13-train, {isolated=}: {right:.3f} correct (PAN13's F1 when all are answered)")
