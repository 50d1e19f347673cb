"""Scores runs of PAN's authorship tasks, as the official evaluators do."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from pan_evaluator.files import errors
from pan_evaluator.files.errors import InputError as InputError

# Programs written from 0.1.0's docs catch `pan_files.errors.InputError`.
_old_home = sys.modules["pan_files"] = ModuleType("pan_files")
sys.modules["pan_files.errors"] = vars(_old_home)["errors"] = errors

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
    __all__ = ["InputError", *_HOMES]

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
