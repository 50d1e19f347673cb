"""The `run` command."""

from pathlib import Path
from typing import Annotated

import typer

from whowrote.cli.options import Jobs, MethodName, ModelFile, OpenSet, Settings, TaggerName, choose


def run(
    source: Annotated[str, typer.Option("-i", "--input", metavar="DIR", help="A PAN directory or TIRA dataset id.")],
    output: Annotated[str, typer.Option("-o", "--output", metavar="DIR", help="Where the answers go.")],
    method: MethodName = None,
    model: ModelFile = None,
    open_set: OpenSet = None,
    isolated: Annotated[
        bool | None,
        typer.Option(
            "--isolated/--together",
            help="Verification: each problem alone, or among the others. [default: by the edition]",
        ),
    ] = None,
    edition: Annotated[
        str | None, typer.Option(metavar="panNN", help="Whose answer format to write. [default: by the layout]")
    ] = None,
    jobs: Jobs = None,
    tagger: TaggerName = None,
    settings: Settings = None,
) -> None:
    """Answer every problem in a PAN input directory."""
    from pan_evaluator.files.datasets import locate_input
    from pan_evaluator.files.earlier import EarlierOutput
    from pan_evaluator.files.errors import InputError, tell
    from whowrote.casework.record import Record
    from whowrote.pan.running import Run, answers_in

    if not output:  # as from an unset variable
        raise InputError("the output folder's name is empty")
    with EarlierOutput(tell) as earlier:
        earlier.move_aside(answers_in(Path(output)))
        method, options = choose(method, model, jobs=jobs, isolated=isolated, tagger=tagger, settings=settings)
        if record := Record.of(options.model):
            tell(f"{model}, for lone cases in the language '{record.language}': {record.on_verification}")
        job = Run(method, options, edition, open_set)
        earlier.run_is_complete = job.solve(locate_input(source), Path(output), earlier)
    if not earlier.run_is_complete:
        raise typer.Exit(1)
