"""Inputs that are large enough for the command to share them among processes."""

import json
import random
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "verification"


@pytest.fixture(scope="module")
def pairs():
    draw, words = random.Random(0), [path.read_text("utf-8").split() for path in sorted(EXAMPLE.glob("EN*/*.txt"))]
    found = [[" ".join(draw.choices(draw.choice(words), k=150)) for _ in range(2)] for _ in range(90)]
    found[3][1], found[88][0] = "> All of it quoted.\n> Every line.", f"> A quoted line.\n\n{found[88][0]}"
    return found


@pytest.mark.parametrize("mode", ["--together", "--isolated"])
@pytest.mark.parametrize("layout", ["folders", "lines"])
def test_jobs_change_neither_answers_nor_messages(pairs, layout, mode, answers, tmp_path):
    (folder := tmp_path / "in").mkdir()
    if layout == "lines":
        lines = (json.dumps({"id": number, "pair": pair}) for number, pair in enumerate(pairs))
        (folder / "pairs.jsonl").write_text("\n".join(lines))
    for number, pair in enumerate(pairs if layout == "folders" else ()):
        (problem := folder / f"EN{number:03}").mkdir()
        for name, text in zip(("known01", "unknown", "known02"), [*pair, *[""] * (number == 80)], strict=False):
            (problem / f"{name}.txt").write_text(text, "utf-8")
    one, three = ((answers(folder, mode, "--jobs", jobs), answers.stderr.splitlines()[:-1]) for jobs in (1, 3))
    assert one == three
    assert len(set(one[0].split())) > 120
    assert "a quoted reply (2)" in one[1][-1]
    assert len(one[1]) == 2 + (layout == "folders")
