"""Why one text went to its candidate: the ridge regression's scores, taken apart by view and by token."""

from dataclasses import dataclass, replace

import numpy as np

from whowrote.features.ngrams import Stream
from whowrote.languages.tokens import Tokens
from whowrote.methods import Options
from whowrote.methods.attributor import attribute
from whowrote.methods.attributor.arrangement import arrange
from whowrote.methods.attributor.cues import coefficients
from whowrote.methods.attributor.network import Floats, shipped_networks
from whowrote.methods.attributor.space import STEADY_SHARE, Space, analyse, centred_cosines
from whowrote.methods.attributor.tables import Table, tabulate
from whowrote.methods.attributor.views import VIEWS, Material, View
from whowrote.problems import Attribution, AttributionProblem

_STEADY_VIEW = "the verifier's views together"


@dataclass(frozen=True)
class Evidence:
    """The scores are the chief cue behind `answer`, but not the only one, so a close call may rank otherwise."""

    answer: Attribution
    winner: str  # the likeliest candidate, even if the answer is none of them
    runner_up: str
    by_view: dict[str, dict[str, float]]  # view, then candidate; a candidate's entries add up to its score
    tokens: Tokens  # of the unknown text alone; passages of it, if it is very long
    by_token: Floats  # above 0 speaks for the winner, below for the runner-up; of the attributor's own views
    baseline: float  # with the sum of `by_token`, the winner's score less the runner-up's


def _share_among_tokens(view: View, material: Material, table: Table, by_ngram: Floats) -> Floats:
    """Each n-gram's evidence, in equal parts for the tokens at its occurrences in the last text."""
    reading, first_token = view.read(material), material.tokens.bounds[-2]
    start = reading.stream.bounds[-2]
    symbols, origins = reading.stream.symbols[start:], reading.origins(material.tokens)[start:] - first_token
    keys = Stream(symbols, np.array([0, len(symbols)])).ngrams((view.order,))[0]
    places = np.flatnonzero(np.isin(keys, table.keys))
    columns = np.searchsorted(table.keys, keys[places])
    each = by_ngram[columns] / np.bincount(columns)[columns] / view.order
    covered = origins[places[:, None] + np.arange(view.order)].ravel()
    return np.bincount(covered, np.repeat(each, view.order), material.tokens.lengths[-1]).astype(float)


def explain(problem: AttributionProblem, options: Options) -> Evidence:
    """For a problem with one unknown text and two candidates or more."""
    if len(problem.unknown) != 1 or len(problem.candidates) < 2:
        raise ValueError("evidence needs one unknown text and at least two candidates")
    [answer], [batch] = attribute(problem, options), arrange(problem)
    winner, runner_up, *_ = np.argsort([-answer.probabilities[name] for name in batch.names], kind="stable")
    material, weighting = analyse(batch, options.tagger), shipped_networks()["weighting"]
    space = Space.of(material, batch.owners, weighting)
    by_known, (_, scales) = coefficients(space.kernel(), batch.owners), centred_cosines(space.inner)
    # A candidate is a mixture of the texts' vectors. Centring the mixture is the same as centring the vectors.
    mixtures = np.pad((1 - STEADY_SHARE) * by_known, ((0, 1), (0, 0))) * scales[:, None] * scales[-1]
    mixtures -= mixtures.mean(0)
    by_view, by_token = {}, np.zeros(material.tokens.lengths[-1])
    for view in VIEWS:
        table = tabulate(view, material, batch.owners)
        vectors = table.weighted(weighting(table.traits))
        directions, own = vectors.T @ mixtures, vectors[[-1]].toarray()[0]
        by_view[view.name] = dict(zip(batch.names, ((own - vectors.mean(0)) @ directions).tolist(), strict=True))
        by_token += _share_among_tokens(view, material, table, own * (directions[:, winner] - directions[:, runner_up]))
    steady_scores = STEADY_SHARE * centred_cosines(space.steady)[0][-1, :-1] @ by_known
    by_view[_STEADY_VIEW] = dict(zip(batch.names, steady_scores.tolist(), strict=True))
    first, second = batch.names[winner], batch.names[runner_up]
    lead = sum(scores[first] - scores[second] for scores in by_view.values())
    tokens = Tokens(replace(batch, known=[]).texts, material.tokens.pack)
    return Evidence(answer, first, second, by_view, tokens, by_token, lead - float(by_token.sum()))
