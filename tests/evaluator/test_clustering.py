import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pan_evaluator import compare, evaluate
from pan_evaluator.files.errors import InputError
from pan_evaluator.measures.clustering import average_precision, bcubed


def write(folder, clusters, links=()):
    folder.mkdir(parents=True)
    (folder / "clustering.json").write_text(json.dumps([[{"document": name} for name in own] for own in clusters]))
    ranking = [{"document1": one, "document2": other, "score": score} for one, other, score in links]
    (folder / "ranking.json").write_text(json.dumps(ranking))


@pytest.fixture
def corpus(tmp_path):
    for problem in ("p1", "p2"):
        write(tmp_path / "corpus" / "truth" / problem, ["abc", "d"], [("a", "b", 1), ("a", "c", 1), ("b", "c", 1)])
    info = [{"language": "en", "genre": "reviews", "folder": problem} for problem in ("p1", "p2")]
    (tmp_path / "corpus" / "info.json").write_text(json.dumps(info))
    return tmp_path / "corpus"


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_bcubed_follows_its_definition(documents):
    authors, clusters = zip(*documents, strict=True)
    precision = sum(documents.count(own) / clusters.count(own[1]) for own in documents) / len(documents)
    recall = sum(documents.count(own) / authors.count(own[0]) for own in documents) / len(documents)
    assert bcubed(authors, clusters) == pytest.approx((2 / (1 / precision + 1 / recall), precision, recall))


def test_ties_keep_their_order_and_repeats_are_dropped():
    links = [("a", "a", 1.0), ("a", "d", 0.5), ("b", "a", 0.5), ("a", "b", 0.4), ("c", "b", 0.1)]
    assert average_precision({"a": 1, "b": 1, "c": 1, "d": 2}, links) == pytest.approx((1 / 2 + 2 / 3) / 3)


def test_what_is_left_out_stands_alone_and_a_missing_problem_scores_0(corpus, tmp_path):
    write(tmp_path / "run" / "p1", ["ab"], [("a", "b", 0.9)])
    run = evaluate(corpus, tmp_path / "run", intervals=True)
    assert run.official.prototext == {"Mean F-score": 0.4, "Mean Average Precision": 0.16667}
    assert run.official.json[0] == {
        "problem": "p1",
        "language": "en",
        "genre": "reviews",
        "F-Bcubed": 0.8,
        "P-Bcubed": 1,
        "R-Bcubed": 0.66667,
        "Av-Precision": 0.33333,
    }
    assert run.overall.intervals["F-Bcubed"] == pytest.approx((0, 0.8))
    assert {warning.kind for warning in run.warnings} == {"missing document", "missing answer"}


def test_overlapping_clusters_lose_on_a_leaderboard(corpus, tmp_path):
    for problem in ("p1", "p2"):
        write(tmp_path / "overlapping" / problem, ["abc", "cd"])
    board = compare(corpus, [tmp_path / "overlapping", corpus / "truth"])
    assert [run.score for run in board.runs.values()] == [1, 0]
    assert board.differences[0].p < 0.01


def test_a_bad_score_names_its_file(corpus, tmp_path):
    write(tmp_path / "run" / "p1", ["abcd"], [("a", "b", 7)])
    with pytest.raises(InputError, match=r"ranking\.json:1: bad score"):
        evaluate(corpus, tmp_path / "run")
