"""The image that `.ci/build-image` made, run as TIRA runs it: through `sh -c`, offline, on read-only input."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from tira.io_utils import parse_prototext_key_values

import pan_evaluator

USERS = ["0:0", "4321:4321"]


@pytest.fixture(scope="module")
def image(missing):
    return os.environ.get("WHOWROTE_IMAGE") or missing("WHOWROTE_IMAGE to name an image, as .ci/run does")


@pytest.fixture(scope="module")
def container(image, succeed):
    name = succeed("buildah", "from", "--pull-never", image).stdout.strip()
    yield name
    succeed("buildah", "rm", name)


@pytest.fixture
def mounts(example):
    """Folders that any user can read, which pytest's own are not. TIRA has left a file in each output."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(example, folder / "input", ignore=shutil.ignore_patterns("truth.txt"))
        shutil.copytree(example, folder / "truth")
        for output in (folder / "run", folder / "scores"):
            output.mkdir()
            (output / ".tracking-results.yml").write_text("kept")
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o777)
        yield folder


@pytest.fixture
def in_image(container, mounts, succeed):
    def run(command, user, writable, variables=()):
        options = [f"--env={variable}" for variable in variables]
        for folder in mounts.iterdir():
            options.append(f"--volume={folder}:/tira/{folder.name}:{'rw' if folder.name == writable else 'ro'}")
        buildah = "buildah", "run", "--isolation=chroot", f"--user={user}", "--workingdir=/"
        return succeed("unshare", "--net", *buildah, *options, container, "--", "sh", "-c", command)

    return run


@pytest.mark.parametrize("user", USERS)
def test_submission_then_evaluator(user, in_image, mounts, expected_answers):
    result = in_image("/app/run.sh -i /tira/input -o /tira/run", user, writable="run")
    assert "Setting up" not in result.stderr
    assert (mounts / "run/answers.txt").read_bytes() == expected_answers
    assert (mounts / "run/answers.txt").stat().st_uid == int(user.partition(":")[0])
    assert (mounts / "run/.tracking-results.yml").read_text() == "kept"

    in_image("env -i /app/run.sh evaluate -i /tira/truth -a /tira/run -o /tira/scores", user, writable="scores")
    written = {row["key"]: row["value"] for row in parse_prototext_key_values(mounts / "scores/evaluation.prototext")}
    assert written == pan_evaluator.evaluate(mounts / "truth", mounts / "run").official.prototext


def test_the_entrypoint_alone_reads_tiras_variables(image, in_image, mounts, succeed, expected_answers):
    details = json.loads(succeed("buildah", "inspect", "--type=image", image).stdout)
    command = " ".join(details["OCIv1"]["config"]["Entrypoint"])
    in_image(command, USERS[1], writable="run", variables=["inputDataset=/tira/input", "outputDir=/tira/run"])
    assert (mounts / "run/answers.txt").read_bytes() == expected_answers


def test_the_image_is_sealed_and_has_tiras_client(in_image):
    routes = in_image("tail -n +2 /proc/net/route", USERS[0], writable=None).stdout
    assert routes == ""
    in_image(
        "! touch /tira/input/new && /app/.venv/bin/python -c 'import tira.rest_api_client'", USERS[0], writable=None
    )
