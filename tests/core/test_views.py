import numpy as np
import pytest

from whowrote.features.named import Feature, FeatureList
from whowrote.features.naming import Ngram
from whowrote.features.views import VIEWS
from whowrote.methods.attributor.features import NETWORK_FEATURES
from whowrote.methods.verifier.cohorts import COHORT_DESIGN
from whowrote.scoring.scorer import SCORER_FEATURES


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
class TestEveryView:
    def test_each_symbol_comes_from_a_token_of_its_own_text(self, view, tokens):
        stream = view.read(tokens)
        texts = np.searchsorted(tokens.bounds, stream.origins, "right") - 1
        assert texts.tolist() == np.repeat(np.arange(len(tokens)), np.diff(stream.bounds)).tolist() != []

    def test_spreading_loses_no_weight(self, view, tokens):
        vocabulary = view.count(tokens, shared_only=True).most_widespread(300)
        weights, (counts, _) = np.random.default_rng(0).normal(size=len(vocabulary)), view.tally(tokens, vocabulary)
        assert view.spread(tokens, vocabulary, weights).sum() == pytest.approx(weights[counts[-1] > 0].sum())

    def test_an_ngram_has_a_name(self, view, tokens):
        assert view.name_ngram(Ngram(tokens, view.read(tokens), np.array([3]), max(view.orders))).strip()


def test_features_are_stacked_by_name_and_not_by_the_order_of_their_values():
    features = FeatureList(Feature("a", "", centre=1, scale=2), Feature("b", ""))
    assert features.stack({"b": 5, "a": [1, 3]}, (2,)).tolist() == [[0, 5], [4, 5]]


def test_no_model_has_two_features_of_one_name():
    for names in (*NETWORK_FEATURES.values(), *SCORER_FEATURES.values(), COHORT_DESIGN.names):
        assert len(set(names)) == len(names)
