"""Scores runs of PAN's authorship tasks, as the official evaluators do."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pan_evaluator.comparison import Leaderboard as Leaderboard
    from pan_evaluator.comparison import compare as compare
    from pan_evaluator.results import Evaluation as Evaluation
    from pan_evaluator.scoring import evaluate as evaluate
    from pan_evaluator.validation import read_authors as read_authors
    from pan_evaluator.validation import read_labels as read_labels
else:
    # Loaded on first use: every command imports `pan_evaluator.cli`, and must not pay for NumPy to do so.
    _HOMES = {
        "Evaluation": "results",
        "Leaderboard": "comparison",
        "compare": "comparison",
        "evaluate": "scoring",
        "read_authors": "validation",
        "read_labels": "validation",
    }
    __all__ = list(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
