"""The `train` command."""

from pathlib import Path
from typing import Annotated

import typer

from whowrote.cli.options import Jobs, MethodName, Settings, TaggerName, choose


def train(
    corpora: Annotated[
        list[Path], typer.Option("-i", "--input", metavar="DIR", help="A verification corpus with its truth file.")
    ],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", dir_okay=False, help="The model file to write.")
    ],
    method: MethodName = None,
    jobs: Jobs = None,
    tagger: TaggerName = None,
    settings: Settings = None,
) -> None:
    """Fit a verification model on labelled PAN corpora."""
    import zipfile

    from pan_evaluator.files.errors import InputError
    from pan_evaluator.files.writing import prepare_folder
    from whowrote.training.labelled import read_labelled
    from whowrote.training.trainers import trainer

    method, options = choose(method, jobs=jobs, tagger=tagger, settings=settings)
    fit = trainer(method)
    prepare_folder(output.parent)
    if output.exists() and output.stat().st_size and not zipfile.is_zipfile(output):
        raise InputError(f"{output}: exists and is not a model; it was left as it is")
    labelled = [corpus for folder in corpora for corpus in read_labelled(folder, options.say)]
    fit(labelled, options).save(output)
    options.say(f"fitted on {sum(len(corpus.problems) for corpus in labelled)} problems: {output}")
