"""From the candidates' likelihood ratios to probabilities and a verdict, and how such verdicts have fared."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Floats, Ints
from whowrote.scoring.probability import softmax

OUTSIDER_PRIOR = 0.5  # in an open set; the candidates share the rest evenly
NOBODY, UNDECIDED = -1, -2  # beside the candidates' numbers
# The least probabilities for a verdict keep both an absent writer's text going to a candidate, and a present writer's
# going to none, at about one in ten or less. Among few candidates, an outsider passes for one more easily.
_TO_NAME, _MORE_AMONG_FEW, _TO_CLEAR = 0.5, 0.38, 0.75
_TWO_TO_ONE = 2 / 3  # what `verify` asks for; so do a closed set, and a line-up of one


def probabilities(log_ratios: Floats, *, open_set: bool) -> Floats:
    """Of each candidate and, last, of an outsider."""
    odds = (1 - OUTSIDER_PRIOR) / OUTSIDER_PRIOR / log_ratios.shape[-1]
    outsider = np.full((*log_ratios.shape[:-1], 1), 0 if open_set else -np.inf)
    return softmax(np.concatenate((log_ratios + np.log(odds), outsider), axis=-1))


def verdicts(chances: Floats) -> Ints:
    """From such probabilities: a candidate's number, NOBODY or UNDECIDED."""
    candidates, outsider = chances[..., :-1], chances[..., -1]
    is_two_sided = (outsider == 0) | (candidates.shape[-1] == 1)
    usual = _TO_NAME + _MORE_AMONG_FEW / candidates.shape[-1], _TO_CLEAR
    to_name, to_clear = (np.where(is_two_sided, _TWO_TO_ONE, least) for least in usual)
    otherwise = np.where(outsider >= to_clear, NOBODY, UNDECIDED)
    return np.where(candidates.max(axis=-1) >= to_name, candidates.argmax(axis=-1), otherwise)


@dataclass(frozen=True)
class LineUpTrials:
    """How texts fared in line-ups, under a network that was fitted without their genre."""

    candidates: NDArray[np.int64]  # their number
    words: NDArray[np.int64]
    languages: NDArray[np.str_]
    writers: Ints  # a candidate's number, or NOBODY
    open_verdicts: Ints
    closed_verdicts: Ints
    bounds: Floats  # the lowest and highest log ratio that they can vouch for
