import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from pan_evaluator import read_authors
from pan_evaluator.files.errors import InputError
from whowrote import load_document
from whowrote.methods import attribution_method
from whowrote.methods.base import Options
from whowrote.methods.papers.bagging import svm
from whowrote.methods.papers.bagging.profiles import Profiler
from whowrote.problems import AttributionProblem

NAMES = ["ann", "bob", "cy"]


@pytest.fixture(params=["bagging", "bagging-profiles"])
def method(request):
    return request.param


def attribute(method, problem, jobs=1, **settings):
    return attribution_method(method)(Options(jobs=jobs, settings={"M": "20", "S": "4"} | settings)).attribute(problem)


@pytest.fixture(scope="module")
def problem(write):
    """The candidates have one, two and six known texts."""
    known = {"ann": (write("ann", 0, 150),), "bob": (write("bob", 0, 80), write("bob", 1, 80))}
    known["cy"] = tuple(write("cy", number) for number in range(6))
    return AttributionProblem(known, tuple(write(name, 9, 150) for name in NAMES), open_set=False)


@pytest.mark.parametrize("cost", [1, 100])
def test_the_solver_agrees_with_libsvm(cost, monkeypatch):
    monkeypatch.setattr(svm, "TOLERANCE", 1e-3)
    random = np.random.default_rng(0)
    authors = random.permutation(np.repeat(np.arange(4), [3, 12, 7, 20]))
    rows = (random.normal(size=(4, 30))[authors] + 2 * random.normal(size=(42, 30))).astype(np.float32)
    queries = 2 * random.normal(size=(200, 30)).astype(np.float32)
    subsets = np.array([random.choice(30, 12, replace=False) for _ in range(5)])
    for own, votes in zip(subsets, svm.TrainingSet.of(rows, authors).fit(subsets, cost).predict(queries), strict=True):
        reference = SVC(kernel="linear", C=cost / rows[:, own].var(axis=0).sum()).fit(rows[:, own], authors)
        assert np.mean(votes == reference.predict(queries[:, own])) >= 0.99


def test_a_profile_is_the_share_of_votes_among_the_models_that_use_each_feature():
    subsets, votes = np.array([[0, 1], [1, 2], [0, 2]]), np.array([[7], [3], [7]])
    assert Profiler(subsets, sort=False).profiles(votes, 7).tolist() == [[1, 0.5, 0.5]]
    assert Profiler(subsets, sort=True).profiles(votes, 7).tolist() == [[0.5, 0.5, 1]]


@pytest.mark.parametrize("settings", [{}, {"features": "trigrams", "T": "500", "K": "60"}, {"values": "frequencies"}])
def test_a_closed_set_is_attributed_with_probabilities(method, problem, settings):
    answers = attribute(method, problem, **settings)
    assert [answer.author for answer in answers] == NAMES
    for answer in answers:
        assert sorted(answer.probabilities) == NAMES
        assert sum(answer.probabilities.values()) == pytest.approx(1)
        assert answer.confidence == answer.probabilities[answer.author] < 1


@pytest.mark.parametrize("settings", [{"sorted": "yes"}, {"match": "cosine"}, {"combine": "yes"}])
def test_the_profile_variants_attribute_too(problem, settings):
    assert [answer.author for answer in attribute("bagging-profiles", problem, **settings)] == NAMES


def test_correlation_gives_probabilities_even_for_flat_profiles(problem):
    for answer in attribute("bagging-profiles", problem, match="correlation"):
        assert sum(answer.probabilities.values()) == pytest.approx(1)


def test_an_open_set_rejects_outsiders(method, problem, write):
    outsiders = tuple(write(f"outsider {number}", 0, 150) for number in range(10))
    answers = attribute(method, replace(problem, unknown=problem.unknown + outsiders, open_set=True))
    assert [answer.author for answer in answers[:3]] == NAMES
    assert sum(answer.author is None for answer in answers[3:]) >= 7
    assert all(answer.confidence == max(answer.probabilities.values()) for answer in answers)


def test_an_open_set_of_whole_novels_does_not_reject_them_all(method, data):
    """Passages of one novel are told apart without fault, which once set thresholds that no other novel reached."""
    folders = sorted((data / "corpora/authors/es-novels").iterdir())[:8]
    novels = {folder.name: [load_document(path).text for path in sorted(folder.iterdir())] for folder in folders}
    known = {name: (first,) for name, (first, _) in novels.items()}
    answers = attribute(method, AttributionProblem(known, tuple(own[1] for own in novels.values()), open_set=True))
    assert sum(answer.author == name for answer, name in zip(answers, novels, strict=True)) >= 3


def test_an_absent_author_gets_no_vote_and_changes_no_duel_of_the_others():
    random, authors = np.random.default_rng(0), np.repeat(np.arange(4), 6)
    rows, queries = random.normal(size=(2, 24, 10)).astype(np.float32)
    subsets = np.arange(10)[None]
    votes = svm.TrainingSet.of(rows, authors).fit(subsets, 100).predict(queries, np.full(24, 3))
    without = svm.TrainingSet.of(rows[:18], authors[:18]).fit(subsets, 100).predict(queries)
    assert votes.max() < 3
    assert np.mean(votes == without) > 0.9


def test_names_order_jobs_and_other_unknown_texts_change_nothing(method, problem, write):
    problem = replace(problem, unknown=(write("outsider", 0), *problem.unknown), open_set=True)
    renamed = dict(zip(NAMES, ["z", "y", "x"], strict=True)) | {None: None}
    candidates = {renamed[name]: problem.candidates[name][::-1] for name in NAMES[::-1]}
    (alone,) = attribute(method, replace(problem, candidates=candidates, unknown=problem.unknown[:1]), jobs=2)
    expected = {renamed[name]: share for name, share in attribute(method, problem)[0].probabilities.items()}
    assert alone.probabilities == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("known", [("one", "two"), ("same words", "same words"), ("a b c d e", "?")])
def test_tiny_texts_get_an_answer(method, known):
    (answer,) = attribute(method, AttributionProblem({"a": known[:1], "b": known[1:]}, ("!",), open_set=False))
    assert sum(answer.probabilities.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("candidates", "message"),
    [
        ({"a": ("some words",)}, "at least two candidates"),
        ({"a": ("?",), "b": ("!",)}, "hold no words"),
        ({"a": ("one",), "b": ("two",)}, "too short"),
    ],
)
def test_what_cannot_be_learned_from_is_refused(method, candidates, message):
    with pytest.raises(InputError, match=message):
        attribute(method, AttributionProblem(candidates, ("a short text",), open_set=True))


@pytest.mark.parametrize("settings", [{"m": "5"}, {"M": "0"}, {"K": "9-3"}, {"K": "2000"}, {"features": "tags"}])
def test_bad_settings_are_named(method, problem, settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        attribute(method, problem, **settings)


# The paper has 1 and 0.7. One of B's ten texts turns on the seed.
@pytest.mark.parametrize(("name", "kind", "least"), [("pan12-a", "--closed", 1), ("pan12-b", "--open", 0.6)])
def test_pan12_is_solved_about_as_well_as_in_the_paper(whowrote, data, tmp_path, name, kind, least):
    folder = data / "corpora" / "attribution" / name
    assert whowrote("run", "-i", folder, "-o", tmp_path, "--method", "bagging", kind).returncode == 0
    truth, answers = read_authors(folder), json.loads((tmp_path / "answers.json").read_text())["answers"]
    hits = [answer["author"] == (truth[answer["unknown_text"]] or "candidate00000") for answer in answers]
    assert np.mean(hits) >= least
