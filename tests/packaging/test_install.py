"""Installed outside the checkout, the package holds all it needs."""

import shutil
import sys
import zipfile

import pytest


@pytest.fixture(scope="module")
def environment(repository, succeed, tmp_path_factory):
    """The `bin` folder of a virtual environment that has only the pinned dependencies."""
    folder = tmp_path_factory.mktemp("venv")
    succeed(sys.executable, "-m", "venv", folder)
    succeed(folder / "bin/pip", "install", "--no-compile", "--requirement", repository / "submission/requirements.txt")
    return folder / "bin"


@pytest.fixture(scope="module")
def wheel(repository, succeed, tmp_path_factory):
    """Built by way of the source distribution, which is thereby checked too."""
    folder = tmp_path_factory.mktemp("wheel")
    shutil.copytree(repository, folder / "source")
    succeed(sys.executable, "-m", "build", "--outdir", folder, folder / "source")
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_every_package(wheel, repository):
    roots = repository / "submission", repository / "evaluator"
    files = {path.relative_to(root).as_posix() for root in roots for path in root.glob("*/**/*") if path.is_file()}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == files


def test_the_wheel_has_two_import_names(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = {name.partition("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert names == {"whowrote", "pan_evaluator"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_answers_alike(
    source, wheel, repository, environment, succeed, example, expected_answers, tmp_path
):
    requirement = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    succeed(environment / "pip", "uninstall", "--yes", "whowrote")
    # Without an index this also proves that the pins satisfy pyproject.toml.
    succeed(environment / "pip", "install", "--no-index", "--no-build-isolation", requirement)
    succeed(environment / "whowrote", "run", "-i", example, "-o", "run", cwd=tmp_path)
    assert (tmp_path / "run/answers.txt").read_bytes() == expected_answers
    succeed(environment / "whowrote", "evaluate", "-i", example, "-a", "run", "--report", "report.html", cwd=tmp_path)
