"""Options that several commands share."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pan_evaluator.files.errors import InputError, tell

if TYPE_CHECKING:
    from whowrote.methods.base import Options

MethodName = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="auto (the default); knn, cosine or compression to verify; bagging, bagging-profiles or svm to attribute; "
        "or your own MODULE:CLASS.",
        show_default=False,
    ),
]
ModelFile = Annotated[Path | None, typer.Option(metavar="FILE", help="A model from `whowrote validate` or `train`.")]
OpenSet = Annotated[
    bool | None, typer.Option("--open/--closed", help="Attribution: whether a text may be by none of the candidates.")
]
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Cores to use. [default: all that are allowed]")]
TaggerName = Annotated[
    str | None, typer.Option(metavar="NAME", help="builtin, or your own treetagger. [default: the model's]")
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A setting of the method (see docs/papers.md).")
]


def choose(
    method: str | None = None,
    model_file: Path | None = None,
    *,
    jobs: int | None = None,
    isolated: bool | None = None,
    tagger: str | None = None,
    settings: list[str] | None = None,
) -> tuple[str, "Options"]:
    """The method and its options. A model file says which method it is for."""
    from whowrote.methods import method_of
    from whowrote.methods.base import DEFAULT_METHOD, Options
    from whowrote.models import Model
    from whowrote.text.taggers import BUILTIN
    from whowrote.workers import allow_processes, available_cores

    model = Model.load(model_file) if model_file else None
    if model and method not in (None, model.method):
        raise InputError(f"{model_file}: a model for --method {model.method}, not {method}")
    method = method_of(model) if model else method or DEFAULT_METHOD
    tagger = (model.tagger_for(tagger) if model else tagger) or BUILTIN
    pairs = {key: value for key, _, value in (setting.partition("=") for setting in settings or [])}
    say_once = cache(tell)
    jobs = jobs or available_cores()
    allow_processes(jobs if tagger == BUILTIN else 1)  # forks would share the pipe to an outside tagger
    return method, Options(model, isolated, jobs, tagger, pairs, say_once)
