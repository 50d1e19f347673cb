import csv
import json
import shutil

import numpy as np
import pytest
from sklearn.base import clone

from pan_evaluator import evaluate
from whowrote import Clusterer, InputError, load_document

FOOTER = "\n\nOur shop on the corner of Mill Lane opens at nine on weekdays, and we are always glad to see old friends."


@pytest.fixture
def texts(letters):
    """Two mails each by eight writers."""
    files = sorted((letters.parent / "mails" / "colleagues").glob("*/*.eml"))
    return {f"{path.parent.name}_{path.stem}.txt": load_document(path).text for path in files}


@pytest.fixture
def folder(texts, tmp_path):
    (folder := tmp_path / "corpus" / "problem001").mkdir(parents=True)
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_each_text_is_nearest_to_its_writers_other_one_in_any_order(texts):
    given = list(texts.values())
    fitted, backwards = Clusterer().fit(given), clone(Clusterer(n_jobs=2)).fit(given[::-1])
    assert ((fitted.link_probabilities_ - np.eye(16)).argmax(axis=1) == np.arange(16) ^ 1).all()
    assert (fitted.labels_[::2] == fitted.labels_[1::2]).all()
    assert fitted.n_clusters_ >= 5
    assert (backwards.labels_[::-1] == fitted.labels_).all()
    assert (backwards.link_probabilities_[::-1, ::-1] == fitted.link_probabilities_).all()


@pytest.mark.parametrize("footer", [FOOTER, "\nPowered by QuickMail!!"])
def test_a_shared_footer_links_nobody(texts, footer):
    plain = list(texts.values())
    footed = [text + footer * (at in (0, 6)) for at, text in enumerate(plain)]
    assert Clusterer().fit(footed).link_probabilities_ == pytest.approx(
        Clusterer().fit(plain).link_probabilities_, abs=0.02
    )


def test_a_word_processors_quotes_link_nobody(whowrote, folder):
    before = json.loads(whowrote("cluster", folder, "--json").stdout)["links"]
    for path in sorted(folder.iterdir())[::2]:
        path.write_text(path.read_text("utf-8").replace("'", "’"), "utf-8")
    after = json.loads(whowrote("cluster", folder, "--json").stdout)["links"]
    assert [own["probability"] for own in after] == pytest.approx([own["probability"] for own in before], abs=1e-3)


def test_copies_share_a_group_and_scraps_are_left_out(texts):
    given = list(texts.values())
    with pytest.warns(UserWarning, match=r"X\[17\]"):
        labels = Clusterer().fit_predict([*given, given[0], "Yes."])
    assert (labels[16], labels[17]) == (labels[0], -1)
    with pytest.raises(InputError, match="at least 4"):
        Clusterer().fit(given[:3])


def test_texts_with_nothing_in_common_still_get_probabilities():
    fitted = Clusterer().fit(["one two three", "red green blue", "cats chase mice", "we sail tonight"])
    assert np.isfinite(fitted.link_probabilities_).all()


def test_an_unusable_file_is_named_and_the_rest_grouped(whowrote, folder, texts):
    (folder / "broken.docx").write_bytes(b"PK\x03\x04 cut short")
    (folder / "empty.txt").touch()
    result = whowrote("cluster", folder, "--json")
    found = json.loads(result.stdout)
    assert sorted(name for own in found["clusters"] for name in own) == [str(folder / name) for name in texts]
    assert len(found["links"]) == 120
    assert all(name in result.stderr for name in ("broken.docx", "empty.txt"))


def test_names_stay_text_in_the_matrix_and_the_report(whowrote, folder, tmp_path, browser):
    (folder / "cal_april.txt").rename(folder / "=1+1<b>_april.txt")
    matrix, report = tmp_path / "links.csv", tmp_path / "report.html"
    assert "Group 1:" in whowrote("cluster", folder, "--csv", matrix, "--report", report).stdout
    header, *rows = csv.reader(matrix.read_text(encoding="utf-8-sig").splitlines())
    assert header[1] == rows[0][0] == "'=1+1<b>_april.txt"
    assert np.array([row[1:] for row in rows], float).diagonal().tolist() == [1] * 16
    browser.get(report.as_uri())
    counts = [len(browser.find_elements("css selector", own)) for own in ("polyline", "circle", "b")]
    assert counts == [15, 16, 0]
    assert browser.find_elements("css selector", ".habit")


def test_a_users_file_is_never_replaced(whowrote, folder, texts):
    result = whowrote("cluster", folder, "--csv", folder / "cal_april.txt")
    assert (result.returncode, (folder / "cal_april.txt").read_text(encoding="utf-8")) == (2, texts["cal_april.txt"])


def test_too_many_files_are_refused_unread(whowrote, tmp_path):
    for number in range(3001):
        (tmp_path / f"{number}.txt").touch()
    result = whowrote("cluster", tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "limit of 3,000" in result.stderr


def test_run_answers_what_it_can_and_spares_the_truth(whowrote, folder, texts, tmp_path):
    corpus, names = folder.parent, list(texts)
    (corpus / "info.json").write_text(
        json.dumps([{"folder": name, "language": "en"} for name in (folder.name, "gone")])
    )
    (truth := corpus / "truth" / folder.name).mkdir(parents=True)
    clusters = json.dumps([[{"document": name} for name in names[at : at + 2]] for at in range(0, 16, 2)])
    (truth / "clustering.json").write_text(clusters)
    assert whowrote("run", "-i", corpus, "-o", tmp_path / "out").returncode == 1
    run = evaluate(corpus, tmp_path / "out")
    assert not run.warnings
    assert run.measures["Av-Precision"] > 0.9
    assert "F-Bcubed" in whowrote("evaluate", "-i", corpus, "-a", tmp_path / "out").stdout
    assert whowrote("run", "-i", corpus, "-o", corpus / "truth").returncode == 2
    assert (truth / "clustering.json").read_text() == clusters


def test_pan17_paragraphs_are_ranked_better_than_by_tfidf(whowrote, data, tmp_path):
    corpus = data / "corpora" / "clustering" / "pan17-train"
    shutil.copytree(corpus, tmp_path / "in", ignore=shutil.ignore_patterns("truth"))
    assert whowrote("run", "-i", tmp_path / "in", "-o", tmp_path / "out").returncode == 0
    assert evaluate(corpus, tmp_path / "out").measures["Av-Precision"] > 0.46  # TF-IDF has 0.42
