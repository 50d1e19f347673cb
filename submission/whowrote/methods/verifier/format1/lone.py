"""Measurements for one problem, from its own texts and a reference alone.

Against an unlike background any two texts of one genre look alike. So the measurements set the likeness of the
two sides against the likeness of each text's own halves, which share the genre too.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Floats
from whowrote.features.named import Feature, FeatureList, Values
from whowrote.methods.verifier.format1.reference import LONE_VIEWS, QuarterCounts, Reference, plain_form
from whowrote.problems import VerificationProblem
from whowrote.scoring.calibration import Design, Measurements, log_joint_length
from whowrote.scoring.space import CohortSpace, unit_rows
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import cut
from whowrote.text.tokens import Tokens

_MAX_CHI_SQUARE = 12  # one name or topic word must not outvote the rest

LONE_DESIGN = Design(
    evidence=FeatureList(
        Feature("shared habits", "cosine between the sides, less what the reference's writers also do"),
        Feature("shared habits against halves", "the same, as a share of the cosine between a text's own halves"),
        Feature("distance", "log of the distance between the sides, over that between halves"),
        Feature("count gaps", "log of the mean chi-square between the sides' counts"),
    ),
    modifiers=FeatureList(
        Feature("joint length", "log of the sides' joint length in tokens"),
        Feature("reference size", "log of the number of reference passages"),
    ),
    offsets=FeatureList(
        Feature("known texts", "log of their number"),
        Feature("length gap", "size of the log ratio between a known text's length and the unknown one's"),
        Feature("several known texts", "1 if there are"),
        Feature("known agreement", "mean cosine among the known texts"),
    ),
)


@dataclass(frozen=True)
class Excerpts:
    """A problem's distinct known texts and, last, its unknown one."""

    texts: list[str]
    tokens: Tokens

    @classmethod
    def of(cls, problem: VerificationProblem, pack: LanguagePack) -> "Excerpts":
        texts = [*sorted({plain_form(text) for text in problem.known}), plain_form(problem.unknown)]
        return cls(texts, Tokens(texts, pack))

    def bare_reference(self) -> Reference:
        """For a language with no shipped reference: the case's own passages."""
        return Reference.of([passage for text in self.texts for passage in cut(text, 4)], self.tokens.pack, "bare")


def _distance(table: QuarterCounts, space: CohortSpace, counts: Floats, totals: Floats) -> tuple[float, Floats]:
    """The log of the squared distance between the sides, over what the distances between halves predict."""
    known = len(counts) - 1
    shares = np.array([*[1 / known] * known, -1], np.float32) / np.sqrt(totals)
    found = (shares @ space.vectors(counts, totals)) ** 2
    expected = shares**2 @ space.contrasts(table.quarters, table.totals)[0] ** 2 / 4
    found_sum, expected_sum = found.sum() + 1e-6, expected.sum() + 1e-6
    return np.log(found_sum / expected_sum), found / found_sum - expected / expected_sum


def _count_gaps(counts: Floats, totals: Floats) -> tuple[float, Floats]:
    """The log of the mean chi-square between the sides' counts, which owes nothing to the reference's rates."""
    both, share = counts.sum(axis=0), totals[-1] / totals.sum()
    seen = both > 1
    squares = np.minimum((counts[-1] - both * share) ** 2 / (both * share * (1 - share) + 1e-9), _MAX_CHI_SQUARE) * seen
    total, number = squares.sum() + 1, seen.sum() + 1
    return np.log(total / number), squares / total - seen / np.float32(number)


def _shared_habits(halves: Floats) -> Floats:
    """Each n-gram's part in the cosine between the sides: plain, and as a share of that between a text's halves."""
    within = np.einsum("ti,ti->t", halves[:, 0], halves[:, 1])
    attainable = np.sqrt(max(within[:-1].mean(), 0.01) * max(within[-1], 0.01)) + 0.02
    wholes = halves.mean(axis=1)
    parts = wholes[:-1].mean(axis=0) * wholes[-1]
    return np.stack((parts, parts / attainable))


@dataclass(frozen=True)
class HalvesComparison:
    """A case's measurements, with the evidence broken down by view and by n-gram.

    Its four measures are shared habits, shared habits against the texts' own halves, distance, and gaps in counts.
    """

    measurements: Measurements
    by_view: NDArray[np.float64]  # measures by views; its row sums are the evidence
    by_ngram: list[Floats]  # for each view, measures by n-grams; first-order parts for the two logarithms


def compare(case: Excerpts, reference: Reference) -> HalvesComparison:
    passages = case.tokens.quartered(len(case.tokens))
    tables = [
        QuarterCounts.of(own.view, passages, table.vocabulary)
        for own, table in zip(LONE_VIEWS, reference.tables, strict=True)
    ]
    blocks, gaps = [], []
    for view, table, space in zip(LONE_VIEWS, tables, reference.spaces, strict=True):
        quarters, totals = table.quarters, table.totals
        vectors = space.vectors(quarters[:, ::2] + quarters[:, 1::2], totals[:, ::2] + totals[:, 1::2])
        blocks.append(unit_rows(vectors) * view.scale(len(table.vocabulary)))
        whole = quarters.sum(axis=1), totals.sum(axis=1)
        gaps.append((_distance(table, space, *whole), _count_gaps(*whole)))
    halves = unit_rows(np.concatenate(blocks, axis=2))
    residuals = unit_rows(reference.residuals(np.concatenate(halves)).reshape(halves.shape))
    ends = np.cumsum([len(table.vocabulary) for table in tables])[:-1]
    shared = np.split(_shared_habits(residuals), ends, axis=1)
    by_view = np.array(
        [[*habits.sum(axis=1), a[0], b[0]] for habits, (a, b) in zip(shared, gaps, strict=True)], float
    ).T
    by_ngram = [np.vstack((habits, a[1], b[1])) for habits, (a, b) in zip(shared, gaps, strict=True)]

    known = len(case.texts) - 1
    wholes = unit_rows(residuals[:-1].mean(axis=1))
    agreement = (np.square(wholes.sum(axis=0)).sum() - known) / max(1, known * (known - 1)) if known > 1 else 0
    lengths = case.tokens.lengths[:-1].sum(), case.tokens.lengths[-1]
    values: Values = {
        **dict(zip(LONE_DESIGN.evidence.names, by_view.sum(axis=1), strict=True)),
        "joint length": log_joint_length(*lengths),
        "reference size": np.log(len(reference)),
        "known texts": np.log(known),
        "length gap": abs(np.log((lengths[0] / known + 1) / (lengths[1] + 1))),
        "several known texts": known > 1,
        "known agreement": agreement,
    }
    return HalvesComparison(LONE_DESIGN.measurements(values, 1), by_view, by_ngram)
