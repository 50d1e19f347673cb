"""The `validate` command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from pan_evaluator.files.errors import InputError, tell
from whowrote.cli.case_input import SenderColumn, Senders, TextColumn, select
from whowrote.cli.case_output import (
    AsJson,
    CaseDate,
    CaseReference,
    Examiner,
    Lang,
    Language,
    Listener,
    Report,
    prepare_report,
    print_finding,
    print_json,
)


def validate(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Holds a folder for each writer, or files like Author_Title.txt.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="MODEL", dir_okay=False, help="Save a model fitted on these writers."),
    ] = None,
    sender: Senders = None,
    text_column: TextColumn = None,
    sender_column: SenderColumn = None,
    report: Report = None,
    case_reference: CaseReference = None,
    examiner: Examiner = None,
    date: CaseDate = None,
    lang: Lang = Language.en,
    as_json: AsJson = False,
) -> None:
    """Measure how well the method works on your own writers, and fit a model to them."""
    from whowrote.casework import validation
    from whowrote.casework.provenance import CaseDetails, Provenance
    from whowrote.casework.translation import speaking
    from whowrote.casework.validation.finding import prepare_model_file
    from whowrote.scoring.background import background_name
    from whowrote.text.readers import load_writers
    from whowrote.workers import allow_processes, available_cores

    allow_processes(available_cores())
    if output:
        if report and output.resolve() == report.resolve():
            raise InputError(f"{output}: named for both the model and the report")
        prepare_model_file(output)
    listener = Listener()
    writers = load_writers(folder, listener, select(sender, None, text_column, sender_column))
    if report:
        prepare_report(report, [document for own in writers.values() for document in own])
    try:
        found = validation.validate(writers, say=tell)
    except validation.UnusableWriters as error:
        raise InputError(f"{folder}: {error}") from error
    if output:
        found.save(output)

    documents = {f"known: {name}": own for name, own in writers.items()}
    shipped = ["verifier", "attributor", background_name(found.language)]
    provenance = Provenance.of(documents, shipped, [found.samples.pack], output, listener.skipped)
    with speaking(lang):
        if report:
            from pan_evaluator.files.writing import write_atomically
            from whowrote.casework.report.validation import render

            write_atomically(report, render(found, provenance, CaseDetails(case_reference, examiner, date)))
        if as_json:
            print_json(found.as_json() | asdict(provenance))
        else:
            print_finding(str(found))
