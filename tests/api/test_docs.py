import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def commands_in(page):
    return [line for line in (ROOT / "docs" / page).read_text("utf-8").splitlines() if line.startswith("    whowrote ")]


@pytest.mark.parametrize("page", ["api.md", "evaluator.md"])
def test_the_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_a_participants_own_method(whowrote, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    _, module, _ = re.split(r"```(?:python)?", (ROOT / "docs" / "baselines.md").read_text("utf-8"))
    (tmp_path / "mine.py").write_text(module)
    commands = [shlex.split(line)[1:] for line in commands_in("baselines.md") if "examples/" in line]
    done = [whowrote(*command, cwd=tmp_path, env={"PYTHONPATH": "."}) for command in commands]
    assert [own.returncode for own in done] == [0] * 5
    assert re.search(r"\d\. mine +6 ", done[2].stdout)
    assert (done[4].stdout.startswith("4 texts"), done[4].stderr) == (True, "")


def test_the_whole_case(whowrote, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    done = [whowrote(*shlex.split(command)[1:], cwd=tmp_path) for command in commands_in("walkthrough.md")]
    assert {(own.returncode, own.stderr) for own in done} == {(0, "")}
    assert "most likely by irving" in done[1].stdout
    assert "support for the same author" in done[2].stdout
    assert {path.name for path in tmp_path.glob("*.html")} == {
        "validation.html",
        "line-up.html",
        "report.html",
        "informe.html",
    }


@pytest.mark.parametrize("command", commands_in("case.md"))
def test_the_commands_for_one_case(command, whowrote, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    done = whowrote(*shlex.split(command, comments=True)[1:], cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
