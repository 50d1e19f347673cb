import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def example():
    return ROOT / "examples/verification"


@pytest.fixture(scope="session")
def expected_answers(example, whowrote, tmp_path_factory):
    """What the checkout answers to the example. Every other way of running must give the same bytes."""
    output = tmp_path_factory.mktemp("expected")
    assert whowrote("run", "-i", example, "-o", output).returncode == 0
    return (output / "answers.txt").read_bytes()


@pytest.fixture(scope="session")
def succeed():
    """Runs a command that must exit 0."""

    def run(*command, **options):
        result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)
        assert result.returncode == 0, result.stdout + result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def repository(succeed, missing, tmp_path_factory):
    """A git repository of the work tree as it stands, committed or not, without what git ignores."""
    if not (ROOT / ".git").exists():
        missing("a git checkout")
    copy = tmp_path_factory.mktemp("repository")
    listed = succeed("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    identity = "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"
    for command in (["init"], ["add", "."], ["commit", "--message", "Snapshot"]):
        succeed("git", *identity, *command, cwd=copy)
    return copy
