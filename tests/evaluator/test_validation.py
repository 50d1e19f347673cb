"""Files as people save them, and files that are wrong."""

import json
import resource
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pan_evaluator
from pan_evaluator.files.errors import InputError

CLEAN = "EN001 0.9\nEN002 0.6\nEN003 0.5\nEN004 0.1\n"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", " \n\n"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" Y", " y").replace(" N", " n").replace("0.9", "9e-1"),
        lambda text: "\n".join(reversed(text.split("\n"))),
    ],
)
def test_the_way_a_file_is_saved_changes_nothing(save, truth, write):
    clean = pan_evaluator.evaluate(truth, write("run/answers.txt", CLEAN), intervals=True)
    write("wrapper/σώμα κειμένων/TRUTH.TXT", save((truth / "truth.txt").read_text()))
    write("saved/._answers.txt", b"\0\5\26\7")
    run = write("saved/Answers.txt", save(CLEAN)).parent
    saved = pan_evaluator.evaluate(truth.parent / "wrapper", run, intervals=True)
    assert (saved.overall, saved.signature, saved.warnings) == (clean.overall, clean.signature, [])


def test_ids_may_hold_spaces_and_either_form_of_accent(write, whowrote):
    labels = write("truth.txt", "υπόθεση 1 Y\nυπόθεση N N\n")
    run = write("answers.txt", unicodedata.normalize("NFD", "υπόθεση 1 0.9\nυπόθεση N 0.2\nάλλη 0.2\n"))
    result = whowrote("evaluate", "-i", labels, "-a", run, "--json", env={"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert json.loads(result.stdout)["score"] == 1
    assert result.stderr.count("warning") == 1


def test_warnings_name_file_and_line_and_leave_a_score(truth, write, whowrote):
    run = write("answers.txt", "EN001 0.9\n\nEN001 0.90\nXX\x9b31m 0.3\nEN002 0.1\nEN004 0.1\n")
    result = whowrote("evaluate", "-i", truth, "-a", run, "--json")
    assert result.returncode == 0
    assert json.loads(result.stdout)["measures"]["C1"] == (3 + 3 / 4) / 4
    for expected in ("answers.txt:3: duplicate id", "answers.txt:4: unknown id", "truth.txt:3: missing answer"):
        assert expected in result.stderr
    assert "\x9b" not in result.stderr


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        *((f"EN002 {score}", "bad score") for score in ("NaN", "inf", "1.01", "-0.1", "0_1", "high")),
        ("EN002 0,9", "bad score: '0,9' is not a number from 0 to 1 (write a decimal point"),
        ("EN001 0.1", "conflicting duplicate: 'EN001' contradicts line 1"),
        ("EN002", "bad line"),
        ("EN002,0.9", "bad line"),
        ("EN002 0.9 0.8", "bad line"),
    ],
)
def test_faults_prevent_scoring(line, complaint, truth, write):
    with pytest.raises(InputError) as error:
        pan_evaluator.evaluate(truth, write("answers.txt", f"EN001 0.9\n{line}\n"))
    assert f"answers.txt:2: {complaint}" in str(error.value)


def test_an_invalid_run_is_explained_on_standard_output_for_tira(truth, write, whowrote, tmp_path):
    run = write("answers.txt", "EN001 2\nEN002 x\n")
    result = whowrote("evaluate", "-i", truth, "-a", run, "-o", tmp_path / "out")
    assert result.returncode == 2
    for stream in (result.stdout, result.stderr):
        assert "answers.txt:1: bad score" in stream
        assert "answers.txt:2: bad score" in stream
    assert not list((tmp_path / "out").iterdir())


@pytest.mark.parametrize("value", ["NaN", "null", "true", '"n/a"', "[0.1, 0.9]", "1e999", "9" * 400, "[" * 9999])
def test_bad_values_in_json_lines(value, write):
    labels = write("truth.jsonl", '{"id": 1, "same": true}\n{"id": 2, "same": false}\n')
    run = write("answers.jsonl", f'{{"id": 1, "value": "0.9"}}\n{{"id": 2, "value": {value}}}\n')
    with pytest.raises(InputError, match=r"right:\n.*answers.jsonl:2: bad (score|line).{0,150}$"):
        pan_evaluator.evaluate(labels, run)


def test_attribution_warnings_name_the_line_of_the_entry(collection):
    result = pan_evaluator.evaluate(*collection({"p": "aab", "q": "a"}, {"p": [" a ", "z", "b", "b"]}))
    assert {(found.path.name, found.line, found.kind) for found in result.warnings} == {
        ("answers-p.json", 7, "unknown author"),
        ("answers-p.json", 15, "unknown id"),
        ("ground-truth.json", 4, "missing answer"),
    }
    assert result.score == pytest.approx((2 / 3 + 1) / 2 / 2)


def test_a_true_author_whom_the_manifest_omits_is_pointed_out(collection, write):
    write("truth/p/problem-info.json", {"candidate-authors": [{"author-name": "a"}, {"author-name": "c"}]})
    result = pan_evaluator.evaluate(*collection({"p": "ab"}, {"p": "cb"}))
    assert [found.kind for found in result.warnings] == ["unlisted author"]


@pytest.mark.parametrize("edition", ["pan13", "pan15"])
@pytest.mark.parametrize(
    ("labels", "answers", "pan13", "pan15"),
    [
        ("A Y\nB Y\n", "A 0.9\nB 0.8\n", 1, None),
        ("A Y\nB N\n", "", 0, 0),
        ("A Y\nB N\n", "A 0.5\nB 0.5\n", 0, 0),
        ("A Y\nB N\n", "A 0\nB 1\n", 0, 0),
    ],
    ids=["one class", "empty run", "all 0.5", "nothing correct"],
)
def test_degenerate_runs_are_defined_or_undefined(labels, answers, pan13, pan15, edition, write, whowrote, tmp_path):
    arguments = "-i", write("truth.txt", labels), "-a", write("answers.txt", answers), "--edition", edition
    result = whowrote("evaluate", *arguments, "-o", tmp_path, "--report", tmp_path / "report.html")
    assert result.returncode == 0
    assert "Warning" not in result.stderr
    for text in (
        result.stdout,
        *((tmp_path / name).read_text() for name in ("out.json", "evaluation.prototext", "report.html")),
    ):
        assert "nan" not in text.lower().replace("unanswered", "")
    expected = pan13 if edition == "pan13" else pan15
    assert json.loads(whowrote("evaluate", *arguments, "--json").stdout)["score"] == expected


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"truth/notes.txt": ""}, "no truth here. Expected .*truth.txt.*; found notes.txt"),
        ({"truth/a/truth.txt": "", "truth/b/truth.txt": ""}, "name one of a/truth.txt, b/truth.txt"),
        ({"truth/truth.txt": "\n"}, "truth.txt: the truth lists no problems"),
        ({"truth/truth.txt": "A Y\nA N"}, "truth.txt:2: conflicting duplicate"),
        ({"truth/truth.txt": bytes(range(256))}, "truth.txt: binary data"),
        ({"truth/truth.txt": "A Y"}, "run: no such path"),
        ({"truth/truth.txt": "A Y", "run/answers.jsonl": ""}, "Expected answers.txt; found answers.jsonl"),
        ({"truth/collection-info.json": [{"problem-name": ".."}]}, "collection-info.json:3: missing problem"),
        ({"truth/ground-truth.json": "[" * 99999}, "nested too deeply"),
    ],
)
def test_wrong_files_are_named(files, complaint, write, tmp_path):
    for name, content in files.items():
        write(name, content)
    with pytest.raises(InputError, match=complaint):
        pan_evaluator.evaluate(tmp_path / "truth", tmp_path / "run")


def test_an_oversized_file_is_refused_unread(truth, write):
    run = write("answers.txt", "")
    with run.open("wb") as file:
        file.truncate(2**36)
    with pytest.raises(InputError, match="larger than the limit"):
        pan_evaluator.evaluate(truth, run)


@pytest.mark.parametrize(
    ("lines", "complaint"), [(900_000, "too many faults"), (9_000_000, "limit of 1,000,000 lines")]
)
def test_a_flood_of_bad_lines_is_refused_within_a_cap(lines, complaint, truth, write, whowrote):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    result = whowrote("evaluate", "-i", truth, "-a", write("answers.txt", "x\n" * lines), preexec_fn=cap, timeout=60)
    assert result.returncode == 2
    assert complaint in result.stderr


def test_an_unwritable_output_is_found_first(truth, write, whowrote):
    result = whowrote("evaluate", "-i", truth, "-a", "nowhere", "-o", write("a file", "") / "out")
    assert result.returncode == 2
    assert "a file" in result.stderr


SAMPLES = [
    ("truth.txt", "EN01 Y\nEN02 N\n", "answers.txt", "EN01 Y 0.9\nEN02 - 0.5\n"),
    ("truth.jsonl", '{"id": "a", "same": true}\n', "answers.jsonl", '{"id": "a", "value": 0.9}\n'),
    ("ground-truth.txt", "task A\nfile 12Atest01 = B\n", "answers.txt", "file 12Atest01 = None\n"),
    (
        "ground-truth.json",
        '{"ground-truth": [{"unknown-text": "u", "true-author": "a"}]}',
        "answers.json",
        '{"answers": [{"unknown_text": "u", "author": "a", "score": 1}]}',
    ),
    (
        "ground-truth.json",
        '{"ground_truth": [{"unknown-text": "u", "true-author": "a"}]}',
        "run.json",
        '[{"unknown-text": "u", "predicted-author": "a"}]',
    ),
]
damage = st.sampled_from(["", "null", "[]", "{}", "1", '"', "\n", " ", "-", "\\ud800"]) | st.text(max_size=4)


@settings(max_examples=600, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(SAMPLES), st.sampled_from([1, 3]), st.integers(0, 60), st.integers(0, 6), damage)
def test_damaged_files_give_a_score_or_a_message(write, sample, which, start, length, insert):
    sample = list(sample)
    start %= len(sample[which])
    sample[which] = sample[which][:start] + insert + sample[which][start + length :]
    try:
        result = pan_evaluator.evaluate(write(*sample[:2]), write(*sample[2:]))
    except InputError as error:
        assert sample[0] in str(error) or sample[2] in str(error)
    else:
        json.dumps(result.as_json(), allow_nan=False)
