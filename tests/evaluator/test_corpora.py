"""A folder of corpora is scored from the folder that `run` wrote for it."""

import json
import shutil
from pathlib import Path

import pytest

from pan_evaluator import evaluate

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def corpora(write, tmp_path):
    """The truth's folder, and that of a run which gets one corpus right and one wrong."""
    for name, answers in (("a", "EN1 0.9\nEN2 0.1"), ("more/b", "EN1 0.1\nEN2 0.9")):
        write(f"corpora/{name}/truth.txt", "EN1 Y\nEN2 N")
        write(f"run/{name}/answers.txt", answers)
    return tmp_path / "corpora", tmp_path / "run"


def test_what_run_wrote_is_scored_corpus_by_corpus(whowrote, tmp_path):
    names = ("attribution", "verification")
    for name in names:
        shutil.copytree(EXAMPLES / name, tmp_path / "corpora" / name)
    assert whowrote("run", "-i", "corpora", "-o", "run", cwd=tmp_path).returncode == 0
    done = whowrote("evaluate", "-i", "corpora", "-a", "run", "-o", "out", "--json", "--report", "r.html", cwd=tmp_path)
    assert done.returncode == 0
    for name in names:
        alone = evaluate(EXAMPLES / name, tmp_path / "run" / name)
        assert json.loads(done.stdout)["corpora"][name]["measures"] == alone.measures
        assert json.loads((tmp_path / "out" / name / "out.json").read_text()) == alone.official.json
        assert f"<h1>{name}</h1>" in (tmp_path / "r.html").read_text()


def test_several_runs_get_a_column_and_a_mean_each(corpora, whowrote, tmp_path):
    truth, run = corpora
    shutil.copytree(run, tmp_path / "better")
    shutil.copy(run / "a/answers.txt", tmp_path / "better/more/b")
    done = whowrote("evaluate", "-i", truth, "-a", run, "-a", tmp_path / "better", "-o", tmp_path / "out")
    assert done.stdout.splitlines()[-1].split() == ["mean", "of", "2", "1.000", "0.500"]
    assert (tmp_path / "out/a/better/evaluation.prototext").exists()


def test_a_corpus_that_cannot_be_scored_costs_only_itself(corpora, whowrote, tmp_path):
    truth, run = corpora
    command = ("evaluate", "-i", truth, "-a", run, "-o", tmp_path / "out", "--json")
    assert whowrote(*command).returncode == 0
    (run / "a/answers.txt").write_text("EN1 0,9")
    done = whowrote(*command)
    assert done.returncode == 1
    assert "a: not scored" in done.stderr
    assert [list(part) for part in json.loads(done.stdout).values()] == [["more"], ["a"]]
    assert not (tmp_path / "out/a/out.json").exists()
    shutil.rmtree(run / "more")
    assert whowrote(*command).returncode == 2


def test_one_corpus_with_a_deeper_one_beside_it_is_still_scored_alone(corpora, whowrote):
    truth, run = corpora
    assert json.loads(whowrote("evaluate", "-i", truth, "-a", run / "a", "--json").stdout)["score"] == 1
