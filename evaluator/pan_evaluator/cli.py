"""The `evaluate` command. It imports its machinery when called, so that `--help` stays quick."""

import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option, Typer

from pan_evaluator.files.errors import InputError, printable, tell

if TYPE_CHECKING:
    from pan_evaluator.corpora import Corpora

APP_STYLE: dict[str, Any] = {"add_completion": False, "rich_markup_mode": None, "pretty_exceptions_enable": False}


def launch(app: Typer, name: str) -> None:
    """Run a command line. What the user can put right ends in one message and exit status 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name=name)
    except (InputError, OSError) as error:
        first, *more = error.args if isinstance(error, InputError) else [error]
        tell(f"error: {first}", *more)
        sys.exit(2)


def evaluate(
    truth: Annotated[
        str,
        Option(
            "-i",
            "--input",
            metavar="TRUTH",
            help="The truth file, its folder, a folder of corpora, or a TIRA dataset id.",
        ),
    ],
    runs: Annotated[
        list[Path],
        Option("-a", "--answers", metavar="RUN", help="An answers file or its folder. Repeat for a leaderboard."),
    ],
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="DIR", help="Write evaluation.prototext and out.json here.")
    ] = None,
    edition: Annotated[
        str | None,
        Option(metavar="panNN", help="pan12 to pan23. By default it is recognised from the files."),
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", dir_okay=False, help="Write a page with plots and the worst errors.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of tables.")] = False,
    intervals: Annotated[bool, Option(help="Compute 95% bootstrap intervals and paired tests.")] = True,
) -> None:
    """Score runs against a corpus's truth, as PAN's official evaluators do."""
    from pan_evaluator.comparison import compare, short_names
    from pan_evaluator.corpora import Corpora, find_corpora
    from pan_evaluator.files.datasets import locate_truth
    from pan_evaluator.files.earlier import EarlierOutput
    from pan_evaluator.files.writing import prepare_folder, prepare_page, write_atomically
    from pan_evaluator.official import OFFICIAL_FILES, write_official

    def official_files(corpus: str = "") -> list[Path]:
        names = ["", *(name for name in short_names(runs) if len(runs) > 1)]
        return [output / corpus / name / file for name in names for file in OFFICIAL_FILES] if output else []

    if output:
        prepare_folder(output)
    if report:
        prepare_page(report)
    inputs = {os.path.realpath(path) for path in [Path(truth), *runs]}
    with EarlierOutput(tell) as earlier:
        written = [*([report] if report else []), *official_files()]
        earlier.move_aside(path for path in written if os.path.realpath(path) not in inputs)
        try:
            source = locate_truth(truth)
            if names := find_corpora(source, runs):
                earlier.move_aside(path for name in names for path in official_files(name))
                found = Corpora.of(source, names, runs, edition, intervals=intervals)
            else:
                found = Corpora({"": compare(source, runs, edition, intervals=intervals)}, {})
        except InputError as error:
            # TIRA shows a participant the evaluator's standard output. On a terminal this would only say it twice.
            if output and not as_json and not sys.stdout.isatty():
                print("Not scored:", *map(printable, error.args), sep="\n")
            raise
        if output:
            for corpus, board in found.boards.items():
                for name, run in board.runs.items():
                    write_official(run, output / corpus / (name if len(runs) > 1 else ""))
        if report:
            from pan_evaluator.report import render, render_corpora

            write_atomically(report, render(found.lone) if found.lone else render_corpora(found))
        earlier.run_is_complete = not found.not_scored
    _show(found, as_json=as_json)
    if found.not_scored:
        raise Exit(1)


def _show(found: "Corpora", *, as_json: bool) -> None:
    import json

    from pan_evaluator.findings import summarise
    from pan_evaluator.tables import board_text, corpora_table

    for run in (run for board in found.boards.values() for run in board.runs.values()):
        for line in summarise(run.warnings):
            tell(f"warning: {line}")
    if found.not_scored:
        tell(*found.reasons())
    if as_json:
        print(json.dumps(found.as_json(), indent=2, allow_nan=False))
    elif found.lone:
        print(board_text(found.lone))
    else:
        parts = (f"== {printable(name)} ==\n{board_text(board)}" for name, board in found.boards.items())
        print(*parts, corpora_table(found.boards), sep="\n\n")
