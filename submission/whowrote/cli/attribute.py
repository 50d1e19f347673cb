"""The `attribute` command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from pan_evaluator.files.errors import printable, tell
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


def attribute(
    unknown: Annotated[
        list[Path], typer.Argument(metavar="UNKNOWN...", help="Disputed texts: files, or folders of them.")
    ],
    candidates: Annotated[
        Path, typer.Option(metavar="DIR", help="Holds a folder for each candidate, or files like Author_Title.txt.")
    ],
    open_set: Annotated[
        bool, typer.Option("--open/--closed", help="Whether a text may be by none of the candidates.")
    ] = True,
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
    """Say which candidate wrote each disputed text."""
    from whowrote.casework.attribution import Examination
    from whowrote.casework.provenance import CaseDetails, Provenance
    from whowrote.casework.translation import speaking
    from whowrote.progress import tracked
    from whowrote.scoring.background import background_name
    from whowrote.text.languages import choose_pack
    from whowrote.text.readers import load_all_disputed, load_writers

    selection = select(sender, disputed_sender, text_column, sender_column)
    listener = Listener()
    disputed, samples = load_all_disputed(unknown, listener, selection), load_writers(candidates, listener, selection)
    documents = {"disputed": disputed} | {f"known: {name}": own for name, own in samples.items()}
    if report:
        prepare_report(report, [document for group in documents.values() for document in group])
    examination = Examination(samples, open_set=open_set, model=model, say=tell)
    findings = list(zip(disputed, tracked(examination.findings(disputed), len(disputed), "texts", tell), strict=True))

    pack = choose_pack(document.text for own in samples.values() for document in own)
    shipped = ["attributor", "verifier", background_name(pack.code)]
    provenance = Provenance.of(documents, shipped, [pack], model, listener.skipped)
    with speaking(lang):
        if report:
            from pan_evaluator.files.writing import write_atomically
            from whowrote.casework.report.attribution import render

            write_atomically(
                report, render(findings, examination, provenance, CaseDetails(case_reference, examiner, date))
            )
        if as_json:
            answers = [{"file": str(document.path)} | finding.as_json() for document, finding in findings]
            print_json({"texts": answers, "open_set": open_set} | asdict(provenance))
        else:
            print_finding("\n\n".join(f"{printable(str(document.path))}: {finding}" for document, finding in findings))
