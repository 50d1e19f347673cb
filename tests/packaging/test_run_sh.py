"""`run.sh` in a fresh clone."""

import os
import subprocess

import pytest
import typer.main

from whowrote.cli import app


@pytest.fixture(scope="module")
def script(repository, succeed, tmp_path_factory):
    """The script of a clone that has been used once."""
    clone = tmp_path_factory.mktemp("clone") / "με κενό"
    succeed("git", "clone", repository, clone)
    first_use = succeed("./run.sh", "examples/verification", "out", cwd=clone)
    assert "Setting up" in first_use.stderr
    assert succeed("git", "status", "--short", cwd=clone).stdout == ""
    return clone / "run.sh"


@pytest.mark.parametrize(
    ("arguments", "variables"),
    [
        (["in put", "out $put", "--jobs", "1"], {}),
        (["-o", "out $put", "-i", "in put"], {}),
        (["run", "-i", "in put", "-o", "out $put"], {}),
        ([], {"inputDataset": "in put", "outputDir": "out $put"}),
        (["--jobs", "1"], {"TIRA_INPUT_DATASET": "in put", "TIRA_OUTPUT_DIR": "out $put"}),
        (["-i", "in put"], {"inputDataset": "overruled", "outputDir": "out $put"}),
    ],
)
def test_every_way_of_naming_input_and_output(
    arguments, variables, script, succeed, example, expected_answers, tmp_path
):
    (tmp_path / "in put").symlink_to(example)
    (tmp_path / "numpy.py").write_text("raise SystemExit('imported from the current folder')")
    result = succeed(script, *arguments, cwd=tmp_path, env=os.environ | variables)
    assert (tmp_path / "out $put/answers.txt").read_bytes() == expected_answers
    assert "Setting up" not in result.stderr


def test_commands_pass_through(script, succeed, example):
    assert "finalScore" in succeed(script, "evaluate", "-i", example, "-a", script.parent / "out").stdout
    for command in typer.main.get_command(app).commands:
        assert f"whowrote {command} " in succeed(script, command, "--help").stdout


@pytest.mark.parametrize(
    ("arguments", "complaint"), [([], "Usage"), (["only-input"], "Usage"), (["nowhere", "out"], "no such path")]
)
def test_wrong_arguments(arguments, complaint, script, tmp_path):
    result = subprocess.run([script, *arguments], capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert result.returncode == 2
    assert complaint in result.stderr


def test_an_unusable_python_is_explained(repository):
    environment = os.environ | {"PYTHON": "false"}
    result = subprocess.run([repository / "run.sh", "setup"], capture_output=True, encoding="utf-8", env=environment)
    assert result.returncode == 2
    assert "Python 3.11 or later" in result.stderr
