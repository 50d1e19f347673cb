"""Why one text went to its candidate: the ridge regression's scores, taken apart by view and by token."""

from dataclasses import dataclass, replace

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.attributor import DefaultAttributor
from whowrote.methods.attributor.arrangement import arrange
from whowrote.methods.attributor.kernels import STYLE_SHARE, Kernels, analyse
from whowrote.methods.attributor.matching import coefficients
from whowrote.methods.attributor.network import shipped_networks
from whowrote.methods.attributor.tables import tabulate
from whowrote.methods.attributor.views import ATTRIBUTION_VIEWS
from whowrote.methods.base import Options
from whowrote.problems import Attribution, AttributionProblem
from whowrote.scoring.similarity import centred_cosines
from whowrote.text.tokens import Tokens

_STYLE_VIEW = "the shared style similarity"


@dataclass(frozen=True)
class Evidence:
    """The scores are the chief feature behind `answer`, but not the only one, so a close call may rank otherwise."""

    answer: Attribution
    winner: str  # the likeliest candidate, even if the answer is none of them
    runner_up: str
    by_view: dict[str, dict[str, float]]  # view, then candidate; a candidate's entries add up to its score
    tokens: Tokens  # of the unknown text alone; passages of it, if it is very long
    by_token: Floats  # above 0 speaks for the winner, below for the runner-up; of the attributor's own views


def explain(problem: AttributionProblem, options: Options) -> Evidence:
    """For a problem with one unknown text and two candidates or more."""
    if len(problem.unknown) != 1 or len(problem.candidates) < 2:
        raise ValueError("evidence needs one unknown text and at least two candidates")
    [answer], [batch] = DefaultAttributor(options).attribute_prose(problem), arrange(problem)
    winner, runner_up, *_ = np.argsort([-answer.probabilities[name] for name in batch.names], kind="stable")
    tokens, weighting = analyse(batch, options.tagger), shipped_networks()["weighting"]
    kernels = Kernels.of(tokens, batch.owners, weighting)
    by_known, (_, scales) = coefficients(kernels.kernel(), batch.owners), centred_cosines(kernels.inner)
    # A candidate is a mixture of the texts' vectors. Centring the mixture is the same as centring the vectors.
    mixtures = np.pad((1 - STYLE_SHARE) * by_known, ((0, 1), (0, 0))) * scales[:, None] * scales[-1]
    mixtures -= mixtures.mean(0)
    by_view, by_token = {}, np.zeros(tokens.lengths[-1])
    for view in ATTRIBUTION_VIEWS:
        table = tabulate(view, tokens, batch.owners)
        vectors = table.weighted(weighting(table.features))
        directions, own = vectors.T @ mixtures, vectors[[-1]].toarray()[0]
        by_view[view.name] = dict(zip(batch.names, ((own - vectors.mean(0)) @ directions).tolist(), strict=True))
        by_token += view.spread(tokens, table.keys, own * (directions[:, winner] - directions[:, runner_up]))
    style_scores = STYLE_SHARE * centred_cosines(kernels.style)[0][-1, :-1] @ by_known
    by_view[_STYLE_VIEW] = dict(zip(batch.names, style_scores.tolist(), strict=True))
    disputed = Tokens(replace(batch, known=[]).texts, tokens.pack)
    return Evidence(answer, batch.names[winner], batch.names[runner_up], by_view, disputed, by_token)
