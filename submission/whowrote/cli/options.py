"""Options that several commands share."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pan_files.errors import InputError, tell

if TYPE_CHECKING:
    from whowrote.methods import Options

Method = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="auto (the default), knn, bagging or bagging-profiles.", show_default=False),
]
ModelFile = Annotated[Path | None, typer.Option(metavar="FILE", help="A model from `whowrote train`.")]
OpenSet = Annotated[
    bool | None, typer.Option("--open/--closed", help="Attribution: whether a text may be by none of the candidates.")
]
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Cores to use. [default: all that are allowed]")]
Tagger = Annotated[str, typer.Option(metavar="NAME", help="builtin, or treetagger for your own installation.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A setting of the method (see docs/papers.md).")
]


def choose(
    method: str | None = None,
    model_file: Path | None = None,
    *,
    jobs: int | None = None,
    isolated: bool = False,
    tagger: str = "builtin",
    settings: list[str] | None = None,
) -> tuple[str, "Options"]:
    """The method and its options. A model file says which method it is for."""
    from whowrote.methods import Options
    from whowrote.models import Model
    from whowrote.workers import available_cores

    model = Model.load(model_file) if model_file else None
    if model and method not in (None, model.method):
        raise InputError(f"{model_file}: a model for --method {model.method}, not {method}")
    method = model.method if model else method or "auto"
    if settings and method == "auto":
        raise InputError("--set is for knn, bagging and bagging-profiles; the default method has no settings")
    pairs = {key: value for key, _, value in (setting.partition("=") for setting in settings or [])}
    say_once = cache(tell)
    return method, Options(model, isolated, jobs or available_cores(), tagger, pairs, say_once)
