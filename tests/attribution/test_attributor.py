import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import random_array

from benchmarks.attribution.crowds import crowd
from whowrote.methods.attributor import arrangement, attribute
from whowrote.methods.base import Options
from whowrote.methods.verifier.storage import shipped_model
from whowrote.problems import AttributionProblem
from whowrote.text.normalise import normalise
from whowrote.training import attributor as training
from whowrote.training.attributor import fitting, line_ups
from whowrote.training.attributor.weighting import WeightingExample
from whowrote.training.corpora import Library
from whowrote.training.corpora.splits import WriterSplit
from whowrote.training.scorer.fitting import fit_backgrounds


def authors(problem, model=None):
    return [answer.author for answer in attribute(problem, Options(), model)]


def assert_sound(problem):
    answers = attribute(problem, Options())
    assert len(answers) == len(problem.unknown)
    for answer in answers:
        assert sum(answer.probabilities.values()) == pytest.approx(1)
        assert answer.confidence == answer.probabilities[answer.author] == max(answer.probabilities.values())
        assert (None in answer.probabilities) == (problem.open_set is not False)


def test_order_and_names_change_nothing(example):
    renamed = {"A": "z", "B": "y", "C": "x", None: None}
    candidates = {renamed[name]: example.candidates[name][::-1] for name in "CAB"}
    shuffled = attribute(AttributionProblem(candidates, example.unknown[::-1], True), Options())[::-1]
    for answer, other in zip(attribute(example, Options()), shuffled, strict=True):
        assert {renamed[name]: chance for name, chance in answer.probabilities.items()} == other.probabilities


@pytest.mark.parametrize("open_set", [None, True, False])
def test_a_lone_text_needs_no_crowd(example, open_set):
    assert authors(replace(example, unknown=example.unknown[:1], open_set=open_set)) == ["B"]


def test_all_texts_may_be_by_one_author(example):
    candidates = {name: texts[:1] for name, texts in example.candidates.items()}
    unknown = (*example.candidates["A"][1:], example.unknown[1])
    assert authors(AttributionProblem(candidates, unknown, False)) == ["A"] * 3


def test_one_candidate_is_verified(example):
    problem = replace(example, candidates={"B": example.candidates["B"]})
    assert authors(replace(problem, open_set=False)) == ["B"] * 4
    # The verifier declines a text as short as one of the example's.
    unknown = (f"{example.unknown[0]} {example.candidates['B'][2]}", " ".join(example.candidates["A"]))
    own, other = attribute(AttributionProblem({"B": example.candidates["B"][:2]}, unknown), Options())
    assert own.probabilities["B"] > other.probabilities["B"]
    [declined] = attribute(AttributionProblem({"B": example.candidates["B"]}, ("Back at five, love.",)), Options())
    assert (declined.author, declined.refusal.partition(":")[0]) == (None, "too short")


@pytest.mark.parametrize("text", ["a", "12 345", "?!", "😀 𝔘", "x" * 1_000_000], ids=lambda text: ascii(text[:6]))
@pytest.mark.filterwarnings("error")
def test_odd_texts_get_sound_answers(example, text):
    assert_sound(replace(example, unknown=(text, *example.unknown)))
    assert_sound(AttributionProblem({"A": (text,), "B": (text,)}, (text,)))


TEXTS = st.lists(st.text("ab .,Aά\n1", min_size=1).map(normalise).filter(bool), min_size=1, max_size=3).map(tuple)


@given(st.lists(TEXTS, min_size=2, max_size=3), TEXTS, st.sampled_from([None, True, False]))
@pytest.mark.filterwarnings("error")
def test_any_problem_gets_sound_answers(known, unknown, open_set):
    assert_sound(AttributionProblem(dict(zip("ABC", known, strict=False)), unknown, open_set))


def test_a_problem_beyond_the_bounds_is_bundled_and_batched(example, monkeypatch):
    monkeypatch.setattr(arrangement, "_MAX_KNOWN", 6)
    monkeypatch.setattr(arrangement, "_MAX_UNKNOWN", 2)
    first, second, _, fourth = authors(replace(example, open_set=False))
    assert (first, second, fourth) == ("B", "A", "C")


def test_a_few_candidates_cannot_show_what_an_outsider_looks_like():
    candidates = {name: tuple(f"{name} {number}" for number in range(300)) for name in "abc"}
    crowds = [
        arrangement.arrange(AttributionProblem(candidates, ("x",), flag))[0].is_crowd for flag in (None, True, False)
    ]
    assert crowds == [False, False, True]


def test_a_crowd_is_learned_from_its_own_texts(data):
    labelled = crowd("en-amazon", 12)
    assert arrangement.arrange(labelled.problem)[0].is_crowd
    assert np.mean(np.array(authors(labelled.problem)) == labelled.truth) > 0.6
    kept = dict(list(labelled.problem.candidates.items())[::2])
    found, is_outside = (
        np.array(authors(AttributionProblem(kept, labelled.problem.unknown))),
        ~np.isin(labelled.truth, list(kept)),
    )
    assert np.mean(np.equal(found[is_outside], None)) > 0.2 + np.mean(np.equal(found[~is_outside], None))


@pytest.mark.parametrize("open_set", [None, True, False])
@pytest.mark.filterwarnings("error")
def test_any_crowd_gets_sound_answers(example, monkeypatch, open_set):
    monkeypatch.setattr(arrangement, "_CROWD", 1)
    monkeypatch.setattr(arrangement, "_TEXTS_EACH", 0)
    monkeypatch.setattr(arrangement, "_FEWEST_IN_AN_OPEN_CROWD", 2)
    assert_sound(replace(example, open_set=open_set))
    assert_sound(AttributionProblem({"A": ("a",), "B": ("?!",)}, ("12 345",), open_set))
    assert authors(replace(example, open_set=False))[:2] == ["B", "A"]


def test_attribution_does_not_import_scikit_learn(collection, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "whowrote", "run", "-i", collection, "-o", tmp_path / "out"]
    assert "sklearn" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr


def test_the_weighting_gradient_is_the_slope_of_its_loss():
    rng = np.random.default_rng(0)
    values = random_array((12, 40), density=0.4, format="csc", dtype=np.float32, random_state=0)
    example = WeightingExample(values, np.empty(0), np.repeat(np.arange(3), 2), np.array([0, 1, 2, 2, 1, 2]))
    point, step = rng.normal(size=40), rng.normal(size=40) * 0.01
    rise = example.loss(point + step)[0] - example.loss(point - step)[0]
    assert rise == pytest.approx(2 * example.loss(point)[1] @ step, rel=0.02)


def test_training_gives_a_working_model(data, example, monkeypatch):
    monkeypatch.setattr(training, "_PROBLEMS_FOR_WEIGHTING", 3)
    monkeypatch.setattr(training, "_PROBLEMS_FOR_DECISION", 40)
    monkeypatch.setattr(line_ups, "_DRAWS", 12)
    monkeypatch.setattr(fitting, "_STEPS", 200)
    corpora = [Library(data / "corpora").whole(name) for name in ("en-usenet", "en-poetry")]
    _, scenarios = fit_backgrounds(corpora, WriterSplit(corpora), lambda _: None)
    model = training.fit_on_scenarios(shipped_model(), scenarios, [], lambda _: None)
    assert authors(replace(example, open_set=False), model)[:2] == ["B", "A"]


def headline(whowrote, data, corpus, output):
    folder = data / "corpora" / "attribution" / corpus
    assert whowrote("run", "-i", folder, "-o", output).returncode == 0
    table = whowrote("evaluate", "-i", folder, "-a", output).stdout.splitlines()
    return float(next(row for row in table if row.startswith(("macro-f1", "accuracy"))).split()[1])


@pytest.mark.parametrize(("corpus", "least"), [("pan18-train", 0.74), ("pan19-train", 0.76), ("pan12-flat", 0.9)])
def test_pan_corpora(whowrote, data, tmp_path, corpus, least):
    assert headline(whowrote, data, corpus, tmp_path) >= least


def test_pan12_is_answered_as_well_in_both_layouts(whowrote, data, tmp_path):
    # The TIRA copy shuffles the names of texts and authors.
    flat, closed, opened = (headline(whowrote, data, f"pan12-{name}", tmp_path / name) for name in ("flat", "a", "b"))
    assert flat == pytest.approx((closed + opened) / 2)


def test_the_disputed_federalist_papers_go_to_madison(data):
    folder = data / "corpora" / "authors" / "en-federalist"
    writers = Library(data / "corpora").whole("en-federalist").by_writer()
    candidates = {name: tuple(texts[0] for texts in works.values()) for name, works in writers.items()}
    disputed = tuple(normalise(path.read_text("utf-8")) for path in (folder / "disputed").iterdir())
    assert authors(AttributionProblem(candidates, disputed)) == ["en-federalist/madison"] * 12
