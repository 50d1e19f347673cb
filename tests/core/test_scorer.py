"""What makes the scorer's ratios honest."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.methods.verifier.storage import shipped_model
from whowrote.scoring.background import mixture_of, shipped_background
from whowrote.scoring.combiner import CAUTIONS, UNLIKE_GENRES
from whowrote.scoring.comparison import Comparisons
from whowrote.scoring.tallies import Tallies
from whowrote.scoring.trials import Trials


@pytest.fixture(scope="module")
def weigh(tokens):
    background = shipped_background("en")
    texts = Tallies.of(tokens, background.vocabularies)
    return lambda *sides: shipped_model().scorer.weigh(texts, sides, background)


def test_a_pairs_ratio_owes_nothing_to_its_company_or_its_direction(weigh):
    [alone] = weigh([0], [1]).weighing.log_ratios
    others = [[number % 12] for number in range(5, 47)]
    assert weigh(*others, [0], [1], *others).weighing.log_ratios[21] == alone
    assert weigh([1], [0]).weighing.log_ratios == pytest.approx([alone], abs=1e-5)


def any_pairs(seed):
    """Comparisons from all over the range that the combiner was fitted on."""
    random, scaling = np.random.default_rng(seed), shipped_model().scorer.combiner.scaling
    return Comparisons(*(mean + 1.5 * spread * random.normal(size=(20, len(mean))) for mean, spread in scaling))


@given(st.integers(0, 10**6))
def test_the_parts_add_up_and_no_caution_adds_weight(seed):
    combiner, pairs = shipped_model().scorer.combiner, any_pairs(seed)
    weighing = combiner.weigh(pairs)
    assert combiner.parts(pairs.at(0), weighing.slopes[0], weighing.stages[0, 0]).sum() == pytest.approx(
        weighing.stages[0, 0]
    )
    for caution, before, after in zip(CAUTIONS, abs(weighing.stages), abs(weighing.stages[1:]), strict=False):
        # Across genres a little evidence of its own is left, too little for a verdict.
        assert (after <= np.maximum(before, np.log(2) * (caution == UNLIKE_GENRES)) + 1e-9).all(), caution
    low, high = combiner.widest_bounds
    assert ((low <= weighing.log_ratios) & (weighing.log_ratios <= high)).all()


@given(st.integers(0, 10**6))
def test_more_of_a_shared_subject_never_speaks_for_one_writer(seed):
    combiner, pairs = shipped_model().scorer.combiner, any_pairs(seed)
    closer = pairs._replace(
        context=pairs.context + 0.1 * (np.arange(pairs.context.shape[1]) == pairs.context.shape[1] - 1)
    )
    assert (combiner.weigh(closer).within_genre <= combiner.weigh(pairs).within_genre + 1e-9).all()


def test_the_mixture_finds_the_genre_that_counts_were_drawn_from():
    background = shipped_background("es")
    counts = np.random.default_rng(0).poisson(background.rates * 2000).astype(np.float32)
    mixtures = mixture_of(counts, background.rates)
    assert mixtures.argmax(axis=1).tolist() == list(range(len(background.genres)))
    assert mixtures.sum(axis=1) == pytest.approx(1, abs=1e-5)


def test_bounds_grow_with_the_trials_and_shrink_with_misleading_ones():
    def bounds(size, misleading=0):
        same = np.arange(2 * size) < size
        log_ratios = np.where(same | (np.arange(2 * size) >= 2 * size - misleading), 13.0, -13.0)
        return np.exp(Trials(log_ratios, same, same * 0, np.full(2 * size, "en")).bounds())

    assert bounds(99) == pytest.approx((1 / 100, 100), rel=0.08)
    assert bounds(999) == pytest.approx((1 / 1000, 1000), rel=0.08)
    assert bounds(999, misleading=9)[1] == pytest.approx(100, rel=0.08)
