"""`whowrote train`, `--model` and the model file."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pan_evaluator import evaluate
from whowrote.methods.verifier.scored import Step
from whowrote.methods.verifier.storage import shipped_model, users_file
from whowrote.models import Model, shipped_path

STORED = Path(__file__).with_name("stored")


def test_a_model_learns_from_its_corpus_and_serves_another(data, whowrote, answers, tmp_path):
    corpora = data / "corpora/verification"
    training = shutil.copytree(corpora / "pan15-train-english", tmp_path / "in", copy_function=shutil.copyfile)
    found = []
    for labels_swapped in (False, True):
        if labels_swapped:
            lines = (line.split() for line in (training / "truth.txt").read_text("utf-8-sig").splitlines())
            (training / "truth.txt").write_text("".join(f"{name} {'YN'[same == 'Y']}\n" for name, same in lines))
        trained = whowrote("train", "-i", training, "-o", tmp_path / "model.npz")
        assert (trained.returncode, "turns verdicts round" in trained.stderr) == (0, labels_swapped)
        answers(corpora / "pan15-train-spanish", "--model", tmp_path / "model.npz")
        found.append(evaluate(corpora / "pan15-train-spanish", answers.output).measures["AUC"])
    assert found[0] > 0.9 > 0.1 > found[1]


def test_six_problems_are_enough_to_train(corpus, whowrote, answers, clean, tmp_path):
    assert whowrote("train", "-i", corpus, "-o", tmp_path / "new" / "tiny.model").returncode == 0
    assert answers(corpus, "--model", tmp_path / "new" / "tiny.model") != clean


def test_names_do_not_change_the_model(corpus, whowrote, tmp_path):
    assert "learns little" in whowrote("train", "-i", corpus, "-o", tmp_path / "first").stderr
    (corpus / "contents.json").unlink()
    (corpus / "EN001").rename(corpus / "ZZ001")
    (corpus / "truth.txt").write_text((corpus / "truth.txt").read_text().replace("EN001", "ZZ001"))
    whowrote("train", "-i", corpus.rename(tmp_path / "renamed"), "-o", tmp_path / "second")
    np.testing.assert_equal(*(Model.load(tmp_path / name).arrays for name in ("first", "second")))


def test_training_needs_truth_with_both_answers(corpus, whowrote, tmp_path):
    truth = corpus / "truth.txt"
    truth.write_text(truth.read_text().replace(" N", " Y"))
    assert "needs both" in whowrote("train", "-i", corpus, "-o", tmp_path / "model").stderr
    truth.unlink()
    result = whowrote("train", "-i", corpus, "-o", tmp_path / "model")
    assert (result.returncode, (tmp_path / "model").exists()) == (2, False)
    assert "truth" in result.stderr


def _truncated(path):
    path.write_bytes(shipped_path("verifier").read_bytes()[:5000])


def _newer(path):
    np.savez(path, header=np.frombuffer(json.dumps({"format": 99}).encode(), np.uint8))


def _pickled(path):
    class Payload:
        def __reduce__(self):
            return open, (str(path.with_name("ran")), "w")

    np.savez(path, header=np.array([Payload()]))


def _users_model():
    return users_file(Step(), Step(), shipped_model().trials["shipped"], "builtin")


def _misshapen(path):
    replace(model := _users_model(), arrays={**model.arrays, "lone step": np.zeros(9)}).save(path)


def _misshapen_format_1(path):
    model = Model.load(STORED / "format-1-auto.npz")
    replace(model, arrays={**model.arrays, "collection/slopes": np.zeros(9)}).save(path)


def _reordered(path):
    replace(model := _users_model(), features={part: names[::-1] for part, names in model.features.items()}).save(path)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (_truncated, "damaged"),
        (_newer, "newer"),
        (_pickled, "damaged"),
        (_misshapen, "damaged"),
        (_misshapen_format_1, "damaged"),
        (_reordered, "other features"),
    ],
)
def test_a_bad_model_is_refused_by_name(corpus, whowrote, tmp_path, make, cause):
    make(tmp_path / "bad.npz")
    result = whowrote("run", "-i", corpus, "-o", tmp_path / "out", "--model", tmp_path / "bad.npz")
    assert result.returncode == 2
    assert "bad.npz: " in result.stderr
    assert cause in result.stderr
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("path", sorted(STORED.glob("*.npz")), ids=lambda path: path.stem)
def test_a_model_of_every_released_format_still_works(corpus, answers, clean, path):
    assert answers(corpus, "--model", path) != clean
    assert evaluate(corpus, answers.output).measures["AUC"] > 0.8


@pytest.mark.parametrize("mode", ["together", "isolated"])
def test_a_format_1_model_gives_the_scores_that_it_gave_in_its_own_release(corpus, answers, mode):
    found = answers(corpus, "--model", STORED / "format-1-auto.npz", f"--{mode}").split()[1::2]
    expected = (STORED / f"format-1-auto-{mode}.txt").read_text().split()[1::2]
    assert list(map(float, found)) == pytest.approx(list(map(float, expected)), abs=0.02)


def test_a_format_1_model_still_explains_a_case(corpus, whowrote, tmp_path):
    case = corpus / "EN001/unknown.txt", "-k", corpus / "EN001/known01.txt", "--model", STORED / "format-1-auto.npz"
    found = json.loads(whowrote("verify", *case, "--json", "--report", tmp_path / "report.html").stdout)
    parts = found["contributions"]
    assert sum(parts["views"].values()) + parts["circumstances"] + parts["caution"] == pytest.approx(
        np.log(found["likelihood_ratio"])
    )


def test_problems_that_all_share_texts_are_not_called_held_out(corpus, whowrote, tmp_path):
    for name in ("SP001", "SP002", "GR001", "GR002", "EN002"):
        shutil.copyfile(corpus / "EN001/known01.txt", corpus / name / "known01.txt")
        (corpus / name / "unknown.txt").write_bytes((corpus / "EN002/unknown.txt").read_bytes())
    assert "no problem could be held out" in whowrote("train", "-i", corpus, "-o", tmp_path / "model").stderr
    found = whowrote(
        "verify", corpus / "EN001/unknown.txt", "-k", corpus / "EN001/known01.txt", "--model", tmp_path / "model"
    )
    assert "No error rates" in found.stdout


def test_a_model_is_not_run_with_another_tagger(corpus, whowrote, tmp_path):
    model = ("--model", shipped_path("knn"), "--tagger", "treetagger")
    result = whowrote("run", "-i", corpus, "-o", tmp_path / "out", *model)
    assert result.returncode == 2
    assert "knn.npz: fitted with --tagger builtin" in result.stderr


def test_shipped_models_stay_small():
    assert sum(path.stat().st_size for path in shipped_path("").parents[1].rglob("*.npz")) < 30e6
