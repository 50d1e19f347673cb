import math
import warnings

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sklearn import metrics

import pan_evaluator
from pan_evaluator import measures

score = st.sampled_from([0.0, 0.25, 0.5, 1.0]) | st.floats(0, 1)
runs = st.lists(st.tuples(st.booleans(), score), min_size=2, max_size=40).map(
    lambda rows: tuple(map(np.array, zip(*rows, strict=True)))
)
two_class_runs = runs.filter(lambda run: len(set(run[0])) == 2)
attributions = st.lists(st.tuples(*[st.sampled_from(["a", "b", "c", "<UNK>"])] * 2), min_size=1, max_size=25)
rewrites_its_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@given(two_class_runs)
def test_verification_measures_agree_with_scikit_learn(run):
    truth, scores = run
    assert measures.auc(truth, scores) == pytest.approx(metrics.roc_auc_score(truth, scores))
    assert measures.brier(truth, scores) == pytest.approx(1 - metrics.brier_score_loss(truth, scores))
    expected_curve = metrics.roc_curve(truth, scores, drop_intermediate=False)[:2]
    np.testing.assert_allclose(measures.roc_curve(truth, scores), expected_curve)
    if (answered := scores != 0.5).any():
        said = truth[answered], scores[answered] > 0.5
        assert measures.f1(truth, scores) == pytest.approx(metrics.f1_score(*said, zero_division=0))
        assert measures.correct_of_answered(truth, scores) == pytest.approx(metrics.accuracy_score(*said))
    if answered.all():
        assert measures.c_at_1(truth, scores) == pytest.approx(metrics.accuracy_score(*said))
        assert measures.f_05_u(truth, scores) == pytest.approx(metrics.fbeta_score(*said, beta=0.5, zero_division=0))


@given(two_class_runs)
def test_cllr_is_the_balanced_log_loss_in_bits(run):
    truth, scores = run[0], run[1].clip(0.001, 0.999)
    balance = np.where(truth, 1 / truth.sum(), 1 / (~truth).sum())
    assert measures.cllr(truth, scores) == pytest.approx(
        metrics.log_loss(truth, scores, sample_weight=balance) / math.log(2)
    )


@given(runs, st.integers(0, 99))
def test_weights_stand_for_repeated_problems(run, seed):
    truth, scores = run
    drawn = np.random.default_rng(seed).integers(len(truth), size=len(truth))
    weights = np.bincount(drawn, minlength=len(truth))[None].astype(float)
    for name in set(measures.__all__) - {"roc_curve"}:
        measure = getattr(measures, name)
        expected = measure(truth[drawn], scores[drawn])
        assert measure.weighted(truth, scores, weights)[0] == pytest.approx(expected, nan_ok=True)


def test_non_answers_count_as_the_papers_say():
    truth, scores = [True, True, False, False], [0.9, 0.5, 0.5004, 0.1]
    assert measures.c_at_1(truth, scores) == (2 + 1 * 2 / 4) / 4
    assert measures.f_05_u(truth, scores) == 1.25 / (1.25 + 0.25 + 1)


def test_a_wrong_certainty_has_a_finite_cost():
    assert measures.cllr([True, False], [0, 1]) == pytest.approx(19.93, abs=0.01)


@rewrites_its_files
@given(attributions, st.sampled_from(["pan18", "pan19"]))
def test_macro_measures_agree_with_scikit_learn(collection, rows, edition):
    authors, predicted = zip(*rows, strict=True)
    ours = pan_evaluator.evaluate(*collection({"p": authors}, {"p": predicted}), edition).groups["p"].measures
    labels = sorted(set(authors) - ({"<UNK>"} if edition == "pan19" else set()))
    if not labels:
        assert ours["macro-f1"] is None
        return
    predicted = [label if label in authors else "<UNK>" for label in predicted]
    with warnings.catch_warnings(action="ignore"):
        expected = metrics.precision_recall_fscore_support(authors, predicted, labels=labels, average="macro")
    assert [ours[f"macro-{key}"] for key in ("precision", "recall", "f1")] == pytest.approx(expected[:3])
    if edition == "pan18":
        assert ours["micro-accuracy"] == pytest.approx(metrics.accuracy_score(authors, predicted))
