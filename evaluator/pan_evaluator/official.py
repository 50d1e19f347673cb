"""Writes the files that TIRA and PAN's own scripts read."""

import json
from pathlib import Path

from pan_evaluator.files.writing import prepare_folder, write_atomically
from pan_evaluator.results import Evaluation

OFFICIAL_FILES = (_PROTOTEXT, _JSON) = ("evaluation.prototext", "out.json")


def write_official(evaluation: Evaluation, folder: Path) -> None:
    """Write `evaluation.prototext` and `out.json` under the edition's official keys and rounding."""
    official = evaluation.official
    prototext = "".join(
        f'measure {{\n key: "{key}"\n value: "{"undefined" if value is None else value}"\n}}\n'
        for key, value in official.prototext.items()
    )
    prepare_folder(folder)
    write_atomically(folder / _PROTOTEXT, prototext)
    write_atomically(folder / _JSON, json.dumps(official.json, indent=4, sort_keys=True) + "\n")
