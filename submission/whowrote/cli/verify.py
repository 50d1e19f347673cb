"""The `verify` command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from pan_evaluator.files.errors import InputError, tell
from whowrote.cli.case_input import DisputedSenders, SenderColumn, Senders, TextColumn, select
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
    case_reference: CaseReference = None,
    examiner: Examiner = None,
    date: CaseDate = None,
    lang: Lang = Language.en,
    as_json: AsJson = False,
) -> None:
    """Weigh whether the writer of the known texts wrote a disputed one."""
    from whowrote.casework import verification
    from whowrote.casework.translation import speaking
    from whowrote.text.readers import load_disputed, load_known, load_reference

    selection = select(sender, disputed_sender, text_column, sender_column)
    disputed, listener = load_disputed(unknown, selection), Listener()
    samples = load_known(known, listener, selection, disputed)
    others = load_reference(reference, listener, selection) if reference else []
    if report:
        prepare_report(report, [disputed, *samples, *others])
    try:
        finding = verification.verify(disputed, samples, reference=others or None, model=model)
    except verification.UnusableReference as error:
        raise InputError(f"{reference}: {error}") from error
    for note in finding.notes:
        tell(f"warning: {reference}: {note}")

    if report or as_json:
        from whowrote.casework.provenance import CaseDetails, Provenance

        shipped = finding.workings.explanation.shipped_files if finding.workings else []
        documents = {"disputed": [disputed], "known": samples, "reference": others}
        provenance = Provenance.of(documents, shipped, [finding.pack], model, listener.skipped)
    with speaking(lang):
        if report:
            from pan_evaluator.files.writing import write_atomically
            from whowrote.casework.report.verification import render

            write_atomically(report, render(finding, disputed, provenance, CaseDetails(case_reference, examiner, date)))
        if as_json:
            print_json(finding.as_json() | asdict(provenance))
        else:
            print_finding(str(finding))
