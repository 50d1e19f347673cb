"""The nearest-neighbour verifier: the paper's figure on PAN13, published against repaired, and its speed."""

import tempfile
from dataclasses import replace

import numpy as np

from benchmarks.data import SEVEN_CORPORA, library, verification_corpus
from benchmarks.timing import WHOWROTE, side_by_side
from pan_evaluator.measures import auc, c_at_1
from whowrote.training.corpora.catalogue import VERIFICATION_GENRES
from whowrote.training.knn import LabelledPoints, fit
from whowrote.training.knn.settings import PRESETS

PUBLISHED, REPAIRED = PRESETS["published"], PRESETS["repaired"]
SEEDS = range(3)


def shipped_examples():
    return {name: LabelledPoints.of(library().verification(name)) for name in sorted(VERIFICATION_GENRES)}


def held_out(examples, settings=REPAIRED):
    """For each of the seven corpora, a verifier that was fitted on all the other corpora."""
    return {
        name: fit([own for other, own in examples.items() if other != name], settings, examples[name].points.languages)
        for name in SEVEN_CORPORA
    }


def hits(verifier, examples):
    return int(np.sum((verifier.scores(examples.points, abstain=False) > 0.5) == examples.same_author))


def report_pan13(pan13):
    fitted = [hits(fit([pan13], replace(PUBLISHED, seed=seed)), pan13) for seed in range(10)]
    print(f"pan13-train, weights fitted on all 35, seeds 0 to 9: {fitted}")

    alone = [hits(fit([pan13], replace(PUBLISHED, seed=seed, makers=1)), pan13) for seed in range(10)]
    print(f"pan13-train, the best single weight vector, seeds 0 to 9: {alone}")

    def part(rows):
        return LabelledPoints(pan13.points[rows], pan13.same_author[rows])

    refitted = sum(hits(fit([part(~alone)], PUBLISHED), part(alone)) for alone in np.eye(len(pan13.points), dtype=bool))
    print(f"pan13-train, weights refitted without each problem: {refitted}")


def report_seven(pan13, examples):
    # pan13-train's Greek texts recur in PAN14's Greek corpus, which must not be judged by them.
    others = pan13.points.languages != "el"
    without_greek = LabelledPoints(pan13.points[others], pan13.same_author[others])

    def on_pan13(settings):
        whole = dict.fromkeys(SEVEN_CORPORA, fit([pan13], settings))
        return whole | {"pan14-train-greek-articles": fit([without_greek], settings)}

    def on_others(settings):
        return held_out(examples, settings)

    print("AUC x c@1", *SEVEN_CORPORA, "mean", "mean AUC", "never abstaining", sep=" | ")
    for label, train, settings in (
        ("published, on pan13-train", on_pan13, PUBLISHED),
        ("repaired", on_others, REPAIRED),
        ("repaired, leave_out=problem", on_others, replace(REPAIRED, leave_out="problem")),
        ("repaired, neighbours=25", on_others, replace(REPAIRED, neighbours=25)),
    ):
        figures = []
        for seed in SEEDS:
            for name, verifier in train(replace(settings, seed=seed)).items():
                truth = examples[name].same_author
                scores, plain = (verifier.scores(examples[name].points, abstain=abstain) for abstain in (True, False))
                area = auc(truth, scores)
                figures.append((area * c_at_1(truth, scores), area, auc(truth, plain) * c_at_1(truth, plain)))
        means = np.reshape(figures, (len(SEEDS), -1, 3)).mean(axis=0)
        print(label, *(f"{value:.3f}" for value in (*means[:, 0], *means.mean(axis=0))), sep=" | ", flush=True)


def report_speed():
    with tempfile.TemporaryDirectory() as output:
        command = (*WHOWROTE, "run", "--method", "knn", "-i", verification_corpus("pan13-train"), "-o", output)
        timing = side_by_side({"knn": command}, repeats=3)["knn"]
    print(f"pan13-train, whole process: {timing.seconds:.1f} s, {timing.cpu_seconds:.1f} s of CPU")


if __name__ == "__main__":
    pan13 = LabelledPoints.of(library().verification("pan13-train"))
    report_speed()
    report_pan13(pan13)
    report_seven(pan13, shipped_examples())
