"""scikit-learn's own checks, and its conventions for tags, `n_jobs` and warnings."""

import zlib
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_predict
from sklearn.utils import InputTags, estimator_checks, get_tags

from tests.api.test_estimators import AUTHORS, PAIRS, SAME, STYLES, TEXTS, text_by
from whowrote import Attributor, Clusterer, InputError, Verifier

FITS = [(Verifier, PAIRS, SAME), (Attributor, TEXTS, AUTHORS), (Clusterer, TEXTS, None)]
# Those left out are about numeric input: its types, its number of columns, or accuracy on blobs.
WITHOUT_DATA = [
    "check_do_not_raise_errors_in_init_or_set_params",
    "check_estimator_cloneable",
    "check_estimator_repr",
    "check_estimator_tags_renamed",
    "check_get_params_invariance",
    "check_mixin_order",
    "check_no_attributes_set_in_init",
    "check_parameters_default_constructible",
    "check_set_params",
    "check_valid_tag_types",
]
ON_FITTING = [
    "check_dict_unchanged",
    "check_dont_overwrite_parameters",
    "check_estimators_fit_returns_self",
    "check_estimators_overwrite_params",
    "check_estimators_pickle",
    "check_fit_check_is_fitted",
    "check_fit_idempotent",
    "check_fit_score_takes_y",
    "check_pipeline_consistency",
]
ON_LABELS = [
    "check_classifiers_one_label",
    "check_classifiers_regression_target",
    "check_estimators_unfitted",
    "check_methods_sample_order_invariance",
    "check_requires_y_none",
    "check_supervised_y_2d",
    "check_supervised_y_no_nan",
]


@cache
def text_for(seed):
    return text_by(list(STYLES)[seed % len(STYLES)], seed)


def texts(rows, salt=b""):
    return [text_for(zlib.crc32(np.asarray(row, float).tobytes() + salt)) for row in rows]


def pairs(rows):
    return list(zip(texts(rows), texts(rows, b"unknown"), strict=True))


class OfRows:
    """The checks bring rows of numbers. Each row stands for a sample of its own."""

    def __sklearn_tags__(self):
        return replace(super().__sklearn_tags__(), input_tags=InputTags())


class VerifierOfRows(OfRows, Verifier):
    def fit(self, X, y):
        return super().fit(pairs(X), y)

    def predict_proba(self, X):
        return super().predict_proba(pairs(X))


class AttributorOfRows(OfRows, Attributor):
    def fit(self, X, y):
        return super().fit(texts(X), y)

    def predict(self, X):
        return super().predict(texts(X, b"unknown"))

    def predict_proba(self, X):
        return super().predict_proba(texts(X, b"unknown"))


class ClustererOfRows(OfRows, Clusterer):
    def fit(self, X, y=None):
        return super().fit(texts(X), y)


CHECKS = [
    *((kind, check) for kind, *_ in FITS for check in WITHOUT_DATA),
    *((kind, check) for kind in (VerifierOfRows, AttributorOfRows) for check in ON_FITTING + ON_LABELS),
    *((ClustererOfRows, check) for check in ON_FITTING),
    (VerifierOfRows, "check_classifier_not_supporting_multiclass"),
]


@pytest.mark.filterwarnings("ignore:from fewer than", "ignore:this model turns verdicts round")
@pytest.mark.parametrize(("kind", "check"), CHECKS)
def test_its_checks_pass(kind, check):
    getattr(estimator_checks, check)(kind.__name__, kind())


@pytest.mark.parametrize("kind", [Verifier, Attributor, Clusterer])
def test_the_tags_say_text(kind):
    tags = get_tags(kind())
    assert (tags.input_tags.string, tags.input_tags.two_d_array) == (True, False)
    assert bool(tags.classifier_tags and tags.classifier_tags.multi_class) == (kind is Attributor)


@pytest.mark.filterwarnings("ignore:from fewer than")
@pytest.mark.parametrize(("kind", "X", "y"), FITS)
def test_n_jobs_changes_no_result(kind, X, y):
    def result(n_jobs):
        estimator = kind(n_jobs=n_jobs)
        return estimator.fit(X[3:], y[3:]).predict_proba(X[:3]) if y else estimator.fit(X).link_probabilities_

    assert result(None) == pytest.approx(result(-1)) == result(-100)
    with pytest.raises(InputError, match="n_jobs"):
        result(0)


@pytest.mark.parametrize("names", [("harriet", "jo", "nobody"), (3, 7, -1), (0, 2, 1)])
def test_cross_validated_probabilities_have_the_outsiders_column(names):
    labels, outsider = np.array(names * 6), names[-1]
    train, test = np.arange(9), np.arange(9, 18)
    attributor = Attributor(outsider=outsider, classes=names)
    found = cross_val_predict(attributor, TEXTS, labels, cv=[(train, test), (test, train)], method="predict_proba")
    by_hand = clone(attributor).fit(TEXTS[:9], labels[:9])
    assert outsider not in by_hand.candidates_
    assert found[test] == pytest.approx(by_hand.predict_proba(TEXTS[9:]))


def test_without_classes_the_outsiders_count_as_one_more_candidate():
    with pytest.warns(UserWarning, match="pass all labels as `classes`"):
        found = cross_val_predict(Attributor(outsider="surveyor"), TEXTS, AUTHORS, cv=2, method="predict_proba")
    assert found.argmax(axis=1).tolist() == [0, 1, 2] * 6


DUTCH = "het was een mooie dag en wij gingen met de fiets naar zee omdat er niet veel wind stond maar zij bleef thuis"


@pytest.mark.parametrize(
    "call",
    [
        lambda X: Verifier.pretrained().predict([(X[0], X[1])]),
        lambda X: Attributor().fit(X[:4], list("abab")).predict(X[4:]),
        lambda X: Clusterer().fit(X),
    ],
    ids=["Verifier", "Attributor", "Clusterer"],
)
def test_what_the_commands_say_of_the_input_is_a_warning_from_the_callers_line(call):
    X = [" ".join(np.random.default_rng(seed).choice(DUTCH.split(), 150)) for seed in range(5)]
    with pytest.warns(UserWarning, match="generic language pack|set aside") as caught:
        call([f"> Kom je ook?\n\n{X[0]}", *X[1:]])
    said = " ".join(str(warning.message) for warning in caught)
    assert "generic language pack" in said
    assert "a quoted reply (1)" in said
    assert {warning.filename for warning in caught} == {__file__}


def test_an_input_error_is_a_value_error():
    with pytest.raises(ValueError, match=r"X\[0\] is empty"):
        Clusterer().fit(["", *TEXTS])
