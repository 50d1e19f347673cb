"""Dicts and data frames score as the files do that say the same."""

import numpy as np
import pandas as pd
import pytest

from pan_evaluator import InputError, compare, evaluate, read_authors

SAME = {"EN001": True, "EN002": False, "EN003": True, "EN004": False}
SCORES = {"EN001": 0.9, "EN002": 0.5, "EN003": 0.25, "EN004": 0.375}
SHAPES = {
    "dict": lambda values, _: values,
    "series": lambda values, _: pd.Series(values),
    "indexed frame": lambda values, _: pd.DataFrame({"anything": values}),
    "wide frame": lambda values, name: pd.DataFrame({"note": "", "id": list(values), name: list(values.values())}),
}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
@pytest.mark.parametrize("edition", ["pan13", "pan15"])
def test_verification_scores_as_from_files(shape, edition, truth, write):
    run = write("run/answers.txt", "".join(f"{name} {score}\n" for name, score in SCORES.items())).parent
    expected = evaluate(truth, run, edition, intervals=True)
    labels, scores = shape(SAME, "same"), shape(SCORES, "value")
    for given in ((labels, scores), (truth, scores), (labels, run)):
        found = evaluate(*given, edition, intervals=True)
        assert (found.overall, found.signature, found.official) == (
            expected.overall,
            expected.signature,
            expected.official,
        )


def test_numpy_values_numbered_ids_and_decisions():
    found = evaluate(dict(enumerate(np.array([1, 0, 1]))), dict(enumerate(np.float32([0.9, 0.1, 0.8]))))
    assert (found.edition.name, found.measures["auc"]) == ("pan23", 1)
    decisions = {"EN001": "Y", "EN002": np.False_, "EN003": "-", "EN004": True}
    assert evaluate(SAME, decisions, "pan13").measures["Recall"] == 0.5


def test_attribution_scores_as_from_files(collection):
    authors = {"one": ["a", "b", "<UNK>", "a"], "two": ["a", "c"]}
    predictions = {"one": ["a", "a", "<UNK>", "b"], "two": ["a", "<UNK>"]}
    truth, run = collection(authors, predictions)
    nested = {problem: {f"u{n}.txt": own for n, own in enumerate(row)} for problem, row in predictions.items()}
    rows = [(problem, text, own) for problem in nested for text, own in nested[problem].items()]
    frame = pd.DataFrame(rows, columns=["problem", "id", "author"]).replace("<UNK>", np.nan)
    expected = evaluate(truth, run)
    for given in ((truth, nested), (read_authors(truth), frame), (read_authors(truth), run)):
        found = evaluate(*given)
        assert (found.edition.name, found.groups, found.warnings) == ("pan19", expected.groups, [])


def test_numbered_authors_survive_a_gap():
    assert evaluate({"x": 3, "y": 4, "z": None}, pd.Series({"x": 3, "y": 4, "z": None}), "pan12").score == 1


def test_clustering_scores_as_from_files(write):
    def clusters(*groups):
        return [[{"document": name} for name in group] for group in groups]

    truth = write("truth/p/clustering.json", clusters("ab", "c", "d")).parents[1]
    run = write("run/p/clustering.json", clusters("abc", "d")).parents[1]
    authors, labels = ({"p": dict(zip("abcd", row, strict=True))} for row in ("xxyz", [0, 0, 0, 1]))
    expected = evaluate(truth, run).score
    assert 0 < expected < 1
    assert {evaluate(*given, "pan17").score for given in ((authors, labels), (truth, labels), (authors, run))} == {
        expected
    }


def test_runs_are_compared_under_their_names():
    assert list(compare(SAME, {"ours": SCORES, "oracle": SAME}).runs) == ["oracle", "ours"]
    assert list(compare(SAME, [SCORES, SAME]).runs) == ["run 2", "run 1"]


def test_a_missing_answer_is_a_warning():
    [warning] = evaluate(SAME, dict(list(SCORES.items())[:3])).warnings
    assert str(warning).startswith("<truth>:4: missing answer: <run> does not answer 'EN004'")


@pytest.mark.parametrize(
    ("labels", "scores", "message"),
    [
        (SAME, SCORES | {"EN002": float("nan")}, "<run>:2: bad score"),
        (SAME, SCORES | {"EN002": np.ones(2)}, "<run>:2: bad score"),
        (SAME | {"EN003": None}, SCORES, "<truth>:3: bad label"),
        (SAME, pd.Series([0.1, 0.9], index=["EN001"] * 2), "conflicting duplicate"),
        (SAME, pd.DataFrame({"id": ["EN001"], "p": 0.1, "q": 0.9}), "expected one column named 'value'"),
        ({}, SCORES, "lists no problems"),
    ],
)
def test_faults_name_their_row(labels, scores, message):
    with pytest.raises(InputError, match=message):
        evaluate(labels, scores)


def test_a_list_has_no_ids():
    with pytest.raises(TypeError, match="<run> must be a path, a dict"):
        evaluate(SAME, [0.9, 0.1])
