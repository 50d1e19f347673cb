"""Dataset ids through TIRA's client, and our output through its format checks."""

import json
import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from tira.check_format import _fmt, check_format

from pan_evaluator.files.datasets import locate_input, locate_truth
from pan_evaluator.files.errors import InputError

EXAMPLE = Path(__file__).parents[2] / "examples/verification"
TASK, DATASET = "authorship-verification", "example-20250101-training"


@pytest.fixture
def requests_seen(write, tmp_path, monkeypatch):
    """Gives the client an empty cache and a local stand-in for TIRA, which serves the folder `server`."""
    seen = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            seen.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "server")) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}"
        write("cache/.tira-settings.json", dict.fromkeys(["base_url", "base_url_api", "archive_base_url"], url))
        write("cache/.archived/v1/datasets/all", [{"id": DATASET, "default_task": TASK, "display_name": "example"}])
        monkeypatch.setenv("TIRA_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.delenv("TIRA_INPUT_DATASET", raising=False)
        yield seen
        server.shutdown()


@pytest.fixture
def cached(requests_seen, tmp_path):
    folder = tmp_path / "cache/extracted_datasets" / TASK / DATASET
    shutil.copytree(EXAMPLE, folder / "input-data", ignore=shutil.ignore_patterns("truth.txt"))
    (folder / "truth-data").mkdir()
    shutil.copy(EXAMPLE / "truth.txt", folder / "truth-data")
    return folder


@pytest.mark.parametrize("name", [DATASET, f"{TASK}/{DATASET}", f"tira:{TASK}/{DATASET}"])
def test_a_cached_dataset_needs_no_connection(name, cached, requests_seen, tmp_path, monkeypatch):
    shutil.rmtree(tmp_path / "cache/.archived")
    monkeypatch.setenv("TIRA_INPUT_DATASET", str(tmp_path))
    assert (locate_input(name), locate_truth(name)) == (cached / "input-data", cached / "truth-data")
    assert requests_seen == []


def test_both_commands_take_a_dataset_id(cached, requests_seen, whowrote, tmp_path):
    assert whowrote("run", "-i", f"{TASK}/{DATASET}", "-o", tmp_path / "run").returncode == 0
    result = whowrote("evaluate", "-i", f"{TASK}/{DATASET}", "-a", tmp_path / "run", "--json")
    assert json.loads(result.stdout)["warnings"] == []
    assert requests_seen == []


def test_an_existing_path_wins(cached, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path(DATASET).mkdir()
    assert locate_input(DATASET) == Path(DATASET)


@pytest.mark.parametrize("name", ["corpsu", "data/pan15", "/no/where", "a/b/c", f"{TASK}/{DATASET}", "tira:../x"])
def test_a_mistyped_path_opens_no_connection(name, requests_seen):
    with pytest.raises(InputError, match="no such path"):
        locate_input(name)
    assert requests_seen == []


def test_a_dataset_that_tira_lacks_is_a_plain_error(requests_seen, write, whowrote):
    write("server/v1/datasets/all", [])
    result = whowrote("evaluate", "-i", f"tira:{TASK}/absent", "-a", ".")
    assert (result.returncode, result.stdout) == (2, "")
    assert "absent: TIRA's client could not get this dataset" in result.stderr
    assert "/v1/datasets/all" in requests_seen


def test_a_download_gives_the_dataset_that_was_named_even_inside_tira(requests_seen, whowrote, write, tmp_path):
    write(f"packed/{DATASET}/truth.txt", "EN001 Y\nEN002 N\n")
    shutil.make_archive(tmp_path / "server/data-download/training/input-truth" / DATASET, "zip", tmp_path / "packed")
    run = write("answers.txt", "EN001 0.9\nEN002 0.1\n")
    result = whowrote(
        "evaluate", "-i", f"tira:{TASK}/{DATASET}", "-a", run, "--json", env={"TIRA_INPUT_DATASET": EXAMPLE}
    )
    assert json.loads(result.stdout)["n"] == 2


def test_a_failed_download_names_its_cause(requests_seen, whowrote, tmp_path):
    result = whowrote("run", "-i", f"tira:{TASK}/{DATASET}", "-o", tmp_path / "run")
    assert result.returncode == 2
    assert "status code 404" in result.stderr
    assert "No such file" not in result.stderr


def test_without_the_extra_the_message_names_it(requests_seen):
    without_tira = "import sys; sys.modules['tira'] = None; from whowrote.cli import main; main()"
    command = [sys.executable, "-c", without_tira, "evaluate", "-i", "tira:a/b", "-a", os.curdir]
    assert "need the tira extra" in subprocess.run(command, capture_output=True, text=True).stderr


def test_answers_pass_tiras_format_check(write, whowrote, tmp_path):
    texts = [path.read_text(encoding="utf-8") for path in sorted(EXAMPLE.glob("*/*.txt"))]
    pairs = write("in/pairs.jsonl", "\n".join(json.dumps({"id": f"p{n}", "pair": texts[n : n + 2]}) for n in range(2)))
    assert whowrote("run", "-i", pairs.parent, "-o", tmp_path / "run").returncode == 0
    status, message = check_format(tmp_path / "run", "*.jsonl", {"id_field": "id", "value_field": "value"})
    assert status == _fmt.OK, message
