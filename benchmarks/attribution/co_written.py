"""Texts that are half by one novelist and half by another, and texts by one, with fiction left out of the fit."""

import argparse
import random
from collections import defaultdict

import numpy as np

from benchmarks.attribution.held_out import attributor_without
from benchmarks.attribution.line_ups import line_up_of
from benchmarks.data import library
from benchmarks.verification.corpora import print_table
from whowrote.methods.attributor.stretches import stretches
from whowrote.methods.attributor.verdicts import NOBODY
from whowrote.problems import AttributionProblem

LINE_UPS, SIZES = 30, (2, 4, 8)
KINDS = ("two candidates", "a candidate and an outsider", "one candidate", "one outsider")


def cases(name, model, seed):
    """Each candidate is known by one novel, and the text is from another. Halves have 5,000 to 12,000 words."""
    draw, corpus = random.Random(f"{name} {seed}"), library().whole(name)
    novels = [[texts[0] for texts in works.values()] for works in corpus.by_writer().values() if len(works) > 1]

    def passage(novel, count):
        words = novel.split()
        return words[draw.randrange(max(1, len(words) - count)) :][:count]

    for number in range(LINE_UPS):
        *inside, outside = (draw.sample(own, 2) for own in draw.sample(novels, SIZES[number % len(SIZES)] + 1))
        line_up = line_up_of(
            AttributionProblem({at: own[:1] for at, own in enumerate(inside)}, ()), corpus.language, model
        )
        halves = [passage(own[1], draw.randint(5000, 12_000)) for own in (inside[0], inside[1], outside)]
        wholes = [passage(own[1], draw.randint(10_000, 40_000)) for own in (inside[0], outside)]
        texts = [halves[0] + halves[1], halves[0] + halves[2], *wholes]
        for kind, words, writers in zip(KINDS, texts, ([0, 1], [0, NOBODY], [0], []), strict=True):
            yield kind, words, line_up, writers, len(halves[0])


def outcome(found, writers, join):
    is_found = len(found) == 2 and abs(found[0].end - join) <= 500
    named = [own.writer for own in found]
    return bool(found), is_found, is_found and named == writers, bool(set(named) - {*writers, NOBODY})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="measuring")
    fitted, outcomes = attributor_without("fiction"), defaultdict(list)
    for name in ("en-novels", "es-novels"):
        for kind, words, line_up, *truth in cases(name, fitted, parser.parse_args().seed):
            outcomes[kind].append(outcome(stretches(words, line_up, fitted, open_set=True), *truth))
    rows = [(key, *np.mean(own, axis=0)) for key, own in outcomes.items()]
    header = ["text", "split", "in two, within 500 words of the join", "and both writers right", "an innocent named"]
    print_table(header, rows, with_mean=False)
