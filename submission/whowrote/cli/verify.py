"""The `verify` command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from pan_evaluator.files.errors import InputError, tell
from whowrote.cli.case_input import DisputedSenders, SenderColumn, Senders, TextColumn, select
from whowrote.cli.case_output import AsJson, Report, prepare_report, print_json
from whowrote.cli.options import ModelFile


def verify(
    unknown: Annotated[
        Path, typer.Argument(metavar="UNKNOWN", help="The disputed text: a document, mail, chat export or CSV file.")
    ],
    known: Annotated[
        list[Path], typer.Option("-k", "--known", metavar="KNOWN", help="A file or folder by the known writer. Repeat.")
    ],
    reference: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Comparable texts by other writers; they sharpen the verdict.")
    ] = None,
    model: ModelFile = None,
    sender: Senders = None,
    disputed_sender: DisputedSenders = None,
    text_column: TextColumn = None,
    sender_column: SenderColumn = None,
    report: Report = None,
    as_json: AsJson = False,
) -> None:
    """Weigh whether the writer of the known texts wrote a disputed one."""
    from whowrote.casework import verification
    from whowrote.text.readers import load_disputed, load_known, load_reference

    selection = select(sender, disputed_sender, text_column, sender_column)
    disputed = load_disputed(unknown, selection)
    samples = load_known(known, tell, selection, disputed)
    others = load_reference(reference, tell, selection) if reference else []
    if report:
        prepare_report(report, [disputed, *samples, *others])
    try:
        finding = verification.verify(disputed, samples, reference=others or None, model=model)
    except verification.UnusableReference as error:
        raise InputError(f"{reference}: {error}") from error
    for note in finding.notes:
        tell(f"warning: {reference}: {note}")

    if report or as_json:
        from whowrote.casework.provenance import Provenance

        shipped = finding.workings.explanation.shipped_files if finding.workings else []
        documents = {"disputed": [disputed], "known": samples, "reference": others}
        provenance = Provenance.of(documents, shipped, [finding.pack], model)
    if report:
        from pan_evaluator.files.writing import write_atomically
        from whowrote.casework.report.verification import render

        write_atomically(report, render(finding, disputed, provenance))
    if as_json:
        print_json(finding.as_json() | asdict(provenance))
    else:
        print(finding)
