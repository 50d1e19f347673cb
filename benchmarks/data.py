"""Where the real corpora are."""

import os
import sys
from functools import cache
from pathlib import Path

from whowrote.training.corpora import Library

SEVEN_CORPORA = (
    "pan14-train-english-essays",
    "pan14-train-english-novels",
    "pan14-train-greek-articles",
    "pan14-train-spanish-articles",
    "pan15-train-english",
    "pan15-train-greek",
    "pan15-train-spanish",
)


def data_folder() -> Path:
    if "WHOWROTE_DATA" not in os.environ:
        sys.exit("Set WHOWROTE_DATA to the folder that holds corpora/ and treebanks/ (see docs/development.md).")
    return Path(os.environ["WHOWROTE_DATA"])


@cache
def library() -> Library:
    return Library(data_folder() / "corpora")


def verification_corpus(name: str) -> Path:
    return data_folder() / "corpora" / "verification" / name
