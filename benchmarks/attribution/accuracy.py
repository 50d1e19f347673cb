"""The attributor's accuracy, beside a linear SVM on character trigrams.

By default it measures the shipped model, which was fitted on most of these corpora. With `--held-out` it refits the
model without each fold of genres, and measures every corpus with a model that never saw its genre.
"""

import argparse
import random
import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.metrics import f1_score

from benchmarks.attribution.baselines import linear_svm
from benchmarks.attribution.held_out import attributor_without
from benchmarks.data import library
from whowrote.methods.attributor import attribute
from whowrote.methods.attributor.model import AttributorModel, attributor_model
from whowrote.methods.base import Options
from whowrote.pan.layouts.reading import Faults, read_usable
from whowrote.problems import AttributionProblem
from whowrote.training.attributor.problems import as_lone_case, draw_problem
from whowrote.training.corpora.catalogue import FAN_FICTION, fold_of
from whowrote.training.labelled import LabelledAttribution

GENRES = ("en-blogs", "en-news", "en-novels", "es-novels", "el-parliament", "el-news")
SHARES = (0.0, 0.1, 0.5)  # of outsiders
PROBLEMS = 16  # for each corpus and share
LEADS = np.linspace(0, 0.6, 61)


def _error(authors: Sequence[str | None], truth: Sequence[str | None]) -> float:
    return float(np.mean([author != true for author, true in zip(authors, truth, strict=True)]))


def _svm_errors(problems: list[LabelledAttribution]) -> np.ndarray:
    """The mean error if the SVM answers "none" below each of `LEADS`."""
    errors = []
    for labelled in problems:
        authors, leads = linear_svm(labelled.problem)
        errors.append(
            [_error(np.where(leads >= least, np.array(authors, object), None), labelled.truth) for least in LEADS]
        )
    return np.mean(errors, axis=0)


def _our_error(
    problems: list[LabelledAttribution], model: AttributorModel, confidences: list, *, told: bool = True
) -> float:
    errors = []
    for labelled in problems:
        answers = attribute(labelled.problem if told else replace(labelled.problem, open_set=None), Options(), model)
        errors.append(_error([answer.author for answer in answers], labelled.truth))
        pairs = zip(answers, labelled.truth, strict=True)
        confidences += [(answer.confidence, answer.author == true) for answer, true in pairs]
    return float(np.mean(errors))


def _print_calibration(title: str, confidences: list) -> None:
    stated, right = np.array(confidences).T
    bands = np.digitize(stated, (0.5, 0.7, 0.9))
    cells = (f"{stated[bands == b].mean():.2f} -> {right[bands == b].mean():.2f} ({sum(bands == b)})" for b in range(4))
    print(f"{title}, stated confidence -> share right (texts):", "; ".join(cells))


def generated(models: dict[str, AttributorModel]) -> None:
    names = GENRES
    svm, told, untold, together, alone = [], [], [], [], []
    for name in names:
        authors, rng = library().whole(name).by_writer(), random.Random(f"measuring {name}")
        for share in SHARES:
            problems = [draw_problem(rng, authors, share) for _ in range(PROBLEMS)]
            svm.append(_svm_errors(problems))
            told.append(_our_error(problems, models[name], together))
            untold.append(_our_error(problems, models[name], [], told=False))
            _our_error([as_lone_case(rng, labelled) for labelled in problems], models[name], alone)
    by_lead = np.reshape(svm, (len(names), len(SHARES), len(LEADS)))
    # The SVM is given the lead that the truth shows to be best over all the open problems.
    best = by_lead[:, 1:].mean((0, 1)).argmin()
    svm_errors = np.column_stack((by_lead[:, 0, 0], by_lead[:, 1:, best]))
    table = np.dstack([np.reshape(errors, svm_errors.shape) for errors in (svm_errors, told, untold)])
    print("Mean error in %: SVM / ours / ours when not told whether the problem is open")
    print(f"{'outsiders':14}", *(f"{share:>20.0%}" for share in SHARES))
    for name, row in zip((*names, "mean"), (*table, table.mean(0)), strict=True):
        print(f"{name:14}", *(" / ".join(f"{100 * error:4.1f}" for error in cell).rjust(20) for cell in row))
    print(f"{1 - np.mean(told) / svm_errors.mean():.1%} fewer errors than the SVM;", end=" ")
    print(f"{1 - np.mean(told) / by_lead.min(2).mean():.1%} if its lead is chosen for each corpus and share")
    _print_calibration("Whole problems", together)
    _print_calibration("One to three texts", alone)


def _macro_f1(labelled: LabelledAttribution, open_set: bool | None, model: AttributorModel) -> float:
    answers = attribute(replace(labelled.problem, open_set=open_set), Options(), model)
    truth, authors = list(map(str, labelled.truth)), [str(answer.author) for answer in answers]
    return f1_score(truth, authors, labels=sorted(set(truth) - {"None"}), average="macro")


def collections(models: dict[str, AttributorModel]) -> None:
    for name in FAN_FICTION:
        problems = library().attribution(name)
        told = np.mean([_macro_f1(each, each.problem.open_set, models[name]) for each in problems])
        untold = np.mean([_macro_f1(each, None, models[name]) for each in problems])
        print(f"{name}: macro-F1 {told:.3f}, or {untold:.3f} when not told", flush=True)


def whole_novels(models: dict[str, AttributorModel]) -> None:
    """Like PAN12's I and J, but with one known novel for each author."""
    for name in ("en-novels", "es-novels"):
        authors = library().whole(name).by_writer()
        works = {author: [texts[0] for texts in sources.values()] for author, sources in authors.items()}
        for count in (len(works), 14):
            candidates = {author: (texts[0],) for author, texts in list(works.items())[:count]}
            problem = AttributionProblem(candidates, tuple(texts[1] for texts in works.values()), count < len(works))
            truth = tuple(author if author in candidates else None for author in works)
            right = (1 - _our_error([LabelledAttribution(problem, truth)], models[name], [])) * len(works)
            print(f"whole {name}, {count} candidates: {right:.0f} of {len(works)} right", flush=True)


def federalist(model: AttributorModel) -> None:
    folder = library().folder / "authors" / "en-federalist"
    candidates = {
        name: tuple(texts[0] for texts in sources.values())
        for name, sources in library().whole("en-federalist").by_writer().items()
    }
    disputed = tuple(read_usable(sorted((folder / "disputed").iterdir()), Faults(print)).values())
    for open_set in (False, None):
        authors = [
            str(answer.author)
            for answer in attribute(AttributionProblem(candidates, disputed, open_set), Options(), model)
        ]
        print(f"Federalist, open_set={open_set}:", {author: authors.count(author) for author in sorted(set(authors))})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    warnings.filterwarnings("ignore", "The number of unique classes")  # one text for each candidate is intended
    is_held_out, names = parser.parse_args().held_out, (*GENRES, *FAN_FICTION, "en-federalist")
    models = {name: attributor_without(fold_of(name)[0]) if is_held_out else attributor_model() for name in names}
    collections(models)
    federalist(models["en-federalist"])
    whole_novels(models)
    generated(models)


if __name__ == "__main__":
    main()
