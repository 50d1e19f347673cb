"""The `cluster` command."""

from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pan_evaluator.files.errors import InputError, tell
from whowrote.cli.case_input import SenderColumn, Senders, TextColumn, select
from whowrote.cli.case_output import AsJson, Listener, Report, print_json
from whowrote.cli.options import Jobs

if TYPE_CHECKING:
    from whowrote.text.readers import Document, Selection


def _prepare_output(path: Path, mark: str) -> None:
    """Only this command's kind of output is replaced, which has `mark` near its start."""
    from pan_evaluator.files.reading import naming
    from pan_evaluator.files.writing import prepare_folder

    prepare_folder(path.parent)
    with naming(path):
        if path.is_file():
            with path.open("rb") as file:
                if mark.encode() in file.read(200):
                    return
        if path.exists():
            raise InputError(f"{path}: exists, and whowrote did not write it; name another file")


def _load(paths: list[Path], listener: Listener, selection: "Selection") -> list["Document"]:
    from whowrote.methods.clusterer import MAX_TEXTS, check_size
    from whowrote.text.readers.collection import files_among, load_each

    files = list(dict.fromkeys(islice(files_among(paths, listener), 10 * MAX_TEXTS)))
    check_size(len(files))
    documents, characters = [], 0
    for document in load_each(files, listener, selection):
        documents.append(document)
        check_size(len(documents), characters := characters + len(document.text))
    return documents


def cluster(
    texts: Annotated[list[Path], typer.Argument(metavar="TEXTS...", help="Files, or folders of them.")],
    sender: Senders = None,
    text_column: TextColumn = None,
    sender_column: SenderColumn = None,
    report: Report = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write the matrix of link probabilities.")
    ] = None,
    as_json: AsJson = False,
    jobs: Jobs = None,
) -> None:
    """Group texts by writer."""
    from pan_evaluator.files.writing import prepare_page, write_atomically
    from pan_evaluator.pages.markup import GENERATOR
    from whowrote.casework.clustering import MATRIX_CORNER, ClusteringFinding
    from whowrote.casework.provenance import Provenance
    from whowrote.casework.report.clustering import MAX_TEXTS, render
    from whowrote.casework.texts import checked_source
    from whowrote.methods import clusterer
    from whowrote.methods.base import GENERIC_NOTICE
    from whowrote.text.readers import Skipped
    from whowrote.workers import available_cores

    if report:
        prepare_page(report)
        _prepare_output(report, GENERATOR)
    if csv:
        _prepare_output(csv, f'"{MATRIX_CORNER}",')
    if report and csv and report.resolve() == csv.resolve():
        raise InputError(f"{csv}: named for both the report and the matrix")
    listener, jobs = Listener(), jobs or available_cores()
    documents = _load(texts, listener, select(sender, None, text_column, sender_column))
    if report and len(documents) > MAX_TEXTS:
        raise InputError(
            f"{report}: a report's limit is {MAX_TEXTS} texts, not {len(documents):,}; use --csv or --json"
        )

    found = clusterer.cluster([document.text for document in documents], jobs=jobs, plain=True)
    if found.pack.is_generic:
        tell(GENERIC_NOTICE)
    for document, prose in zip(documents, found.prose, strict=True):
        if prose.fault:
            listener(Skipped.of(document.path, prose.fault))
    finding = ClusteringFinding([checked_source(document, "") for document in documents], found)
    used = {"text": [documents[text] for text in finding.kept]}
    provenance = Provenance.of(used, ["clusterer"], [found.pack], skipped=listener.skipped)
    if csv:
        write_atomically(csv, finding.as_csv().encode("utf-8-sig"))  # Excel needs the byte-order mark
    if report:
        write_atomically(report, render(finding, provenance, jobs))
    if as_json:
        print_json(finding.as_json() | asdict(provenance))
    else:
        print(finding)
