"""PAN's baselines, and methods from the user's own module."""

import math
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pan_evaluator import evaluate
from whowrote import Attributor, InputError, Verifier
from whowrote.methods.baselines.compression import ORDER, cross_entropies
from whowrote.models import Model, shipped_path

EXAMPLES = Path(__file__).parents[2] / "examples"
VERIFIERS = ["cosine", "compression"]


def plain_ppm(learned, coded):
    following, bits = defaultdict(Counter), 0
    for at, character in enumerate(learned):
        for order in range(min(ORDER, at) + 1):
            following[learned[at - order : at]][character] += 1
    for at, character in enumerate(coded):
        for order in range(min(ORDER, at), -1, -1):
            if seen := following[coded[at - order : at]]:
                bits -= math.log2((seen[character] or len(seen)) / (seen.total() + len(seen)))
                if seen[character]:
                    break
        else:
            bits += 8
    return bits / len(coded)


@given(st.text("ab ή😀", min_size=1, max_size=60), st.text("abc ", min_size=1, max_size=60))
def test_compression_agrees_with_a_character_by_character_coder(one, other):
    assert cross_entropies((one * 2, other + one)) == pytest.approx(
        (plain_ppm(one * 2, other + one), plain_ppm(other + one, one * 2))
    )


@pytest.mark.parametrize("method", VERIFIERS)
def test_a_trained_baseline_tells_new_writers_apart(method, whowrote, write, tmp_path):
    for corpus, numbers in (("train", range(30)), ("test", range(30, 50))):
        for number in numbers:
            folder = tmp_path / corpus / f"EN{number:03}"
            folder.mkdir(parents=True)
            (folder / "known01.txt").write_text(write(number, 0))
            (folder / "unknown.txt").write_text(write(number + 500 * (number % 2), 1))
        (tmp_path / corpus / "truth.txt").write_text("".join(f"EN{n:03} {'YN'[n % 2]}\n" for n in numbers))
    assert whowrote("train", "-i", "train", "-o", "model.npz", "--method", method, cwd=tmp_path).returncode == 0
    assert whowrote("run", "-i", "test", "-o", "out", "--model", "model.npz", cwd=tmp_path).returncode == 0
    assert evaluate(tmp_path / "test", tmp_path / "out").score >= 0.85


@pytest.mark.parametrize("method", ["knn", *VERIFIERS])
def test_the_edition_decides_whether_problems_are_left_open(method, whowrote, data, tmp_path):
    def left_open(*options):
        corpus = data / "corpora/verification/pan13-train"
        assert whowrote("run", "-i", corpus, "-o", tmp_path, "--method", method, *options).returncode == 0
        return (tmp_path / "answers.txt").read_text().count(" 0.500000")

    assert left_open() == 0 < left_open("--edition", "pan15")
    if method == "knn":
        assert left_open("--set", "abstain=yes") > 0


@pytest.mark.parametrize("method", VERIFIERS)
def test_a_pair_is_judged_alone_and_any_text_gets_a_score(method, write):
    pairs = [(write(0, 0), write(0, 1)), ("a", "b"), ("文字 文字", "dit is een korte zin")]
    verifier = Verifier.pretrained(method)
    assert verifier.predict_proba(pairs) == pytest.approx(np.vstack([verifier.predict_proba([own]) for own in pairs]))


@pytest.mark.parametrize("method", VERIFIERS)
def test_a_damaged_model_is_named(method, write, tmp_path):
    model = Model.load(shipped_path(method))
    replace(model, arrays={name: array[:0] for name, array in model.arrays.items()}).save(tmp_path / "model.npz")
    with pytest.raises(InputError, match=r"model\.npz: damaged"):
        Verifier.load(tmp_path / "model.npz").predict([(write(0, 0), write(0, 1))])


def test_the_svm_makes_do_with_one_text_a_candidate(write):
    names = ["ann", "bob", "cy"]
    attributor = Attributor("svm").fit([write(name, 0, 150) for name in names], names)
    assert attributor.predict([write(name, 1) for name in names]).tolist() == names


@pytest.mark.parametrize(("known", "message"), [(["one", "two"], "too short"), (["some words"], "two candidates")])
def test_the_svm_refuses_what_it_cannot_learn_from(known, message):
    with pytest.raises(InputError, match=message):
        Attributor("svm").fit(known, known).predict(["a short text"])


FAULTY = """
from whowrote import Attribution, AttributionMethod, VerificationMethod

class Unfinished(VerificationMethod): ...

class TooFew(VerificationMethod):
    def verify_prose(self, problems): return [0.1]

class Logits(VerificationMethod):
    def verify_prose(self, problems): return [2.5] * len(problems)

class Stranger(AttributionMethod):
    def attribute_prose(self, problem): return [Attribution.of({"x": 1})] * len(problem.unknown)
"""


@pytest.mark.parametrize(
    ("method", "corpus", "message"),
    [
        ("absent:Method", "verification", "PYTHONPATH"),
        ("faulty:Absent", "verification", "cannot load the method faulty:Absent"),
        ("faulty:Unfinished", "verification", "define verify_prose"),
        ("faulty:Logits", "attribution", "subclass whowrote.AttributionMethod"),
        ("faulty:TooFew", "verification", "TooFew must give one score for each problem"),
        ("faulty:Logits", "verification", "2.5, which is no number from 0 to 1"),
        ("faulty:Stranger", "attribution", "to a candidate or None"),
    ],
)
def test_a_faulty_method_of_ones_own_gets_a_plain_error(method, corpus, message, whowrote, tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    done = whowrote("run", "-i", EXAMPLES / corpus, "-o", tmp_path, "--method", method, env={"PYTHONPATH": tmp_path})
    assert done.returncode == 2
    assert message in done.stderr
    assert not list(tmp_path.glob("answers*"))


def test_a_model_file_cannot_name_a_module(whowrote, tmp_path):
    Model("faulty:TooFew", {}).save(path := tmp_path / "model.npz")
    done = whowrote("run", "-i", EXAMPLES / "verification", "-o", tmp_path, "--model", path)
    assert "model.npz: there is no method" in done.stderr
    with pytest.raises(InputError, match="there is no method"):
        Verifier.load(path)
