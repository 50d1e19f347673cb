"""What the verifier's and the attributor's numerical steps must do, whatever their constants."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

from whowrote.methods.attributor.features import MATCH_FEATURES, NGRAM_FEATURES
from whowrote.methods.attributor.kernels import Kernels, products
from whowrote.methods.attributor.matching import Matches
from whowrote.methods.attributor.model import attributor_model
from whowrote.methods.attributor.tables import tabulate
from whowrote.methods.attributor.views import ATTRIBUTION_VIEWS
from whowrote.scoring.probability import sigmoid, softmax
from whowrote.scoring.similarity import centred_cosines, neighbour_smoothed, standardised, style_similarity, whitened
from whowrote.scoring.space import CohortSpace
from whowrote.text.languages import PACKS
from whowrote.text.tokens import Tokens

WRITERS = np.repeat(np.arange(3), 4)
SEEDS = st.integers(0, 10**6)


def test_style_similarity_is_a_cosine_that_finds_each_texts_writer(tokens):
    style = style_similarity(tokens)
    assert style == pytest.approx(style.T, abs=1e-5)
    assert style.diagonal() == pytest.approx(1, abs=1e-4)
    assert np.linalg.eigvalsh(style).min() > -1e-4
    sharp = standardised(whitened(style, np.zeros_like(style)))
    for similarity in (standardised(style), sharp, standardised(neighbour_smoothed(sharp))):
        assert WRITERS[similarity.argmax(axis=1)].tolist() == WRITERS.tolist()


def test_style_similarity_follows_the_texts_and_not_their_order(tokens):
    order = np.random.default_rng(0).permutation(len(tokens))
    assert style_similarity(tokens.only(order)) == pytest.approx(
        style_similarity(tokens)[np.ix_(order, order)], abs=1e-3
    )


@given(SEEDS)
def test_standardised_pairs_have_mean_0_and_spread_1(seed):
    vectors = np.random.default_rng(seed).normal(size=(6, 4)).astype(np.float32)
    pairs = standardised(vectors @ vectors.T)[~np.eye(6, dtype=bool)]
    assert (pairs.mean(), pairs.std()) == pytest.approx((0, 1), abs=1e-4)


@given(SEEDS)
def test_centred_cosines_are_the_cosines_of_centred_vectors(seed):
    vectors = np.random.default_rng(seed).normal(2, size=(5, 8))
    centred = vectors - vectors.mean(axis=0)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True)
    assert centred_cosines(vectors @ vectors.T)[0] == pytest.approx(centred @ centred.T)


def test_texts_of_one_length_are_not_alike_for_that_alone():
    random, totals = np.random.default_rng(0), np.repeat(np.float32([100, 3000]), 30)
    counts = random.poisson(totals[:, None] / np.arange(20, 2020)).astype(np.float32)
    _, vectors = CohortSpace.fit(counts, totals)
    short = vectors[:30] / np.linalg.norm(vectors[:30], axis=1, keepdims=True)
    assert abs((short @ short.T)[np.triu_indices(30, 1)].mean()) < 0.02


def test_a_word_that_comes_in_a_burst_is_told_from_one_that_is_spread():
    filler = [f"w{number}x" for number in range(72)]
    text = " ".join(
        ["burst"] * 8 + [word for at, word in enumerate(filler) for word in (word, *["even"] * (at % 9 == 0))]
    )
    [view] = (view for view in ATTRIBUTION_VIEWS if view.name == "lower-case words")
    tokens = Tokens([text, text, text], PACKS["en"])
    table = tabulate(view, tokens, np.array([0, 1]))
    bursts = table.features[:, NGRAM_FEATURES.names.index("bursts within texts")]
    burst, even = (view.count(Tokens([word], PACKS["en"])).keys[0] for word in ("burst", "even"))
    assert bursts[table.keys == burst] > 1 > 0 > bursts[table.keys == even]
    assert products(table.values) == pytest.approx((table.values @ table.values.T).toarray(), rel=1e-4)


def test_each_named_score_favours_the_texts_writer(tokens):
    known = np.flatnonzero(np.arange(12) % 4 > 0)
    kernels = Kernels.of(
        tokens.only(np.append(known, [0, 4, 8])), WRITERS[known], attributor_model().networks["weighting"]
    )
    features = Matches(kernels, np.zeros((3, 3), np.float32)).fixed
    assert np.isfinite(features).all()
    for name in ("score", "lead", "words score", "mean closeness", "style score", "profile lead", "smoothed S-norm"):
        assert features[..., MATCH_FEATURES.names.index(name)].argmax(axis=1).tolist() == [0, 1, 2], name


@given(st.lists(st.floats(-800, 800), min_size=1, max_size=5))
def test_sigmoid_and_softmax_are_scipys(values):
    assert sigmoid(values) == pytest.approx(special.expit(values))
    assert softmax(np.array(values)) == pytest.approx(special.softmax(values))
