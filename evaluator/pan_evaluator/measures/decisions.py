"""How often yes and no are right. Above 0.5 is yes, below is no, and exactly 0.5 is a non-answer."""

import numpy as np

from pan_evaluator.arrays import Bools, Floats
from pan_evaluator.measures.base import NON_ANSWER, Measure, mean, ratio


def _outcomes(truth: Bools, scores: Floats, weights: Floats) -> Floats:
    """Five rows: true yes, false yes, true no, false no, unanswered."""
    yes, no = scores > NON_ANSWER, scores < NON_ANSWER
    return np.array([yes & truth, yes & ~truth, no & ~truth, no & truth, ~yes & ~no], dtype=float) @ weights.T


@Measure
def c_at_1(truth: Bools, scores: Floats, weights: Floats) -> Floats:
    """Accuracy in which a non-answer earns the run's own accuracy (Peñas and Rodrigo 2011).

    (correct + unanswered x correct / n) / n.
    """
    true_yes, _, true_no, _, unanswered = outcomes = _outcomes(truth, scores, weights)
    correct, total = true_yes + true_no, outcomes.sum(axis=0)
    return ratio(correct + ratio(unanswered * correct, total), total)


@Measure
def f1(truth: Bools, scores: Floats, weights: Floats) -> Floats:
    """F1 of the same-author class with non-answers dropped; 0 if no yes is right."""
    true_yes, false_yes, _, false_no, _ = _outcomes(truth, scores, weights)
    return ratio(2 * true_yes, 2 * true_yes + false_yes + false_no, empty=0)


@Measure
def f_05_u(truth: Bools, scores: Floats, weights: Floats) -> Floats:
    """F0.5 with every non-answer counted as a missed yes (Bevendorff et al. 2019); 0 if no yes is right."""
    true_yes, false_yes, _, false_no, unanswered = _outcomes(truth, scores, weights)
    return ratio(1.25 * true_yes, 1.25 * true_yes + 0.25 * (false_no + unanswered) + false_yes, empty=0)


@Measure
def correct_of_all(truth: Bools, scores: Floats, weights: Floats) -> Floats:
    """What PAN13 calls recall."""
    return mean(np.where(truth, scores > NON_ANSWER, scores < NON_ANSWER), weights)


@Measure
def correct_of_answered(truth: Bools, scores: Floats, weights: Floats) -> Floats:
    """What PAN13 calls precision. Undefined if nothing is answered."""
    true_yes, false_yes, true_no, false_no, _ = _outcomes(truth, scores, weights)
    return ratio(true_yes + true_no, true_yes + false_yes + true_no + false_no)
