"""The `whowrote` command. Each subcommand imports its machinery when called, so that start-up stays quick."""

import ctypes
import gc
import os
import sys
from typing import Annotated

import typer

from pan_evaluator.cli import APP_STYLE, evaluate, launch
from whowrote.cli.attribute import attribute
from whowrote.cli.cluster import cluster
from whowrote.cli.run import run
from whowrote.cli.train import train
from whowrote.cli.validate import validate
from whowrote.cli.verify import verify

app = typer.Typer(
    help="Tell who wrote a text: authorship verification, attribution and clustering in English, Spanish and Greek.",
    no_args_is_help=True,
    **APP_STYLE,
)
for command in (verify, attribute, cluster, validate, run, evaluate, train):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"whowrote {version('whowrote')}")
        raise typer.Exit


@app.callback()
def _global_options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    pass


def _keep_freed_memory() -> None:
    """glibc hands large arrays back to the system at once, and faulting them in again is slow."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        trim_threshold, top_pad, mmap_threshold, arenas = -1, -2, -3, -8
        for option, value in {
            trim_threshold: 256 << 20,
            top_pad: 64 << 20,
            mmap_threshold: 32 << 20,
            arenas: 1,
        }.items():
            mallopt(option, value)


def main() -> None:
    _keep_freed_memory()
    # Our own workers share out the cores. BLAS threads would ignore a CPU quota and make sums depend on --jobs.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    gc.set_threshold(100_000)  # start-up makes many objects and no garbage
    try:
        launch(app, "whowrote")
    finally:
        gc.freeze()  # spares a last sweep of memory that is about to be given back
