"""`python -m pan_evaluator`: the `evaluate` command by itself."""

import typer

from pan_evaluator.cli import APP_STYLE, evaluate, launch

app = typer.Typer(**APP_STYLE)
app.command()(evaluate)
launch(app, "python -m pan_evaluator")
