"""Agreement with the official evaluators' own output."""

import csv
import json

import pytest
from tira.io_utils import parse_prototext_key_values

import pan_evaluator

CASES = [
    f"{edition}-{case}"
    for edition, cases in {
        "pan12": "plain missing closed-missing outofset",
        "pan13": "plain missing pooled ties",
        "pan14": "plain missing pooled ties",
        "pan15": "plain missing pooled ties",
        "pan18": "plain missing pooled unk",
        "pan19": "plain missing pooled unk",
        "pan23": "plain missing ties unbalanced",
    }.items()
    for case in cases.split()
]


def prototext(folder):
    return {row["key"]: row["value"] for row in parse_prototext_key_values(folder / "evaluation.prototext")}


@pytest.mark.parametrize("name", CASES)
def test_output_files_match_the_official_ones(name, data, whowrote, tmp_path):
    case = data / "evaluator-cases" / name
    result = whowrote("evaluate", "-i", case / "truth", "-a", case / "run", "-o", tmp_path)
    assert result.returncode == 0, result.stderr

    if (case / "official/evaluation.prototext").exists():
        assert prototext(tmp_path) == prototext(case / "official")
    written = {key: value for key, value in prototext(tmp_path).items() if key not in ("language", "genre")}
    assert written == json.loads((case / "expected.json").read_text())["measures"]
    if (case / "official/out.json").exists():
        assert json.loads((tmp_path / "out.json").read_text()) == json.loads((case / "official/out.json").read_text())


@pytest.mark.parametrize(
    ("run", "corrected_f_05_u"),
    [
        ("boenninghoff20-large", 0.9182),
        ("halvani20-small", 0.8204),
        ("ordonez20-large", 0.6547),
        ("faber20-small", 0.2941),
    ],
)
def test_real_pan20_runs_get_their_published_scores(run, corrected_f_05_u, data):
    case = data / "evaluator-cases/pan20-official"
    [published] = (row for row in csv.DictReader((case / "published.csv").read_text().split()) if row["run"] == run)
    result = pan_evaluator.evaluate(case / "truth", case / "runs" / run, "pan20")
    for key in ("auc", "c@1", "F1"):
        assert round(result.measures[key], 6) == float(published[key])
    assert round(result.measures["f_05_u"], 4) == corrected_f_05_u
    assert list(result.official.prototext) == ["auc", "c@1", "f_05_u", "F1", "overall"]
    assert result.score == pytest.approx(sum(result.measures[key] for key in ("auc", "c@1", "f_05_u", "F1")) / 4)


def test_the_truth_of_every_real_corpus_is_read(data):
    for corpus in (data / "corpora/verification").iterdir():
        problems = {entry.name for entry in corpus.iterdir() if entry.is_dir()}
        assert pan_evaluator.read_labels(corpus).keys() == problems
    for corpus in (data / "corpora/attribution").iterdir():
        assert pan_evaluator.read_authors(corpus)
