"""What `validate` is worth in a genre that the shipped fit has not met, and whether its printed Cllr holds.

It gets 40 writers. Its model then judges cases that are drawn at random from the genre's other writers.
"""

import random
import sys

import numpy as np

from benchmarks.data import library
from benchmarks.verification.held_out import model_without, scores_under
from pan_evaluator.measures import auc, cllr
from whowrote.casework.texts import checked_sources
from whowrote.casework.validation.samples import samples_of
from whowrote.methods.verifier.storage import on_top_of, validated_file
from whowrote.problems import VerificationProblem
from whowrote.scoring.probability import sigmoid
from whowrote.training.corpora.catalogue import fold_of
from whowrote.training.verifier.validating import fit_and_try

CORPORA = ("es-learner-essays", "en-yelp", "es-film-reviews", "en-student-papers", "el-student-reports", "en-amazon")
GIVEN, CASES = 40, 600


def cases_of(writers, draw):
    """Half by one writer, with one to five known texts."""
    for number in range(CASES):
        own, other = draw.sample(writers, 2)
        disputed, *rest = draw.sample(own, len(own))
        size = draw.randint(1, min(5, len(rest)))
        known = rest[:size] if number % 2 else draw.sample(other, min(size, len(other)))
        yield VerificationProblem(tuple(known), disputed)


def measure(name, base, seed=0):
    draw = random.Random(f"{name} {seed}")
    by_writer = library().whole(name).by_writer()
    # A source is one text, so that no work or product stands on both sides.
    writers = [["\n\n".join(own) for own in sources.values()] for sources in by_writer.values() if len(sources) > 1]
    draw.shuffle(writers)
    samples = samples_of({str(n): checked_sources(own, str(n)) for n, own in enumerate(writers[:300])})
    usable = [own for own in samples.texts.values() if len(own) > 1]
    draw.shuffle(usable)
    given = min(GIVEN, len(usable) * 2 // 3)
    fitted = fit_and_try(usable[:given], samples.pack, base, print)
    saved = on_top_of(base, validated_file(fitted.genre, fitted.step, fitted.trials))
    problems, same = list(cases_of(usable[given:], draw)), np.arange(CASES) % 2 == 1
    before, after = (scores_under(model, problems, isolated=True) for model in (base, saved))
    printed = cllr(fitted.trials.same_author, sigmoid(fitted.trials.log_ratios))
    print(
        f"{name:20} {given} + {len(usable) - given:3} writers  Cllr {cllr(same, before):.3f} -> {cllr(same, after):.3f}"
        f"  printed {printed:.3f}  AUC {auc(same, before):.3f} -> {auc(same, after):.3f}  {fitted.step}",
        flush=True,
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or CORPORA:
        measure(name, model_without(fold_of(name)))
