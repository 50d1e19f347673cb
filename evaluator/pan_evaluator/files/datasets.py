"""What `-i` names: a path, or a TIRA dataset.

`data/pan15` could be either, and a slip of the finger must not reach the network. So a bare name is a dataset only
if TIRA's local cache already holds it, and a download has to be asked for, as `tira:TASK/DATASET`.
"""

import io
import os
import re
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import naming

_DATASET = re.compile(r"(?P<asked>tira:)?(?:(?P<task>\w[\w.-]*)/)?(?P<dataset>\w[\w.-]*)")
_FAILED_DOWNLOAD = re.compile(r"while fetching \S+: (.*?)\.* I will sleep")


def locate_input(name: str) -> Path:
    """The path that holds a dataset's inputs."""
    return _locate(name, truth=False)


def locate_truth(name: str) -> Path:
    """The path that holds a dataset's truth."""
    return _locate(name, truth=True)


def _locate(name: str, *, truth: bool) -> Path:
    if not name:  # Usually an unset shell variable, which Path would read as the current folder.
        raise InputError("the input path is empty")
    with naming(Path(name)):
        if Path(name).exists():
            return Path(name)
    if match := _DATASET.fullmatch(name):
        task, dataset = match["task"], match["dataset"]
        home = os.path.expanduser("~")  # noqa: PTH111 (Path's version raises for a container's unknown user)
        cache = Path(os.environ.get("TIRA_CACHE_DIR", f"{home}/.tira"), "extracted_datasets")
        if cached := sorted(cache.glob(f"{task or '*'}/{dataset}/{'truth' if truth else 'input'}-data")):
            return cached[0]  # The client would first ask its server about it.
        if match["asked"]:
            return _download(task, dataset, truth=truth)
        if dataset.endswith(("-training", "-test")):  # As TIRA's ids do.
            raise InputError(f"{name}: no such path. To download a TIRA dataset, write tira:{name}")
    raise InputError(f"{name}: no such path")


def _download(task: str | None, dataset: str, *, truth: bool) -> Path:
    if not find_spec("tira"):
        raise InputError(f'{dataset}: TIRA datasets need the tira extra: run pip install ".[tira]" in the checkout')
    from unittest.mock import patch

    from tira.rest_api_client import Client

    # The client prints where our results go.
    with patch.dict(os.environ), redirect_stdout(io.StringIO()) as printed:
        # With this variable, it gives that folder for every id, and even as the truth.
        inside_tira = os.environ.pop("TIRA_INPUT_DATASET", None)
        try:
            client = Client(failsave_retries=1, failsave_max_delay=1)
            return Path(client.download_dataset(task, dataset, truth_dataset=truth))
        except Exception as error:  # It has no error type of its own.
            # It only prints why a download failed, and then trips over the missing folder.
            cause = failed[1] if (failed := _FAILED_DOWNLOAD.search(printed.getvalue())) else error
            advice = ["Inside TIRA there is no network: give -i $inputDataset."] if inside_tira else []
            raise InputError(f"{dataset}: TIRA's client could not get this dataset: {cause}", *advice) from error
