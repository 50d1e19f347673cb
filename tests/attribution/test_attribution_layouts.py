import json
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pan_evaluator.files.errors import InputError
from whowrote.methods.base import Options
from whowrote.pan.running import Run

TRUTH = ["candidate00002", "candidate00001", "<UNK>", "candidate00003"]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def authors(output, problem="problem00001"):
    return [row["predicted-author"] for row in json.loads((output / f"answers-{problem}.json").read_text())]


@pytest.fixture
def output(tmp_path):
    return tmp_path / "output"


@pytest.fixture
def tira_problem(collection):
    folder = collection / "problem00001"
    manifest = {
        "folder": "unknown",
        "language": "GR",  # wrong, as in PAN11
        "candidate-authors": [{"author-name": f"candidate0000{n}"} for n in (1, 2, 3)],
        "unknown-texts": [{"unknown-text": f"unknown0000{n}.txt"} for n in (1, 2, 3, 4)],
    }
    write(folder / "meta-file.json", json.dumps(manifest))
    return folder


def test_a_collection_is_answered_and_scored(whowrote, collection, output):
    assert whowrote("run", "-i", collection, "-o", output, "--open").returncode == 0
    assert authors(output) == authors(output, "problem00002") == TRUTH
    assert "1.000" in whowrote("evaluate", "-i", collection, "-a", output).stdout


def test_the_run_says_what_it_assumed_unless_the_layout_decides(whowrote, collection, output):
    write(collection / "problem00002" / "fandom-info.json", "[]")
    said = whowrote("run", "-i", collection, "-o", output).stderr
    assert "problem00001: assumed" in said
    assert "problem00002" not in said
    assert authors(output, "problem00002") == TRUTH


def test_closed_overrules_the_layout(whowrote, collection, output):
    write(collection / "problem00001" / "fandom-info.json", "[]")
    whowrote("run", "-i", collection, "-o", output, "--closed")
    assert "<UNK>" not in authors(output)


def test_tira_layout(whowrote, tira_problem, output):
    assert whowrote("run", "-i", tira_problem, "-o", output, "--open").returncode == 0
    rows = json.loads((output / "answers.json").read_text())["answers"]
    assert [row["author"] for row in rows] == [name.replace("<UNK>", "candidate00000") for name in TRUTH]
    assert all(0.25 <= row["score"] <= 1 for row in rows)


def test_flat_layout_borrows_training_texts_and_passes_over_other_tasks(whowrote, example, tmp_path, output):
    folder = tmp_path / "pan12"
    for closed, opened in ("CD", "IJ"):
        for author, texts in example.candidates.items():
            for number, text in enumerate(texts, 1):
                write(folder / "training" / f"12{closed}train{author}{number}.TXT", text)
        write(folder / "test" / f"12{closed}test01.txt", example.unknown[0])
        for number, text in enumerate(example.unknown, 1):
            write(folder / "test" / f"12{opened}test0{number}.txt", text)
    for name in ("training/12Esample01.txt", "test/12Etest01.txt", "test/12Ftest01.txt", "test/12Gtest01.txt"):
        write(folder / name, "Not attribution.")
    write(folder / "test" / "12Btest01.txt", "Its training texts are missing.")
    done = whowrote("run", "-i", folder, "-o", output)
    assert done.returncode == 1
    assert "12AtrainA1.txt; problem B not answered" in done.stderr
    expected = (
        "task {0}\nfile 12{0}test01 = B\n\ntask {1}\n"
        "file 12{1}test01 = B\nfile 12{1}test02 = A\nfile 12{1}test03 = None\nfile 12{1}test04 = C\n"
    )
    assert (output / "answers.txt").read_text() == expected.format("C", "D") + "\n" + expected.format("I", "J")


@pytest.mark.parametrize(
    ("damaged", "content", "status", "cause", "answers"),
    [
        ("problem00001/candidate00001/known00001.txt", " \n", 0, "known00001.txt: empty; skipped", 4),
        ("problem00001/candidate00001/known00002.txt", "> Any news?\n> Do tell.\n", 0, "known00002.txt: no prose", 4),
        ("problem00001/unknown/unknown00002.txt", "", 1, "unknown00002.txt: empty; not answered", 3),
        ("problem00001/problem-info.json", "{", 1, "problem-info.json:1: broken JSON", None),
        ("problem00001/problem-info.json", "{}", 1, 'problem-info.json: no "candidate-authors"', None),
        ("collection-info.json", "[{", 0, "collection-info.json:1: broken JSON", 4),
    ],
)
def test_a_bad_file_costs_only_its_own_answers(whowrote, collection, output, damaged, content, status, cause, answers):
    write(collection / damaged, content)
    done = whowrote("run", "-i", collection, "-o", output, "--open")
    assert (done.returncode, cause in done.stderr) == (status, True)
    assert authors(output, "problem00002") == TRUTH
    assert len(authors(output)) == answers if answers else not (output / "answers-problem00001.json").exists()


@pytest.mark.parametrize("method", ["auto", "bagging"])
@pytest.mark.parametrize(("flag", "outcome"), [("--open", "given to no candidate"), ("--closed", "this is a guess")])
def test_a_misfit_is_named_and_goes_to_nobody_unless_the_set_is_closed(
    whowrote, collection, output, method, flag, outcome
):
    write(collection / "problem00001/unknown/unknown00002.txt", "Thanks")
    done = whowrote("run", "-i", collection, "-o", output, flag, "--method", method)
    [warning] = [line for line in done.stderr.splitlines() if "unknown00002.txt: too short" in line]
    assert (done.returncode, warning.endswith(outcome)) == (0, True)
    assert (authors(output)[1] == "<UNK>") == (flag == "--open")


def test_a_candidate_without_text_is_named_and_left_out(whowrote, collection, output):
    for path in (collection / "problem00001" / "candidate00001").iterdir():
        write(path, "")
    done = whowrote("run", "-i", collection, "-o", output, "--closed")
    assert done.returncode == 1
    assert "candidate candidate00001 has no readable text" in done.stderr
    assert set(authors(output)) == {"candidate00002", "candidate00003"}


def test_nothing_to_answer_is_an_error(whowrote, tira_problem, output):
    write(tira_problem / "meta-file.json", "{")
    done = whowrote("run", "-i", tira_problem, "-o", output)
    assert done.returncode == 2
    assert "meta-file.json:1: broken JSON" in done.stderr


def test_names_in_a_manifest_stay_inside_the_input(whowrote, collection, tmp_path, output):
    outside = shutil.copytree(collection / "problem00001", tmp_path / "outside")
    names = ["../outside", str(outside), "problem00001"]
    write(collection / "collection-info.json", json.dumps([{"problem-name": name} for name in names]))
    listed = [{"author-name": name} for name in ("candidate00001", "candidate00002", "../../outside/candidate00003")]
    manifest = {"unknown-folder": "unknown", "candidate-authors": listed}
    write(collection / "problem00001" / "problem-info.json", json.dumps(manifest))
    assert whowrote("run", "-i", collection, "-o", output, "--closed").returncode == 1
    assert list(tmp_path.rglob("answers*")) == [output / "answers-problem00001.json"]
    assert set(authors(output)) == {"candidate00001", "candidate00002"}


def test_jobs_do_not_change_the_answers(whowrote, data, tmp_path):
    for jobs in (1, 2):
        whowrote("run", "-i", data / "corpora/attribution/pan12-b", "-o", tmp_path / str(jobs), "--jobs", jobs)
    assert (tmp_path / "1/answers.json").read_bytes() == (tmp_path / "2/answers.json").read_bytes()


NAMES = st.sampled_from(["unknown", "candidate00001", "unknown00001.txt", "meta-file.json", "..", "", "/", "\0"])
VALUES = st.recursive(
    st.none() | st.integers() | NAMES,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["author-name", "unknown-text"]), inner)
    ),
    max_leaves=5,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(key=st.sampled_from(["folder", "language", "candidate-authors", "unknown-texts"]), value=VALUES)
def test_any_manifest_is_answered_or_refused_with_a_reason(tira_problem, output, key, value):
    path = tira_problem / "meta-file.json"
    sound, said = path.read_text(), []
    write(path, json.dumps(json.loads(sound) | {key: value}))
    try:
        Run("auto", Options(say=said.append), open_set=False).solve(tira_problem, output)
    except InputError:
        assert any(str(tira_problem) in line for line in said)
    finally:
        write(path, sound)
