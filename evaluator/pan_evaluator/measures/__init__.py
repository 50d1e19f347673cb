"""The measures, in NumPy alone. Each is called as `measure(truth, scores)` and gives NaN where it is undefined."""

from pan_evaluator.measures.calibration import brier, cllr
from pan_evaluator.measures.decisions import c_at_1, correct_of_all, correct_of_answered, f1, f_05_u
from pan_evaluator.measures.ranking import auc, roc_curve

__all__ = ["auc", "brier", "c_at_1", "cllr", "correct_of_all", "correct_of_answered", "f1", "f_05_u", "roc_curve"]
