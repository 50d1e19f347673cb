import doctest
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMANDS = [
    line for line in (ROOT / "docs" / "case.md").read_text("utf-8").splitlines() if line.startswith("    whowrote ")
]


def test_the_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


@pytest.mark.parametrize("command", COMMANDS)
def test_the_commands_for_one_case(command, whowrote, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    done = whowrote(*shlex.split(command, comments=True)[1:], cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
