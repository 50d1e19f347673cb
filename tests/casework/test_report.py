import math
import random
import shutil
from pathlib import Path

import numpy as np
import pytest

from whowrote import verify
from whowrote.casework.report.habits import evidence_by_view

MARKUP = '<script>document.title = "run"</script> <img src=x onerror="alert(1)"> </div> &amp;'


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.fixture
def opened(answer, browser, tmp_path):
    """Runs a command, opens its report, and returns its JSON."""

    def run(*arguments):
        found = answer(*arguments, "--report", tmp_path / "out" / "report.html")
        browser.get((tmp_path / "out" / "report.html").as_uri())
        assert browser.get_log("browser") == []
        assert browser.find_elements("css selector", "script, img, a, iframe") == []
        assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        return found

    return run


@pytest.fixture
def shown(browser):
    return lambda selector: [element.text for element in browser.find_elements("css selector", selector)]


def test_a_greek_case_with_markup_in_it(opened, shown, example, tmp_path):
    unknown, known = example("GR001")
    text = f"{read(unknown)}\nἘν ἀρχῇ ἦν ὁ λόγος — «ναι». {MARKUP}"
    (disputed := tmp_path / "<b>γράμμα.txt").write_text(text, encoding="utf-8")
    found = opened("verify", disputed, "-k", known)
    assert shown("h1") == ["Authorship verification: <b>γράμμα.txt"]
    assert shown(".verdict strong") == [found["wording"].capitalize()]
    assert found["wording"].startswith(shown("[aria-current]")[0].split("\n")[0])
    assert shown(".disputed p") == text.split("\n\n")
    assert shown(".disputed mark.for")
    assert shown(".habits .habit")
    assert "this case" in shown(".key li")
    assert shown("code") == [file["sha256"] for file in found["files"]]
    *factors, ratio = shown(".factors td:last-child")
    product = math.prod(float(cell[2:]) ** (1 if cell[0] == "×" else -1) for cell in factors)
    assert product == pytest.approx(found["likelihood_ratio"], rel=0.05)
    assert shown(".verdict p")[0].startswith(f"Likelihood ratio: {ratio}. ")


@pytest.mark.parametrize("suffix", [".txt", ".pdf"])
def test_wrapped_lines_are_shown_as_paragraphs(suffix, opened, shown, example, save, tmp_path):
    unknown, known = example("SP001")
    opened("verify", save(read(unknown), tmp_path / f"carta{suffix}"), "-k", known)
    assert " ".join(shown(".disputed p")).split() == read(unknown).split()
    assert all(paragraph.endswith(".") for paragraph in shown(".disputed p"))
    assert len(shown(".disputed p")) > 1


def test_a_long_text_is_shown_whole_or_said_not_to_be(opened, shown, example, tmp_path):
    unknown, known = example("EN001")
    (tmp_path / "long.txt").write_text(" ".join(random.Random(0).choices(read(unknown).split(), k=12_000)))
    assert opened("verify", tmp_path / "long.txt", "-k", known)["unknown_words"] > 11_000
    assert not any("passages from all through" in line for line in shown(".note, .verdict p"))
    opened(
        "verify",
        tmp_path / "long.txt",
        "-k",
        known,
        "--model",
        Path(__file__).parents[1] / "verification/stored/format-1-auto.npz",
    )
    assert sum("passages from all through" in line for line in shown(".note, .verdict p")) == 2


def test_a_language_that_the_background_does_not_know(opened, shown, example, tmp_path):
    unknown, known, other = (
        read(path).translate(str.maketrans("aeiouth", "eiouakz")) for path in (*example("EN001"), example("EN002")[0])
    )
    for name, text in (("unknown.txt", unknown), ("known.txt", known)):
        (tmp_path / name).write_text(text)
    assert opened("verify", tmp_path / "unknown.txt", "-k", tmp_path / "known.txt")["verdict"] == "inconclusive"
    assert any("hardly knows this language" in line for line in shown(".verdict p"))
    reference = [" ".join(random.Random(seed).choices(other.split(), k=250)) for seed in range(10)]
    assert verify(unknown, known, reference=reference).verdict == "same author"


def test_cannot_tell_shows_no_evidence(opened, shown, example):
    opened("verify", example("EN001")[0], "-k", example("GR001")[1])
    assert shown(".verdict strong")[0].startswith("Cannot tell (different languages")
    assert not shown("mark, svg")


def test_attribution(opened, shown, letters, tmp_path):
    candidates = shutil.copytree(letters / "candidates", tmp_path / "candidates")
    (candidates / "harriet").rename(candidates / "<i>Χάριετ")
    (disputed := tmp_path / "letter.txt").write_text(f"{read(letters / 'disputed.txt')}\n{MARKUP}")
    found = opened("attribute", disputed, "--candidates", candidates)
    assert shown(".verdict strong") == ["Most likely by <i>Χάριετ"]
    assert shown(".disputed p") == read(disputed).split("\n\n")
    assert shown(".disputed mark.for")
    assert shown("td code") == [file["sha256"] for file in found["files"]]


@pytest.mark.parametrize("problem", ["EN002", "SP001", "GR001"])
def test_every_view_names_its_habits_and_shades_all_their_weight(problem, example):
    for view in evidence_by_view(verify(*map(read, example(problem))).workings.explanation):
        assert view.by_token().sum() == pytest.approx(view.ngrams.weights[view.sides[1] > 0].sum(), abs=1e-6)
        assert np.isfinite(view.ngrams.weights).all()
        assert all(habit.name.strip() for sign in (1, -1) for habit in view.strongest(sign, 20))


def test_a_habits_counts_are_the_texts(example):
    unknown, known = map(read, example("EN001"))
    habits = [
        habit
        for view in evidence_by_view(verify(unknown, known).workings.explanation)
        for habit in view.strongest(1, 500)
    ]
    counts = {(habit.disputed[0], habit.known[0]) for habit in habits if habit.name == ";"}
    assert counts == {(unknown.count(";"), known.count(";"))}


def test_a_habit_recurs_and_is_no_subject_word(example):
    unknown, known = map(read, example("SP001"))
    explanation = verify(
        f"{unknown} Vi fuego. Era fuego rojo. Más fuego.", f"{known} El fuego, aquel fuego."
    ).workings.explanation
    habits = [
        habit for view in evidence_by_view(explanation) for sign in (1, -1) for habit in view.strongest(sign, 500)
    ]
    assert min(habit.disputed[0] + habit.known[0] for habit in habits) >= 3
    assert not [habit.name for habit in habits if "fuego" in habit.name]


@pytest.mark.parametrize(
    ("lang", "uses"),
    [("en", ["read", "partly set aside", "skipped"]), ("el", ["διαβάστηκε", "εξαιρέθηκε εν μέρει", "παραλείφθηκε"])],
)
def test_the_case_and_every_file_are_on_record(lang, uses, opened, shown, browser, letters, tmp_path):
    known = shutil.copytree(letters / "candidates/jo", tmp_path / "known")
    (known / "photo.jpg").write_bytes(b"\xff\xd8")
    (known / "reply.txt").write_text("> Are you coming?\n\nNot before the end of the week, if the weather holds.")
    details = ("--case-reference", "<b>7/12", "--examiner", "A. Reed", "--date", "3 May 2026")
    found = opened("verify", letters / "disputed.txt", "-k", known, *details, "--lang", lang)
    assert shown(".details dd") == list(details[1::2])
    assert len(shown(".propositions li")) == 2
    assert browser.execute_script("return document.documentElement.lang") == lang
    files = (Path(cell.split("\n")[0]).name for cell in shown(".files td:nth-child(2)"))
    use = dict(zip(files, shown(".files td:last-child"), strict=True))
    assert [use[name].partition(":")[0] for name in ("disputed.txt", "reply.txt", "photo.jpg")] == uses
    assert [own["file"] for own in found["skipped"]] == [str(known / "photo.jpg")]


def test_a_validation(opened, shown, mails):
    found = opened("validate", mails / "colleagues", "--lang", "es")
    assert shown("figcaption") == ["Gráfico de Tippett", "Calibración"]
    assert len(shown(".plot .note")) == 2
    assert sum(map(int, shown(".matrix mark.for"))) == round(found["attribution_accuracy"] * found["texts"])
    assert f"{found['cllr']:.3f}".replace(".", ",") in shown("td")


def test_a_report_never_replaces_a_text(refused, example, save, tmp_path):
    unknown, known = example("EN001")
    letter = save(read(unknown), tmp_path / "letter.html")
    before = letter.read_bytes()
    assert f"{letter}: " in refused("verify", letter, "-k", known, "--report", letter)
    assert letter.read_bytes() == before


@pytest.mark.parametrize("command", ["verify", "attribute"])
def test_what_was_set_aside_is_listed_and_not_shaded(command, opened, shown, letters, tmp_path):
    text = read(letters / "disputed.txt").strip()
    (disputed := tmp_path / "reply.txt").write_text(f"> You said {MARKUP}\n\n{text}", encoding="utf-8")
    known = ("-k", letters / "candidates/jo") if command == "verify" else ("--candidates", letters / "candidates")
    found = opened(command, disputed, *known)
    listed = found.get("texts", [found])[0]["set_aside"][0]
    assert (listed["file"], listed["reason"]) == (str(disputed), "a quoted reply")
    assert shown(".omissions td")[:4] == [str(disputed), "a quoted reply", str(listed["words"]), f"> You said {MARKUP}"]
    assert shown(".disputed p") == text.split("\n\n")
