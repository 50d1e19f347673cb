"""The `evaluate` command. It imports its machinery when called, so that `--help` stays quick."""

import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option, Typer

from pan_evaluator.files.errors import InputError, printable, tell

if TYPE_CHECKING:
    from pan_evaluator.comparison import Leaderboard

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
        str, Option("-i", "--input", metavar="TRUTH", help="The truth file, its folder, or a TIRA dataset id.")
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
    from pan_evaluator.files.datasets import locate_truth
    from pan_evaluator.files.earlier import EarlierOutput
    from pan_evaluator.files.writing import prepare_folder, prepare_page, write_atomically
    from pan_evaluator.official import OFFICIAL_FILES, write_official

    if output:
        prepare_folder(output)
    if report:
        prepare_page(report)
    written = [report] if report else []
    if output:
        folders = [output, *(output / name for name in short_names(runs) if len(runs) > 1)]
        written += [folder / name for folder in folders for name in OFFICIAL_FILES]
    inputs = {os.path.realpath(path) for path in [Path(truth), *runs]}
    with EarlierOutput(tell) as earlier:
        earlier.move_aside(path for path in written if os.path.realpath(path) not in inputs)
        try:
            board = compare(locate_truth(truth), runs, edition, intervals=intervals)
        except InputError as error:
            # TIRA shows a participant the evaluator's standard output. On a terminal this would only say it twice.
            if output and not as_json and not sys.stdout.isatty():
                print("Not scored:", *map(printable, error.args), sep="\n")
            raise
        if output:
            for name, run in board.runs.items():
                write_official(run, output / name if len(runs) > 1 else output)
        if report:
            from pan_evaluator.report import render

            write_atomically(report, render(board))
        earlier.run_is_complete = True
    _show(board, as_json=as_json)


def _show(board: "Leaderboard", *, as_json: bool) -> None:
    import json

    from pan_evaluator.findings import summarise
    from pan_evaluator.tables import headline, leaderboard_tables, run_tables

    for run in board.runs.values():
        for line in summarise(run.warnings):
            tell(f"warning: {line}")
    several = len(board.runs) > 1
    if as_json:
        print(json.dumps((board if several else board.best).as_json(), indent=2, allow_nan=False))
    else:
        tables = leaderboard_tables(board) if several else run_tables(board.best)
        print(headline(board.best), *tables, f"Signature: {board.best.signature}", sep="\n\n")
