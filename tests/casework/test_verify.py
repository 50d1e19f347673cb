import hashlib
import math
import random
import shutil
import subprocess
import sys
from importlib.metadata import version

import numpy as np
import pytest

from whowrote import verify
from whowrote.casework import scale
from whowrote.methods.verifier.scored import Step
from whowrote.methods.verifier.storage import users_file
from whowrote.models import shipped_path
from whowrote.scoring.trials import Trials


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.fixture
def others(example, tmp_path):
    """A folder of ten distinct English texts, shuffled together from two other writers' sentences."""
    sentences = " ".join(map(read, example("EN002"))).split(". ")
    (folder := tmp_path / "others").mkdir()
    for number in range(10):
        (folder / f"{number}.txt").write_text(". ".join(random.Random(number).sample(sentences, 20)))
    return folder


@pytest.mark.parametrize(("prefix", "language"), [("EN", "en"), ("SP", "es"), ("GR", "el")])
def test_the_examples_point_the_right_way(prefix, language, example):
    same, different = (verify(*map(read, example(prefix + number))) for number in ("001", "002"))
    assert same.likelihood_ratio > 1 > different.likelihood_ratio
    assert (same.verdict, same.language) == ("same author", language)


def test_the_sentences_the_json_and_an_isolated_run_agree(whowrote, answer, example, tmp_path):
    unknown, known = example("GR001")
    found = answer("verify", unknown, "-k", known)
    assert f"Verdict: {found['wording']}\n" in whowrote("verify", unknown, "-k", known).stdout
    assert found["probability"] == pytest.approx(found["likelihood_ratio"] / (1 + found["likelihood_ratio"]))
    listed = {"role": "disputed", "file": str(unknown), "sha256": hashlib.sha256(unknown.read_bytes()).hexdigest()}
    assert listed in found["files"]
    whowrote("run", "-i", unknown.parents[1], "-o", tmp_path, "--isolated")
    scores = dict(line.split() for line in read(tmp_path / "answers.txt").splitlines())
    assert float(scores["GR001"]) == pytest.approx(found["probability"], abs=1e-5)


@pytest.mark.parametrize("problem", ["EN001", "SP002", "GR002"])
def test_the_contributions_add_up(problem, example):
    finding = verify(*map(read, example(problem)))
    parts = finding.contributions
    assert parts.circumstances == 0  # the amount of text is no evidence
    assert sum(parts.views.values()) + parts.caution == pytest.approx(math.log(finding.likelihood_ratio), abs=1e-5)


@pytest.mark.parametrize(
    ("ratio", "shown", "wording"),
    [
        (1, "1.0", "no support for either"),
        (0.51, "1/1.9", "no support for either"),
        (2, "2.0", "weak support for the same author"),
        (9.97, "9.9", "weak support for the same author"),
        (0.05, "1/20", "moderate support for different authors"),
        (456, "456", "moderately strong support for the same author"),
        (1 / 2345.5, "1/2,345", "strong support for different authors"),
    ],
)
def test_the_verbal_scale(ratio, shown, wording):
    assert scale.rounded(ratio) == shown
    assert scale.wording(ratio).startswith(wording)


def with_trials(path, **columns):
    users_file(Step(), Step(), Trials(**{name: np.array(own) for name, own in columns.items()}), "builtin").save(path)
    return path


def test_error_rates_come_from_trials_of_this_language_and_length(example, tmp_path):
    near = [(-1.0, True, 250, "en")] * 50 + [(50.0, True, 260, "en")] * 150 + [(-1.0, False, 270, "en")] * 100
    far = [(1.0, False, 5000, "en"), (1.0, False, 260, "es")] * 100
    columns = dict(zip(("log_ratios", "same_author", "words", "languages"), zip(*near, *far, strict=True), strict=True))
    model = with_trials(tmp_path / "model.npz", **columns)
    assert verify(*map(read, example("EN001")), model=model).as_json()["error_rates"] == {
        "fewest_words": 250,
        "most_words": 270,
        "same_author": {"cases": 200, "wrong": 50, "as_strong": 150, "right": 150, "inconclusive": 0, "misleading": 50},
        "different_authors": {
            "cases": 100,
            "wrong": 0,
            "as_strong": 0,
            "right": 100,
            "inconclusive": 0,
            "misleading": 0,
        },
    }
    assert "No error rates" in str(verify(*map(read, example("GR001")), model=model))


def test_cannot_tell_gives_its_reason(example):
    unknown, known = map(read, example("EN001"))
    for disputed, reason in [
        ("Four words, no more.", "too short"),
        ("12 34 !? " * 200, "not prose"),
        ("😀" * 100_000, "no spaces"),
        (read(example("GR001")[0]), "different languages"),
        (unknown[:300] + known[:900], "copied text"),
    ]:
        finding = verify(disputed, known)
        assert (finding.verdict, finding.likelihood_ratio, finding.probability) == ("cannot tell", None, 0.5)
        assert reason in str(finding)


def test_a_folder_of_known_texts_may_hold_the_disputed_one_and_strays(whowrote, letters, tmp_path):
    known = letters / "candidates" / "harriet"
    shutil.copytree(known, tmp_path / "1921")
    disputed = shutil.copy(letters / "disputed.txt", tmp_path / "DISPUTED.TXT")
    (tmp_path / "envelope\x1b[2J.jpg").touch()
    done = whowrote("verify", disputed, "-k", tmp_path, env={"LC_ALL": "C"})
    assert done.stdout == whowrote("verify", disputed, "-k", known / "march.txt", "-k", known / "june.txt").stdout != ""
    assert "left out of the known ones" in done.stderr
    assert "envelope\\x1b[2J.jpg" in done.stderr


def test_a_reference_is_used_without_own_and_foreign_texts(whowrote, answer, example, others, save):
    unknown, known = example("EN001")
    command = ("verify", unknown, "-k", known, "--reference", others)
    clean = answer(*command)
    assert clean["reference"] == "supplied"
    save(read(known), others / "own.docx")
    shutil.copy(example("SP001")[0], others)
    assert answer(*command)["likelihood_ratio"] == clean["likelihood_ratio"]
    warnings = whowrote(*command).stderr
    assert "the case's own" in warnings
    assert "not in the case's language (English)" in warnings


@pytest.mark.parametrize(("problem", "cause"), [("EN002", "at least"), ("EN001", "own"), ("GR001", "language")])
def test_an_unusable_reference_is_named(problem, cause, example, refused):
    (unknown, known), folder = example("EN001"), example(problem)[0].parent
    message = refused("verify", unknown, "-k", known, "--reference", folder)
    assert f"{folder}: " in message
    assert cause in message


def test_another_methods_model_is_refused(example, refused):
    unknown, known = example("EN001")
    assert "knn.npz: a model for --method knn" in refused(
        "verify", unknown, "-k", known, "--model", shipped_path("knn")
    )


def test_text_files_need_no_heavy_library(example):
    unknown, known = example("EN001")
    command = [sys.executable, "-X", "importtime", "-m", "whowrote", "verify", unknown, "-k", known]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert not loaded & {"sklearn", "scipy", "nltk", "pypdf", "docx", "bs4", "markdown_it"}


def test_version(whowrote):
    assert whowrote("--version").stdout == f"whowrote {version('whowrote')}\n"
