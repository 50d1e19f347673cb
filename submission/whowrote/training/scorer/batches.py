"""Batches of sides with the truth about every two of them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pan_evaluator.arrays import Bools, Floats
from whowrote.scoring.background import Background, Profiles
from whowrote.scoring.tallies import SPANS, Tallies
from whowrote.training.scorer.scenarios import Scenario
from whowrote.training.scorer.sides import Side, varied_lengths

SIDES = 96
_GENRES_IN_A_MIX = 4
_CLOSEST = 0.1  # without topic labels, this share of the two-writer pairs stands in for those that share one


@dataclass(frozen=True)
class SideBatch:
    """Each mask is sides by sides."""

    profiles: Profiles
    writers: list[str]
    tokens: Floats
    one_writer: Bools
    two_writers: Bools
    one_topic: Bools  # of the two-writer pairs
    one_corpus: Bools
    unlike_genres: Bools
    topic_share: float  # of the two-writer pairs' weight

    @classmethod
    def of(cls, sides: Sequence[Side], tallies: Tallies, background: Background) -> "SideBatch":
        def alike(labels: Sequence[object]) -> Bools:
            numbers = np.unique(list(map(str, labels)), return_inverse=True)[1]
            return numbers[:, None] == numbers

        same_name, unlike = alike([side.writer for side in sides]), ~alike([side.corpus.genre for side in sides])
        two = ~same_name & (alike([(side.corpus.name, side.circle) for side in sides]) | unlike)
        if any(side.corpus.rivals is not None for side in sides):
            two &= unlike | [[a.corpus.are_two_people(a.writer, b.writer) for b in sides] for a in sides]
        profiles = background.profiles(tallies)
        if is_labelled := any(side.topics for side in sides):
            one_topic = np.array([[not a.topics.isdisjoint(b.topics) for b in sides] for a in sides])
        else:
            one_topic = _closest_subjects(profiles, tallies.totals[:, 0], two)
        one = same_name & ~np.eye(len(sides), dtype=bool)
        return cls(
            profiles,
            [side.writer for side in sides],
            tallies.totals[:, 0],
            one,
            two,
            one_topic & two,
            alike([side.corpus.name for side in sides]),
            unlike,
            0.75 if is_labelled else 0.2,
        )

    def pair_weights(self) -> tuple[Floats, Floats]:
        """Of one-writer and of two-writer pairs; each kind sums to 1."""
        one, two, hard = (mask / max(1, mask.sum()) for mask in (self.one_writer, self.two_writers, self.one_topic))
        share = self.topic_share * min(1, self.one_topic.sum() / 20)
        return one, (1 - share) * two + share * hard


def _closest_subjects(profiles: Profiles, tokens: Floats, among: Bools) -> Bools:
    subjects = profiles.residuals[:, SPANS[-1]]
    # Long texts overlap more by habit alone. Picking them would turn length into evidence.
    closeness = subjects @ subjects.T
    order = np.argsort(np.where(among, np.minimum.outer(tokens, tokens), np.inf), axis=None, kind="stable")[
        : among.sum()
    ]
    chosen = np.zeros(among.shape, bool)
    for band in np.array_split(order, 6):
        chosen.flat[band[np.argsort(-closeness.flat[band])[: int(_CLOSEST * len(band))]]] = True
    return chosen | chosen.T


def _tallies(scenario: Scenario, sides: Sequence[Side]) -> Tallies:
    return scenario.pool.chunked.tallies([side.chunks for side in sides], scenario.background.vocabularies)


def plain_batch(scenario: Scenario, draw: random.Random) -> SideBatch:
    sides = scenario.pool.draw(draw, SIDES, varied_lengths(draw, of_books=scenario.pool.chunked.has_books))
    return SideBatch.of(sides, _tallies(scenario, sides), scenario.background)


def batch_with_reference(scenario: Scenario, draw: random.Random) -> SideBatch | None:
    """As when a user supplies comparable texts. None if the corpus has too few writers to lend any."""
    sides = scenario.pool.draw(draw, min(SIDES, len(scenario.pool.sources)), varied_lengths(draw))
    size, length = draw.choice((10, 25, 60, 120)), draw.choice((250, 500, 1000))
    reference = scenario.pool.draw(draw, size, lambda: length, barred={side.writer for side in sides})
    if len(reference) < 8:
        return None
    return SideBatch.of(
        sides, _tallies(scenario, sides), scenario.background.joined("supplied", _tallies(scenario, reference))
    )


def mixed_batch(scenario: Scenario, draw: random.Random) -> SideBatch | None:
    """Sides from several genres, led by the few writers who have texts in two. None if the language has but one."""
    if not scenario.others:
        return None
    kin = [other for other in scenario.others if not other.sources.keys().isdisjoint(scenario.pool.sources)]
    pools = list(dict.fromkeys([scenario.pool, *kin[:2], *draw.choices(scenario.others, k=_GENRES_IN_A_MIX - 1)]))
    lengths, parts = varied_lengths(draw), []
    for pool in pools:
        shared = [writer for writer in pool.sources if any(writer in own.sources for own in pools if own is not pool)]
        parts.append(pool.draw(draw, SIDES // 2 // len(pools), lengths, first=draw.sample(shared, len(shared))))
    tallies = [_tallies(replace(scenario, pool=pool), sides) for pool, sides in zip(pools, parts, strict=True)]
    joined = Tallies(*map(np.concatenate, zip(*tallies, strict=True)))
    return SideBatch.of([side for sides in parts for side in sides], joined, scenario.background)
