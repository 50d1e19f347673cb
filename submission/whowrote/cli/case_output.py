"""What `verify` and `attribute` share: their output options, and writing to them."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pan_evaluator.files.errors import InputError

if TYPE_CHECKING:
    from whowrote.text.readers import Document

Report = Annotated[
    Path | None, typer.Option(metavar="FILE.html", dir_okay=False, help="Write a page that shows the evidence.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of sentences.")]


def prepare_report(report: Path, documents: Iterable["Document"]) -> None:
    from pan_evaluator.files.reading import naming
    from pan_evaluator.files.writing import prepare_page

    prepare_page(report)
    with naming(report):
        if report.exists() and any(report.samefile(document.path) for document in documents):
            raise InputError(f"{report}: is read as one of the case's texts; keep the report somewhere else")


def print_json(content: dict[str, Any]) -> None:
    import json

    print(json.dumps(content, indent=2, allow_nan=False))
