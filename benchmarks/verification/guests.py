"""Problems of another genre, put into a corpus: how often two writers are called one, there and when judged alone."""

import random

import numpy as np

from benchmarks.data import SEVEN_CORPORA, library
from benchmarks.verification.corpora import final_score, pan_corpus, print_table
from benchmarks.verification.held_out import model_without, scores_under
from whowrote.text.languages import choose_pack
from whowrote.training.corpora.catalogue import VERIFICATION_GENRES, fold_of
from whowrote.training.corpora.drawing import Drawer, Recipe

GUESTS = {1: 6, 5: 3, 20: 2, 100: 2}  # their number, and how many genres are tried with it for each host
RECIPE = Recipe(words=(200, 800), known=(1, 1, 3), reuse=False)
CALLED_ONE = 0.58  # beyond the band of non-answers


def trials(size, count):
    """For each trial: the guests' truth, their scores among the hosts and alone, and the hosts' own result."""
    for name in SEVEN_CORPORA:
        host, model = pan_corpus(name), model_without(fold_of(name))
        language = choose_pack(host.problems[0].texts).code
        others = [
            own
            for own in library().for_fitting()
            if own.language == language and own.names_are_people and own.genre != VERIFICATION_GENRES[name]
        ]
        for corpus in random.Random(f"{name} {size}").sample(others, min(count, len(others))):
            guests = Drawer(corpus, RECIPE, name).corpus(max(2, size))
            guests = guests.only(list(range(len(guests.problems)))[-size:])  # a single guest is by two writers
            among = scores_under(model, guests.problems + host.problems, isolated=False)
            alone = scores_under(model, guests.problems, isolated=True)
            yield np.array(guests.same_author, bool), among[: len(alone)], alone, final_score(host, among[len(alone) :])


if __name__ == "__main__":
    rows = []
    for size, count in GUESTS.items():
        *columns, hosts = zip(*trials(size, count), strict=True)
        truth, among, alone = map(np.concatenate, columns)
        rows.append(
            (f"{size} ({sum(~truth)})", *(np.mean(own[~truth] > CALLED_ONE) for own in (among, alone)), np.mean(hosts))
        )
    print_table(
        ["guests (two-writer ones in all)", "called one", "when alone", "the hosts' AUC x c@1"], rows, with_mean=False
    )
