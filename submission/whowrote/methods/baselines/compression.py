"""Verification by how well each text compresses under the other's model: PAN's second baseline since 2020.

The model is prediction by partial matching (Cleary and Witten 1984), with escape method C and no exclusions.
"""

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from whowrote.methods.baselines.pairwise import Pair, PairwiseBaseline
from whowrote.models import Model
from whowrote.problems import NON_ANSWER
from whowrote.scoring.probability import sigmoid
from whowrote.workers import in_threads

ORDER = 5  # characters of context
_UNSEEN_BITS = 8  # for a character that the model's text lacks
_UNDECIDED_WITHIN = 0.05


def _ngram_numbers(text: str) -> list[Ints]:
    """For each length from 0 to ORDER + 1, a number for the n-gram that ends at each position."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.int64)
    numbers, symbols = [np.zeros_like(codes)], codes.max() + 1
    for _ in range(ORDER + 1):
        numbers.append(np.unique(np.roll(numbers[-1], 1) * symbols + codes, return_inverse=True)[1])
    return numbers


def _bits_a_character(numbers: list[Ints], learned: range, coded: range) -> float:
    """Codes one stretch of the text with the counts of another. No context reaches back past a stretch's start."""
    bits, is_pending, size = 0.0, np.ones(len(coded), bool), len(numbers[0])
    for order in range(ORDER, -1, -1):
        contexts, ngrams = np.roll(numbers[order], 1), numbers[order + 1]
        seen = slice(learned.start + order, learned.stop)
        counts, context_of = np.bincount(ngrams[seen], minlength=size), np.zeros(size, int)
        context_of[ngrams[seen]] = contexts[seen]
        escapes = np.bincount(context_of[counts > 0], minlength=size)
        totals = np.bincount(contexts[seen], minlength=size) + escapes
        at = np.flatnonzero(is_pending[order:]) + order + coded.start
        at = at[totals[contexts[at]] > 0]  # a context that was never seen is passed over at no cost
        hits = counts[ngrams[at]]
        bits -= np.log2(np.where(hits > 0, hits, escapes[contexts[at]]) / totals[contexts[at]]).sum()
        is_pending[at[hits > 0] - coded.start] = False
    return float(bits + _UNSEEN_BITS * is_pending.sum()) / len(coded)


def cross_entropies(pair: Pair) -> tuple[float, float]:
    """Of the second text under the first's model, and the other way round."""
    numbers = _ngram_numbers("".join(pair))
    first, second = range(len(pair[0])), range(len(pair[0]), len(numbers[0]))
    return _bits_a_character(numbers, first, second), _bits_a_character(numbers, second, first)


def features(pairs: list[Pair], jobs: int) -> Floats:
    """The mean of each pair's two cross-entropies, and the gap between them."""
    one, other = np.transpose(list(in_threads(cross_entropies, pairs, jobs)))
    return np.column_stack(((one + other) / 2, abs(one - other)))


class Compression(PairwiseBaseline):
    name = "compression"

    def scores(self, pairs: list[Pair], model: Model, part: str) -> Floats:
        weights, offset = model.array(f"{part}/weights", "f", (2,)), model.array(f"{part}/offset", "f", (1,))
        found = sigmoid(features(pairs, self.options.jobs) @ weights + offset)
        return np.where(self.options.may_abstain & (abs(found - NON_ANSWER) < _UNDECIDED_WITHIN), NON_ANSWER, found)
