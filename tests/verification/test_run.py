"""`whowrote run` on problem folders: formats, files as people save them, and bad input."""

import re
import resource
import shutil
import unicodedata

import pytest


def scores(text):
    return {line.split()[0]: float(line.split()[-1]) for line in text.splitlines()}


def test_each_language_ranks_its_same_author_problem_first(corpus, clean):
    truth = dict(line.split() for line in (corpus / "truth.txt").read_text().splitlines())
    for language in ("EN", "SP", "GR"):
        by_answer = {truth[name]: score for name, score in scores(clean).items() if name.startswith(language)}
        assert by_answer["Y"] > by_answer["N"]


def test_each_edition_gets_its_own_lines(corpus, answers, clean):
    assert re.fullmatch(r"(\w+ [01]\.\d{6}\n){6}", clean)
    assert re.fullmatch(r"(\w+ [YN] [01]\.\d{6}\n){6}", answers(corpus, "--edition", "pan13"))
    (corpus / "contents.json").unlink()
    assert answers(corpus) == answers(corpus, "--edition", "pan13")


SAVERS = {
    "bom-crlf": lambda text, _: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old-mac": lambda text, _: text.replace("\n", "\r").encode(),
    "utf-16": lambda text, _: text.encode("utf-16"),
    "utf-16-without-bom": lambda text, _: text.encode("utf-16-le"),
    "windows": lambda text, name: text.encode("cp1253" if name.startswith("GR") else "cp1252"),
    "decomposed": lambda text, _: unicodedata.normalize("NFD", text).encode(),
    "padded": lambda text, _: ("\n\n" + text.replace("\n", "  \n") + "\n\x1a").encode(),
}


@pytest.mark.parametrize("saver", SAVERS)
def test_how_a_file_was_saved_changes_no_score(corpus, answers, clean, saver):
    for path in corpus.glob("*1/*.txt"):
        path.write_bytes(SAVERS[saver](path.read_text(encoding="utf-8"), path.parent.name))
    assert answers(corpus) == clean


def test_names_strays_wrappers_and_locale_change_no_score(corpus, answers, clean, tmp_path):
    for path in corpus.glob("*/*.txt"):
        path.rename(path.with_name(path.name.replace("known01", "known99").upper()))
    for name in (".DS_Store", "Thumbs.db", "EN001/._known01.txt", "EN001/Thumbs.db"):
        (corpus / name).write_bytes(b"\x00\x05\x16\x07")
    (corpus / "truth.txt").unlink()
    shutil.move(corpus, tmp_path / "τα αρχεία μου" / "unpacked corpus")
    assert answers(tmp_path / "τα αρχεία μου", env={"LC_ALL": "C", "PYTHONUTF8": "0"}) == clean


def test_several_corpora_get_a_folder_each(corpus, whowrote, clean, tmp_path):
    for name in ("a", "b"):
        shutil.copytree(corpus, tmp_path / "both" / name)
    assert whowrote("run", "-i", tmp_path / "both", "-o", tmp_path / "out").returncode == 0
    assert [path.read_text() for path in (tmp_path / "out").glob("[ab]/answers.txt")] == [clean, clean]


def test_unusable_known_texts_are_named_and_skipped(corpus, answers, clean):
    (corpus / "EN001/known07.txt").write_text(" \n")
    (corpus / "EN001/known08.txt").write_bytes(bytes(range(256)) * 4)
    with (corpus / "EN001/known09.txt").open("wb") as huge:
        huge.truncate(65 * 2**20)
    assert answers(corpus) == clean
    for message in ("known07.txt: empty", "known08.txt: binary", "known09.txt: larger than the limit"):
        assert message in answers.stderr


def test_a_problem_without_a_side_gets_a_non_answer(corpus, answers, clean):
    (corpus / "EN001/unknown.txt").unlink()
    for path in corpus.glob("EN002/known*"):
        path.write_text("")
    assert scores(answers(corpus, status=1)) == scores(clean) | {"EN001": 0.5, "EN002": 0.5}
    assert "EN001: no unknown text" in answers.stderr
    assert "EN002: no usable known text" in answers.stderr


def test_an_unknown_layout_says_what_was_expected_and_found(whowrote, tmp_path):
    (tmp_path / "notes.txt").write_text("nothing here")
    result = whowrote("run", "-i", tmp_path, "-o", tmp_path / "out")
    assert result.returncode == 2
    assert all(part in result.stderr for part in ("unknown.txt", "pairs.jsonl", "Found: notes.txt"))


def test_an_unwritable_output_is_found_before_the_input_is_read(corpus, whowrote):
    (corpus / "EN001/known07.txt").write_text("")
    result = whowrote("run", "-i", corpus, "-o", corpus / "truth.txt" / "out")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "truth.txt" in result.stderr


def test_a_full_disk_leaves_the_earlier_answers(corpus, whowrote, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/answers.txt").write_text("earlier")
    result = whowrote(
        *("run", "-i", corpus, "-o", tmp_path / "out"),
        env={"PYTHONDONTWRITEBYTECODE": 1},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
    )
    assert result.returncode == 2
    assert "answers.txt" in result.stderr
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["earlier"]


def test_a_failed_rerun_keeps_the_earlier_answers_under_another_name(corpus, whowrote, clean, tmp_path):
    (output := tmp_path / "out").mkdir()
    (output / "answers.txt").write_text("second")
    (output / "answers.txt.earlier").write_text("first")
    failed = whowrote("run", "-i", tmp_path / "no\nerror: such", "-o", output)
    assert [line.split(":")[0] for line in failed.stderr.splitlines()] == ["warning", "error"]
    assert "kept as answers.txt.earlier2" in failed.stderr
    kept = {"answers.txt.earlier": "first", "answers.txt.earlier2": "second"}
    assert {path.name: path.read_text() for path in output.iterdir()} == kept

    (output / "answers.txt").write_text("replaced")
    (output / "answers.jsonl").write_text("another corpus's")
    (corpus / "contents.json").rename(corpus / "Contents.JSON")
    assert whowrote("run", "-i", corpus, "-o", output).returncode == 0
    kept |= {"answers.txt": clean, "answers.jsonl": "another corpus's"}
    assert {path.name: path.read_text() for path in output.iterdir()} == kept


ODD_TEXTS = ("Only four words here", "1234 5678 90", "?!... -- ;", "😀𝔘𝔫𝔦 😀", "a" * 2**20, "a.-@" * 2**17, "x", "Ναι")


def write_odd_problems(tmp_path, copies):
    for number, text in enumerate(ODD_TEXTS * copies):
        folder = tmp_path / "odd" / f"EN{number:03}"
        folder.mkdir(parents=True)
        (folder / "known01.txt").write_text(text, encoding="utf-8")
        (folder / "unknown.txt").write_text(f"{ODD_TEXTS[number % 3]} {number}", encoding="utf-8")
    return tmp_path / "odd"


def test_odd_texts_cost_knn_no_other_answer(corpus, tmp_path, answers):
    expected = scores(answers(corpus, "--method", "knn"))
    for folder in write_odd_problems(tmp_path, 1).iterdir():
        shutil.move(folder, corpus / f"XX{folder.name[2:]}")
    found = scores(answers(corpus, "--method", "knn"))
    assert len(found) == len(expected) + len(ODD_TEXTS)
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize("copies", [1, 6])
@pytest.mark.parametrize("options", [(), ("--isolated",)])
def test_odd_texts_get_cautious_answers(tmp_path, answers, copies, options):
    found = scores(answers(write_odd_problems(tmp_path, copies), *options))
    assert len(found) == len(ODD_TEXTS) * copies
    assert all(abs(score - 0.5) <= 0.1 for score in found.values())


def test_an_isolated_problem_ignores_the_others(corpus, answers):
    among_others = scores(answers(corpus, "--isolated"))["SP001"]
    (corpus / "contents.json").unlink()
    for folder in corpus.glob("*002"):
        shutil.rmtree(folder)
    assert scores(answers(corpus, "--isolated"))["SP001"] == among_others


def test_a_stray_byte_does_not_garble_greek(corpus, answers, clean):
    with (corpus / "GR001/unknown.txt").open("ab") as file:
        file.write(b" \x92")
    assert scores(answers(corpus))["GR001"] == pytest.approx(scores(clean)["GR001"], abs=0.02)


def test_a_near_copy_of_a_known_text_counts_once(corpus, answers, clean):
    (corpus / "EN001/known07.txt").write_bytes((corpus / "EN001/known01.txt").read_bytes() + b" PS")
    assert scores(answers(corpus))["EN001"] == pytest.approx(scores(clean)["EN001"], abs=0.01)


def test_sides_in_different_languages_get_a_non_answer(corpus, answers):
    shutil.copyfile(corpus / "GR001/unknown.txt", corpus / "EN001/unknown.txt")
    assert scores(answers(corpus))["EN001"] == 0.5
    assert "different languages" in answers.stderr


def test_neither_a_broken_nor_a_flat_corpus_hides_its_neighbours(corpus, whowrote, clean, tmp_path):
    several = shutil.copytree(corpus, tmp_path / "several" / "good").parent
    for name in ("broken/pairs.jsonl", "flat/12Atest01.txt"):
        (several / name).parent.mkdir()
        (several / name).write_text("")
    result = whowrote("run", "-i", several, "-o", tmp_path / "out")
    assert (result.returncode, (tmp_path / "out/good/answers.txt").read_text()) == (1, clean)
    assert "pairs.jsonl: holds no pair" in result.stderr


def test_no_output_replaces_the_truth(corpus, answers, whowrote):
    truth = corpus / "truth.txt"
    before = truth.read_bytes()
    answers(corpus)
    for arguments in (("train", "-o"), ("evaluate", "-a", answers.output, "--report")):
        assert whowrote(*arguments, truth, "-i", corpus).returncode == 2
    assert truth.read_bytes() == before


def test_a_report_among_the_known_texts_is_not_one_of_them(corpus, whowrote):
    case = ("verify", corpus / "EN001/unknown.txt", "-k", corpus / "EN001")
    assert whowrote(*case, "--report", corpus / "EN001/report.html").stdout == whowrote(*case).stdout != ""
