"""Finds the passages that texts have in common, also where one was re-typed or lightly edited.

Runs of four words are the seeds. Seeds that follow each other in step, in both texts, make a passage.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pan_evaluator.arrays import Ints
from whowrote.text.cleaning.words import Words

_SEED = 4
_LONGEST_STEP = 14  # words from one seed to the next: room for two or three edits in a row
_MOST_DRIFT = 4  # words that an edit may add or drop
# Writers share "at the end of the day" by chance. How many words are no chance depends on where they stand.
_WITH_EDITS, _UNBROKEN, _AS_A_SENTENCE = 14, 10, 8
_EDGE_WORDS = 30  # a whole line of any length counts this near to the start or the end of both texts
_SENTENCE_MARKS = frozenset(".?!;·:\n")


class Passage(NamedTuple):
    """Words `first` up to `end` of text number `text`, which also stand in text number `other`."""

    text: int
    first: int
    end: int
    other: int
    is_edited: bool


def opens_sentence(words: Words, word: int) -> bool:
    return not _SENTENCE_MARKS.isdisjoint(words.before(word))


class Seeds:
    """The seeds that occur more than once in some texts. A position counts words through all the texts."""

    def __init__(self, texts: Sequence[Words]) -> None:
        self.texts = texts
        self.bounds = np.cumsum([0, *map(len, texts)])
        keys = np.concatenate([text.keys for text in texts])
        pairs = keys[:-1] * np.uint32(0x9E3779B1) + keys[1:]
        seeds = pairs[:-2] * np.uint32(0x85EBCA6B) + pairs[2:]
        entries = seeds.astype(np.int64) << 32 | np.arange(len(seeds))
        entries.sort()
        seeds = entries >> 32
        repeats = (seeds[1:] == seeds[:-1]).nonzero()[0]
        is_repeated = np.zeros(len(entries), bool)
        is_repeated[repeats] = is_repeated[repeats + 1] = True
        entries = entries[is_repeated]
        positions = entries & 0xFFFFFFFF
        numbers = self.bounds.searchsorted(positions, "right") - 1
        is_inside = positions + _SEED <= self.bounds[numbers + 1]
        self._seeds, self._positions, self._numbers = entries[is_inside] >> 32, positions[is_inside], numbers[is_inside]

    def passages(self, groups: Ints) -> list[Passage]:
        """Between texts of different groups. `groups` has a number for each text; a group's texts are neighbours."""
        # Each occurrence is matched with the nearest one in another group on either side, so the work stays linear.
        seeds, own_groups = self._seeds, groups[self._numbers]
        opens_run = np.ones(len(seeds) + 1, bool)
        opens_run[1:-1] = (seeds[1:] != seeds[:-1]) | (own_groups[1:] != own_groups[:-1])
        run_bounds, runs = opens_run.nonzero()[0], opens_run[:-1].cumsum()
        own = np.concatenate((np.arange(len(seeds)),) * 2)
        other = np.concatenate((run_bounds[runs - 1] - 1, run_bounds[runs])).clip(0, len(seeds) - 1)
        matches = (seeds[own] == seeds[other]) & (own_groups[own] != own_groups[other])
        return self._chain(own[matches], other[matches]) if matches.any() else []

    def _chain(self, own: Ints, other: Ints) -> list[Passage]:
        order = (self._numbers[other] << 32 | self._positions[own]).argsort()
        own, other = own[order], other[order]
        here, there = self._positions[own], self._positions[other]
        texts, others = self._numbers[own], self._numbers[other]
        steps = here[1:] - here[:-1]
        is_in_step = (steps <= _LONGEST_STEP) & (np.abs(there[1:] - there[:-1] - steps) <= _MOST_DRIFT)
        opens_chain = np.ones(len(own) + 1, bool)
        opens_chain[1:-1] = ~is_in_step | (texts[1:] != texts[:-1]) | (others[1:] != others[:-1])
        bounds = opens_chain.nonzero()[0]
        first, last = bounds[:-1], bounds[1:] - 1
        added = np.concatenate(([0], np.minimum(steps, _SEED).cumsum()))
        sizes = _SEED + added[last] - added[first]
        at_edges = self._is_at_edge(here[first], texts[first]) & self._is_at_edge(there[first], others[first])
        found = []
        for chain in ((sizes >= _AS_A_SENTENCE) | at_edges).nonzero()[0].tolist():
            text, start, stop = int(texts[first[chain]]), first[chain], last[chain]
            offset = int(self.bounds[text])
            begin, end = int(here[start]) - offset, int(here[stop]) + _SEED - offset
            passage = Passage(text, begin, end, int(others[start]), is_edited=bool(sizes[chain] < end - begin))
            if self._is_no_chance(passage, sizes[chain], at_edges[chain]):
                found.append(passage)
        return found

    def _is_at_edge(self, positions: Ints, texts: Ints) -> Ints:
        return np.minimum(positions - self.bounds[texts], self.bounds[texts + 1] - positions) <= _EDGE_WORDS

    def _is_no_chance(self, passage: Passage, size: int, at_edges: bool) -> bool:
        words, ends = self.texts[passage.text], (passage.first, passage.end)
        if size >= (_WITH_EDITS if passage.is_edited else _UNBROKEN):
            return True
        if at_edges and all("\n" in words.before(word) for word in ends):
            return True
        return size >= _AS_A_SENTENCE and all(opens_sentence(words, word) for word in ends)
