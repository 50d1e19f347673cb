"""What the commands for casework share: their output options, and writing to them."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pan_evaluator.files.errors import InputError, tell

if TYPE_CHECKING:
    from whowrote.text.readers import Document, Skipped

Report = Annotated[
    Path | None, typer.Option(metavar="FILE.html", dir_okay=False, help="Write a page that shows the evidence.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of sentences.")]
CaseReference = Annotated[str | None, typer.Option(metavar="TEXT", help="The case's reference, for the report.")]
Examiner = Annotated[str | None, typer.Option(metavar="NAME", help="The examiner, for the report.")]
CaseDate = Annotated[str | None, typer.Option("--date", metavar="TEXT", help="The date, for the report.")]


class Language(StrEnum):
    en = "en"
    es = "es"
    el = "el"


Lang = Annotated[
    Language, typer.Option(help="The language of the finding and the report. Spanish and Greek are model-translated.")
]


class Listener:
    """Passes the readers' warnings on, and remembers the files that they skipped."""

    def __init__(self) -> None:
        self.skipped: list[Skipped] = []

    def __call__(self, warning: str) -> None:
        from whowrote.text.readers import Skipped

        if isinstance(warning, Skipped):
            self.skipped.append(warning)
        tell(warning)


def prepare_report(report: Path, documents: Iterable["Document"]) -> None:
    from pan_evaluator.files.reading import naming
    from pan_evaluator.files.writing import prepare_page

    prepare_page(report)
    with naming(report):
        if report.exists() and any(report.samefile(document.path) for document in documents):
            raise InputError(f"{report}: is read as one of the case's texts; keep the report somewhere else")


def print_finding(finding: str) -> None:
    from whowrote.casework.translation import translation_notice

    print(finding, *translation_notice(), sep="\n")


def print_json(content: dict[str, Any]) -> None:
    import json

    print(json.dumps(content, indent=2, allow_nan=False))
