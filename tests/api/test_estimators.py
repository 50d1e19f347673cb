"""One set of checks for every estimator, then what is particular to each."""

import pickle
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score

import whowrote
from whowrote import Attributor, InputError, Verifier
from whowrote.methods import ATTRIBUTION_METHODS, VERIFICATION_METHODS

CORPUS = Path(__file__).parents[2] / "examples" / "verification"
STYLES = {"harriet": "EN001/known01.txt", "jo": "EN002/known01.txt", "surveyor": "EN002/unknown.txt"}


def text_by(author, seed):
    """The writer's words, drawn at random: as many distinct texts as a test needs."""
    return " ".join(random.Random(seed).choices((CORPUS / STYLES[author]).read_text().split(), k=200))


AUTHORS = list(STYLES) * 6
TEXTS = [text_by(author, seed) for seed, author in enumerate(AUTHORS)]
SAME = [True] * 9 + [False] * 9
PAIRS = [([text], text_by(AUTHORS[at - (not SAME[at])], 100 + at)) for at, text in enumerate(TEXTS)]

QUICK = {"knn": {"starts": 2, "steps": 3}, "bagging": {"S": 2, "M": 10}, "bagging-profiles": {"S": 2, "M": 10}}
ESTIMATORS = [
    pytest.param(kind(method, settings=QUICK.get(method)), X, y, id=f"{kind.__name__}-{method}")
    for kind, methods, X, y in (
        (Verifier, VERIFICATION_METHODS, PAIRS, SAME),
        (Attributor, ATTRIBUTION_METHODS, TEXTS, AUTHORS),
    )
    for method in methods
]


@pytest.mark.parametrize(("estimator", "X", "y"), ESTIMATORS)
class TestEveryEstimator:
    def test_the_constructor_only_stores(self, estimator, X, y):
        assert is_classifier(estimator)
        assert vars(clone(estimator)) == estimator.get_params()
        with pytest.raises(NotFittedError):
            estimator.predict(X)

    def test_predictions_follow_the_probabilities(self, estimator, X, y):
        fresh = clone(estimator)
        assert fresh.fit(X[3:], y[3:]) is fresh
        assert fresh.get_params() == estimator.get_params()
        chances = fresh.predict_proba(X[:3])
        assert chances.shape == (3, len(fresh.classes_))
        assert chances.min() >= 0
        assert chances.sum(axis=1) == pytest.approx(1)
        assert fresh.predict(X[:3]).tolist() == fresh.classes_[chances.argmax(axis=1)].tolist()
        assert pickle.loads(pickle.dumps(fresh)).predict_proba(X[2::-1])[::-1] == pytest.approx(chances)
        assert fresh.predict([]).shape == (0,)

    def test_cross_validation_beats_chance_with_numbers_as_labels(self, estimator, X, y):
        numbers = np.unique(y, return_inverse=True)[1]
        assert cross_val_score(estimator, X, numbers, cv=3, error_score="raise").mean() > 0.7

    def test_bad_input(self, estimator, X, y):
        with pytest.raises(ValueError, match="inconsistent numbers"):
            clone(estimator).fit(X, y[1:])
        with pytest.raises(TypeError, match=r"X\[0\]"):
            clone(estimator).fit([(None, None), *X[1:]], y)
        with pytest.raises(InputError, match="no method 'magic'"):
            clone(estimator).set_params(method="magic").fit(X, y)
        with pytest.raises(InputError, match="setting"):
            clone(estimator).set_params(settings={"colour": 1}).fit(X, y).predict(X)


@pytest.mark.parametrize("method", ["auto", "bagging", "bagging-profiles"])
def test_an_outsider_label_opens_the_set(method):
    labels = [{"harriet": 0, "jo": 1, "surveyor": -1}[author] for author in AUTHORS]
    attributor = Attributor(method, outsider=-1, settings=QUICK.get(method)).fit(np.array(TEXTS[6:]), labels[6:])
    assert attributor.classes_.tolist() == [-1, 0, 1]
    outside = attributor.predict_proba(TEXTS[:6])[:, 0]
    assert outside[2::3].mean() > outside[0::3].mean()


@pytest.mark.parametrize(
    ("labels", "outsider", "nobody"),
    [(AUTHORS, None, ""), (AUTHORS, "other", "other"), ([0, 1, 2] * 6, None, -1), ([-1, 0, 1] * 6, None, -2)],
)
def test_a_refusal_never_becomes_a_name(labels, outsider, nobody):
    texts = [text_by("jo", 99), "Thanks", (CORPUS / "SP001/unknown.txt").read_text("utf-8")]
    with pytest.warns(UserWarning, match="too short|different languages"):
        found = Attributor(outsider=outsider).fit(TEXTS, labels).predict(texts)
    assert found.tolist() == [labels[1], nobody, nobody]


def test_an_outsider_label_must_be_of_the_labels_kind():
    with pytest.raises(ValueError, match="Mix of label input types"):
        Attributor(outsider=-1).fit(TEXTS, AUTHORS)


def test_a_verifier_needs_both_answers():
    with pytest.raises(InputError, match="y must hold"):
        Verifier().fit(PAIRS, ["Y", "N"] * 9)


def test_an_isolated_verifier_agrees_with_the_function():
    [known], unknown = PAIRS[0]
    chances = Verifier.pretrained().set_params(isolated=True).predict_proba(np.array([(known, unknown)]))
    assert chances[0, 1] == whowrote.verify(unknown, known).probability


@pytest.mark.parametrize("method", ["auto", "knn"])
def test_a_saved_verifier_predicts_the_same(method, tmp_path):
    fitted = Verifier(method, settings=QUICK.get(method)).fit(PAIRS, SAME)
    fitted.save(tmp_path / "model.npz")
    assert Verifier.load(tmp_path / "model.npz").predict_proba(PAIRS) == pytest.approx(fitted.predict_proba(PAIRS))


def test_importing_the_package_is_light_and_every_export_exists():
    subprocess.run([sys.executable, "-c", "import sys, whowrote; assert 'numpy' not in sys.modules"], check=True)
    assert all(getattr(whowrote, name) for name in whowrote.__all__)
