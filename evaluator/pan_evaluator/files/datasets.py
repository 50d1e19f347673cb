"""What `-i` names: a path, or a TIRA dataset.

`data/pan15` could be either, and a slip of the finger must not reach the network. So a bare name is a dataset only
if TIRA's local cache already holds it, and a download has to be asked for, as `tira:TASK/DATASET`.
"""

import os
import re
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import naming

_DATASET = re.compile(r"(?P<asked>tira:)?(?:(?P<task>\w[\w.-]*)/)?(?P<dataset>\w[\w.-]*)")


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
            # The client files a dataset that was fetched without a task under "None".
            task = cached[0].parts[-3]
            return _ask_client(None if task == "None" else task, dataset, truth=truth)
        if match["asked"]:
            return _ask_client(task, dataset, truth=truth)
        if dataset.endswith(("-training", "-test")):  # As TIRA's ids do.
            raise InputError(f"{name}: no such path. To download a TIRA dataset, write tira:{name}")
    raise InputError(f"{name}: no such path")


def _ask_client(task: str | None, dataset: str, *, truth: bool) -> Path:
    if not find_spec("tira"):
        raise InputError(f'{dataset}: TIRA datasets need the tira extra: run pip install ".[tira]" in the checkout')
    from tira.rest_api_client import Client

    try:
        with redirect_stdout(sys.stderr):  # The client prints its progress where our results go.
            return Path(Client(failsave_retries=1).download_dataset(task, dataset, truth_dataset=truth))
    except Exception as error:  # It has no error type of its own.
        raise InputError(f"{dataset}: TIRA's client could not get this dataset: {error}") from error
