import json
import shutil
from pathlib import Path

import pytest

from whowrote.problems import AttributionProblem

EXAMPLE = Path(__file__).parents[2] / "examples" / "attribution"


@pytest.fixture
def collection(tmp_path):
    """A copy of the example with its problem twice, free to be damaged."""
    folder = shutil.copytree(EXAMPLE, tmp_path / "collection")
    shutil.copytree(folder / "problem00001", folder / "problem00002")
    (folder / "collection-info.json").write_text(json.dumps([{"problem-name": f"problem0000{n}"} for n in (1, 2)]))
    return folder


@pytest.fixture(scope="session")
def example():
    """The example's problem. Its unknown texts are by B, A, an outsider and C."""

    def texts(name):
        return tuple(path.read_text("utf-8").strip() for path in sorted((EXAMPLE / "problem00001" / name).iterdir()))

    candidates = {letter: texts(f"candidate0000{number}") for number, letter in enumerate("ABC", 1)}
    return AttributionProblem(candidates, texts("unknown"), open_set=True)
