"""The shipped model was fitted on these corpora, so the floors guard against breakage and measure nothing."""

import shutil

import pytest

from pan_evaluator import evaluate, read_labels


def scores(text):
    return {line.split()[0]: float(line.split()[-1]) for line in text.splitlines()}


@pytest.mark.parametrize(
    ("name", "floor"),
    [
        ("pan13-train", 0.7),
        ("pan14-train-english-essays", 0.68),
        ("pan14-train-spanish-articles", 0.8),
        ("pan15-train-greek", 0.75),
        ("pan14-train-dutch-essays", 0.6),
    ],
)
def test_a_real_corpus_is_solved(data, answers, name, floor):
    folder = data / "corpora/verification" / name
    answers(folder)
    assert evaluate(folder, answers.output).score > floor
    assert ("generic" in answers.stderr) == ("dutch" in name)


def test_names_order_and_jobs_change_no_byte(data, answers, tmp_path):
    folder = data / "corpora/verification/pan15-train-greek"
    for problem in folder.glob("GR*"):
        renamed = tmp_path / "renamed" / f"XX{101 - int(problem.name[2:]):03}"
        renamed.mkdir(parents=True)
        for path in problem.iterdir():
            shutil.copyfile(path, renamed / path.name.replace("known01", "known9"))
    expected = answers(folder, "--jobs", 1)
    assert answers(folder, "--jobs", 3) == expected
    found = answers(tmp_path / "renamed", "--edition", "pan15")
    assert list(scores(found).values())[::-1] == list(scores(expected).values())


@pytest.mark.parametrize("name", ["pan15-train-english", "pan15-train-greek"])
def test_text_reuse_gives_no_label_away(data, answers, tmp_path, name):
    folder = shutil.copytree(data / "corpora/verification" / name, tmp_path / name, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    before = scores(answers(folder, "--edition", "pan13"))
    target = min(before, key=lambda problem: abs(before[problem] - 0.5))
    known, unknown = folder / target / "known01.txt", folder / target / "unknown.txt"
    other = folder / max(read_labels(folder)) / "unknown.txt"
    for number, texts in enumerate([(unknown, known), (other, known, unknown), (unknown, other), (known, unknown)]):
        (folder / f"XX{number}").mkdir()
        for path, own_name in zip(texts, ("unknown.txt", "known01.txt", "known02.txt"), strict=False):
            shutil.copyfile(path, folder / f"XX{number}" / own_name)
    after = scores(answers(folder, "--edition", "pan13"))
    assert abs(after[target] - before[target]) < 0.02
