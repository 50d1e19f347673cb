import shutil
from itertools import count
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "verification"


@pytest.fixture
def corpus(tmp_path):
    """A copy of the example corpus, free to damage."""
    return shutil.copytree(EXAMPLE, tmp_path / "corpus")


@pytest.fixture
def answers(whowrote, tmp_path):
    """`answers(folder, *options)` runs, checks the exit status and gives the answers file's text."""
    numbers = count()

    def run(folder, *options, status=0, **keywords):
        output = tmp_path / f"out{next(numbers)}"
        result = whowrote("run", "-i", folder, "-o", output, *options, **keywords)
        assert result.returncode == status, result.stderr
        assert "Traceback" not in result.stderr
        assert "Warning" not in result.stderr
        run.stderr, run.output = result.stderr, output
        [path] = output.iterdir()
        return path.read_text(encoding="utf-8")

    return run


@pytest.fixture(scope="session")
def clean(whowrote, tmp_path_factory):
    """The answers to the undamaged example."""
    output = tmp_path_factory.mktemp("clean")
    assert whowrote("run", "-i", EXAMPLE, "-o", output).returncode == 0
    return (output / "answers.txt").read_text(encoding="utf-8")
