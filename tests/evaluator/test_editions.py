"""Recognition, and the rules that no official case covers."""

import pytest

import pan_evaluator
from pan_evaluator.files.errors import InputError


@pytest.mark.parametrize(
    ("contents", "answer", "edition", "assumed"),
    [
        (None, "EN001 Y 0.9", "pan13", True),
        (None, "EN001 0.9", "pan15", True),
        ({"language": "English"}, "EN001 Y 0.9", "pan15", False),
        ({"language": "english", "genre": "novels"}, "EN001 0.9", "pan14", False),
    ],
)
def test_an_assumed_edition_is_named(contents, answer, edition, assumed, truth, write, whowrote):
    if contents:
        write("truth/contents.json", contents)
    arguments = "evaluate", "-i", truth, "-a", write("answers.txt", answer)
    printed = whowrote(*arguments).stdout
    assert f"edition:{edition}|" in printed
    assert ("assumed" in printed) == assumed
    assert "assumed" not in whowrote(*arguments, "--edition", "PAN14").stdout


def test_an_edition_that_does_not_fit_is_refused(truth):
    with pytest.raises(InputError, match="fits pan13, pan14, pan15, not the edition pan19"):
        pan_evaluator.evaluate(truth, truth, "pan19")


def test_pan13_takes_decisions_from_letters_and_ranks_from_scores(truth, write):
    result = pan_evaluator.evaluate(truth, write("answers.txt", "EN001 Y 0.4\nEN002 N 0.3\nEN003 - 0.9\nEN004 Y 0.1"))
    assert result.official.prototext.items() >= {"Recall": 0.5, "Precision": 0.667, "AUC": 1, "EN-AUC": 1}.items()


def test_flat_pan12_averages_accuracy_over_problems(write, tmp_path):
    write(
        "corpus/test/ground-truth.txt",
        "MASTER TASK LIST\r\n\r\ntask A\r\nfile 12Atest01 = B\r\nfile 12Atest02 = A \r\n"
        "task B\r\nfile 12Btest01.txt = None of the Above\r\nfile 12Btest02 = None\r\n"
        "file 12Btest03 = None\r\nfile 12Btest04 = A\r\n"
        "task E\r\nfile 12Etest01 = paragraphs 1, 3\r\nThe first author wrote the rest.\r\n",
    )
    answers = "task A\nfile 12Atest01.TXT = b\nfile 12Atest02 = A\ntask B\nfile 12Btest01 = None\n"
    run = write("run/answers.txt", answers + "file 12Btest02 = Z\nfile 12Btest04 = B\n")
    result = pan_evaluator.evaluate(tmp_path / "corpus", run)
    assert result.score == (1 + 1 / 4) / 2
    assert [found.kind for found in result.warnings] == ["missing answer", "unknown author"]


def test_one_problem_of_a_collection_is_scored_alone(collection):
    labels, run = collection({"p": ["a", "<UNK>"], "q": "ab"}, {"p": "aa"})
    result = pan_evaluator.evaluate(labels / "p", run / "answers-p.json")
    assert (result.edition.name, result.score, result.warnings) == ("pan19", 0.667, [])


def test_labels_for_training(truth, collection):
    assert pan_evaluator.read_labels(truth) == {"EN001": True, "EN002": False, "EN003": True, "EN004": False}
    labels, _ = collection({"p": ["a", "<UNK>"]}, {"p": "a"})
    assert pan_evaluator.read_authors(labels) == {"p/u0.txt": "a", "p/u1.txt": None}
    with pytest.raises(InputError, match="attribution corpus"):
        pan_evaluator.read_labels(labels)
