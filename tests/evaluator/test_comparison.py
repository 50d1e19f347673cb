"""Intervals, leaderboards and paired tests."""

import json

import numpy as np
import pytest

import pan_evaluator

SIZE = 400


@pytest.fixture
def labels(write):
    return write("truth.txt", "".join(f"P{n} {'NY'[n % 2]}\n" for n in range(SIZE)))


@pytest.fixture
def run(write):
    """A run that is wrong on the first `errors` problems."""
    return lambda name, errors: write(
        f"{name}/answers.txt", "".join(f"P{n} {0.9 if (n % 2) != (n < errors) else 0.1}\n" for n in range(SIZE))
    )


def test_the_interval_of_an_accuracy_is_the_binomial_one(labels, run):
    result = pan_evaluator.evaluate(labels, run("a", 100), intervals=True)
    margin = 1.96 * np.sqrt(0.75 * 0.25 / SIZE)
    assert result.overall.intervals["C1"] == pytest.approx((0.75 - margin, 0.75 + margin), abs=0.006)


def test_pairing_finds_a_gap_that_separate_intervals_hide(labels, run):
    board = pan_evaluator.compare(labels, [run("worse", 110), run("better", 100), run("close", 101)])
    assert list(board.runs) == ["better", "close", "worse"]
    assert board.runs["better"].overall.intervals["finalScore"][0] < board.runs["worse"].score
    p = {(pair.better, pair.worse): pair.p for pair in board.differences}
    assert p["better", "worse"] < 0.01
    assert p["better", "close"] > 0.5


def test_equal_runs_share_a_rank_and_keep_their_own_files(labels, run, whowrote, tmp_path):
    runs = [run("x/out", 5), run("y/out", 5).parent, run("z", 50)]
    arguments = "evaluate", "-i", labels, *(word for path in runs for word in ("-a", path))
    board = json.loads(whowrote(*arguments, "--json", "-o", tmp_path / "scores").stdout)
    assert [(row["name"], row["rank"]) for row in board["runs"]] == [("x/out", 1), ("y/out", 1), ("z", 3)]
    assert board["differences"][0]["p"] == 1
    assert len(list((tmp_path / "scores").rglob("evaluation.prototext"))) == 3
    assert "x/out vs z" in whowrote(*arguments).stdout
    assert "interval" not in whowrote(*arguments, "--no-intervals").stdout


def test_a_decisions_only_run_is_ranked_beside_one_with_scores(truth, write, whowrote):
    scored, plain = write("a/answers.txt", "EN001 Y 0.9\nEN002 N 0.1"), write("b/answers.txt", "EN001 Y")
    result = whowrote("evaluate", "-i", truth, "-a", plain, "-a", scored)
    assert result.returncode == 0
    assert result.stdout.index("1. a") < result.stdout.index("2. b")
