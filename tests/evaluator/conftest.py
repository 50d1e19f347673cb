import json

import pytest


@pytest.fixture
def write(tmp_path):
    """`write("run/answers.txt", content)` takes text, bytes, or anything else as JSON, and returns the path."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def truth(write):
    """The folder of a four-problem verification truth."""
    return write("truth/truth.txt", "EN001 Y\nEN002 N\nEN003 Y\nEN004 N\n").parent


@pytest.fixture
def collection(write):
    """Writes a PAN18/19 truth and run from each problem's true and predicted authors; returns both folders."""

    def write_collection(authors, predictions):
        manifest = write("truth/collection-info.json", [{"problem-name": problem} for problem in authors])
        for problem, labels in authors.items():
            rows = [{"unknown-text": f"u{n}.txt", "true-author": label} for n, label in enumerate(labels)]
            write(f"truth/{problem}/ground-truth.json", {"ground_truth": rows})
        for problem, labels in predictions.items():
            rows = [{"unknown-text": f"u{n}.txt", "predicted-author": label} for n, label in enumerate(labels)]
            answers = write(f"run/answers-{problem}.json", rows)
        return manifest.parent, answers.parent

    return write_collection
