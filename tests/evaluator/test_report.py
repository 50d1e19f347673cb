"""The HTML report, in a real browser."""

import pytest

HOSTILE = "<img src=x onerror=document.title='run'><script>"


@pytest.fixture
def open_report(whowrote, browser, tmp_path):
    def open_page(*arguments):
        result = whowrote("evaluate", *arguments, "--report", tmp_path / "pages/report.html")
        assert result.returncode == 0, result.stderr
        browser.get_log("browser")
        browser.get((tmp_path / "pages/report.html").as_uri())
        assert browser.get_log("browser") == []
        assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
        assert not browser.find_elements("css selector", "img, script")
        return lambda selector: browser.find_elements("css selector", selector)

    return open_page


def test_a_verification_leaderboard(open_report, write):
    labels = write("truth.txt", f"{HOSTILE} Y\nb N\nc Y\nd N\n")
    weak = write("<b>weak/answers.txt", f"{HOSTILE} 0.01\nb 0.6\nc 0.9\nd 0.2\n")
    good = write("good/answers.txt", f"{HOSTILE} 0.8\nb 0.3\nc 0.9\n")
    find = open_report("-i", labels, "-a", weak, "-a", good)

    assert [heading.text for heading in find("h2")] == ["Leaderboard", "good", "<b>weak"]
    assert [caption.text for caption in find("figcaption")] == [
        "ROC curve",
        *["ROC curve", "Reliability", "Scores"] * 2,
    ]
    assert all(line.size["width"] > 50 for line in find("polyline"))
    assert [cell.text for cell in find("table.text td:first-child")] == [HOSTILE, "b"]
    find("summary")[0].click()
    assert "missing answer" in find("details")[0].text


def test_a_confusion_matrix(open_report, collection):
    labels, run = collection({"p": [HOSTILE, HOSTILE, "b", "<UNK>"]}, {"p": ["b", "b", "b", "<UNK>"]})
    find = open_report("-i", labels, "-a", run)
    matrix = [[cell.text for cell in row.find_elements("tag name", "td")] for row in find(".matrix tbody tr")]
    assert matrix == [["0. none of the candidates", "1", "", ""], [f"1. {HOSTILE}", "", "", "2"], ["2. b", "", "", "1"]]
    assert [cell.text for cell in find("table.text td")] == [HOSTILE, "b", "2", "u0.txt, u1.txt"]
