"""Finds each problem's cohort in an input that may mix genres.

Against texts of another genre any two texts of one genre look like one writer's. So a cohort counts only as far as it
resembles the problem, by the sides' mixtures of the background's genres.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.features.named import Feature, FeatureList, Values
from whowrote.features.views import VIEWS
from whowrote.methods.verifier.cases import Cases
from whowrote.methods.verifier.collection import CIRCUMSTANCE_FEATURES, S_NORM_FEATURES, Collection
from whowrote.problems import VerificationProblem
from whowrote.scoring.calibration import Design, Measurements
from whowrote.scoring.combiner import coverage
from whowrote.scoring.scorer import WeighedPairs
from whowrote.scoring.similarity import SIMILARITY_VIEWS, WeightedView
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.tokens import Tokens

COHORT_DESIGN = Design(
    evidence=S_NORM_FEATURES + FeatureList(Feature("lone ratio", "the scorer's log ratio, for sides in one genre")),
    modifiers=FeatureList(Feature("cohort size", "log of the number of distinct texts")),
    offsets=FeatureList(*(own for own in CIRCUMSTANCE_FEATURES.features if own.name != "cohort size")),
)
_VIEWS = (*SIMILARITY_VIEWS, WeightedView(VIEWS["word endings"], 700, 1.0))
_TWO_GENRES = 0.72  # the affinity below which two groups of problems are judged apart
_RESEMBLANCES = (0.72, 0.82)  # from no trust in the cohort to full trust; a corpus of one genre has about 0.9
_MAJORITY = 0.6
_SIZES = (2, 5)  # likewise, by the number of problems


def genre_groups(mixtures: Floats) -> list[Ints]:
    """The problems' positions, halved along their chief difference for as long as the halves are two genres."""
    roots = np.sqrt(mixtures.mean(axis=1))
    distinct = np.unique(roots.round(4), axis=0)
    centre = distinct.mean(axis=0)
    along = (roots - centre) @ np.linalg.svd(distinct - centre, full_matrices=False)[2][0]
    is_low = along < (along.min() + along.max()) / 2
    halves = [np.flatnonzero(is_low), np.flatnonzero(~is_low)]
    if min(map(len, halves)) == 0 or roots[halves[0]].mean(axis=0) @ roots[halves[1]].mean(axis=0) > _TWO_GENRES:
        return [np.arange(len(mixtures))]
    return [half[group] for half in halves for group in genre_groups(mixtures[half])]


def resemblance(mixtures: Floats) -> Floats:
    """Each problem's mean affinity (Bhattacharyya's coefficient) with the other distinct sides."""
    sides, problems = np.sqrt(mixtures), np.sqrt(mixtures.mean(axis=1))
    distinct = np.unique(np.concatenate(sides).round(4), axis=0)
    return np.einsum("pg,pg->p", problems, distinct.sum(axis=0) - sides.sum(axis=1)) / max(1, len(distinct) - 2)


@dataclass(frozen=True)
class Cohort:
    positions: Ints  # of its problems
    is_guest: Bools  # for each, whether it is unlike most of the input
    trust: Floats  # for each, from 0 to 1: how far the cohort's verdict takes the lone one's place
    measurements: Measurements
    shorter_sides: Ints  # in tokens


def cohorts(
    problems: Sequence[VerificationProblem], pack: LanguagePack, weigh: Callable[[Cases], WeighedPairs], jobs: int = 1
) -> tuple[Cases, WeighedPairs, list[Cohort]]:
    """The problems as lone cases, what `weigh` makes of those, and the cohorts."""
    cases = Cases.of(problems, pack)
    numbers = {text: number for number, text in enumerate(cases.texts)}

    def read(texts: list[str]) -> Tokens:
        return cases.tokens.only(np.array([numbers[text] for text in texts]))

    def measure(positions: Ints) -> tuple[Collection, Values] | None:
        if len(positions) <= _SIZES[0]:
            return None
        collection = Collection.of([problems[at] for at in positions.tolist()], read)
        return (collection, collection.values(_VIEWS, jobs)) if collection.size > _SIZES[0] else None

    with ThreadPoolExecutor(1) as pool:
        # Most inputs are of one genre, so a second core measures the whole while the first finds out.
        whole = pool.submit(measure, np.arange(len(problems))) if jobs > 1 else None
        alone = weigh(cases)
    mixtures, found = alone.mixtures.reshape(len(problems), 2, -1), []
    lone_ratios = alone.weighing.within_genre * coverage(alone.comparisons.context)
    for positions in (groups := genre_groups(mixtures)):
        if measured := whole.result() if whole and len(groups) == 1 else measure(positions):
            collection, values = measured
            likeness = np.interp(resemblance(mixtures[positions]), _RESEMBLANCES, (0, 1))
            trust = likeness * np.interp(collection.size, _SIZES, (0, 1))
            is_guest = (likeness < 1) | (len(positions) < _MAJORITY * len(problems))
            measurements = COHORT_DESIGN.measurements({**values, "lone ratio": lone_ratios[positions]}, len(positions))
            found.append(Cohort(positions, is_guest, trust, measurements, collection.shorter_sides))
    return cases, alone, found
