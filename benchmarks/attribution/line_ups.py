"""What `attribute` says in line-ups of 2, 4 and 10, in genres left out of the fit, beside another release."""

import argparse
import json
import subprocess
from collections import defaultdict

import numpy as np

from benchmarks.attribution.held_out import attributor_without
from benchmarks.data import library
from benchmarks.verification.corpora import cached, print_table
from whowrote.methods.attributor.line_up import LineUp
from whowrote.methods.attributor.model import attributor_model
from whowrote.methods.attributor.verdicts import NOBODY, UNDECIDED, probabilities, verdicts
from whowrote.scoring.tallies import plain_tokens
from whowrote.text.languages import PACKS
from whowrote.training.corpora.drawing import Drawer, Recipe

RECIPE = Recipe(words=(150, 600), known=(2, 3, 4, 6), spread=1)
SIZES, LINE_UPS, TEXTS = (2, 4, 10), 8, 8  # of each size and corpus, and in each line-up
_OTHER_RELEASE = """
import json, sys, whowrote
print(json.dumps([whowrote.attribute(text, known).author for known, texts in json.load(sys.stdin) for text in texts]))
"""


def line_up_of(problem, language, model):
    known, verifier = problem.candidates, model.verifier
    return LineUp(known.values(), len(known), PACKS[language], verifier.scorer, verifier.background(language))


def our_verdicts(problem, language, model):
    line_up = line_up_of(problem, language, model)
    log_ratios = model.log_ratios(line_up, line_up.tally(plain_tokens(problem.unknown, line_up.pack)))
    return verdicts(probabilities(log_ratios, open_set=True))


@cached
def other_verdicts(python, problems):
    numbered = [(dict(enumerate(own.candidates.values())), own.unknown) for own in problems]
    done = subprocess.run(
        [python, "-I", "-c", _OTHER_RELEASE], input=json.dumps(numbered).encode(), capture_output=True
    )
    return np.array([NOBODY if name is None else int(name) for name in json.loads(done.stdout)])


def rates(writers, found):
    present, is_wrong = writers != NOBODY, found != writers
    of_present = (~is_wrong, is_wrong & (found >= 0), found == NOBODY, found == UNDECIDED)
    return [np.mean(found[~present] >= 0), *(own[present].mean() for own in of_present)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PYTHON", help="an interpreter that has another release installed")
    parser.add_argument("--familiar", action="store_true", help="the shipped model, on the set-aside writers")
    other, is_familiar, by_size = parser.parse_args().beside, parser.parse_args().familiar, defaultdict(list)
    corpora = library().set_aside() if is_familiar else library().for_fitting()
    for corpus in (own for own in corpora if own.names_are_people):
        model = attributor_model() if is_familiar else attributor_without(corpus.genre)
        drawer = Drawer(corpus, RECIPE, f"line-ups {corpus.name}")
        for size in SIZES:
            drawn = [own for _ in range(LINE_UPS) if (own := drawer.line_up(size, TEXTS))]
            if len(drawn) < LINE_UPS / 2:
                continue
            problems = [own.problem for own in drawn]
            writers = np.array([[*own.problem.candidates, None].index(name) for own in drawn for name in own.truth])
            writers[writers == size] = NOBODY
            row = rates(writers, np.concatenate([our_verdicts(own, corpus.language, model) for own in problems]))
            row += rates(writers, other_verdicts(other, problems))[:4] if other else []
            for key in (f"{size:2}", f"{size:2}, {corpus.language}", *[f"{size:2}: {corpus.name}"] * (size == 4)):
                by_size[key].append(row)
    header = ["absent: named", "present: named", "another named", "none", "inconclusive"]
    header += [f"other: {name}" for name in header[:4]] * bool(other)
    rows = [(f"{key} ({len(own)})", *np.mean(own, axis=0)) for key, own in sorted(by_size.items())]
    print_table(["candidates (corpora)", *header], rows, with_mean=False)
