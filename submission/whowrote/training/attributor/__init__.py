"""Makes the attributor's shipped model: how to weigh n-grams, and how to turn features into probabilities.

The model holds no word and no author. It is fitted on generated problems, many of them made open by leaving authors
out of the candidates, and so a user's problem needs no labels beyond its known texts.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import hstack

from pan_evaluator.arrays import Floats, Ints
from whowrote.methods.attributor.arrangement import Batch, arrange
from whowrote.methods.attributor.decision import Posterior, judge, outsider_features, rank
from whowrote.methods.attributor.features import ROUNDS
from whowrote.methods.attributor.kernels import Kernels, analyse
from whowrote.methods.attributor.matching import Matches
from whowrote.methods.attributor.network import Network, Networks, as_model
from whowrote.methods.attributor.tables import tabulate
from whowrote.methods.attributor.views import ATTRIBUTION_VIEWS
from whowrote.models import Model
from whowrote.text.taggers import BUILTIN
from whowrote.training.attributor.fitting import WeightingExample, binary_loss, choice_loss, fit_network, fit_weighting
from whowrote.training.attributor.problems import (
    as_lone_case,
    draw_problem,
    share_of_outsiders,
    vary,
)
from whowrote.training.corpora import Library
from whowrote.training.corpora.catalogue import FAN_FICTION
from whowrote.training.labelled import LabelledAttribution

# el-news, the Federalist papers and PAN12 are left for measuring.
GENRES = ("en-blogs", "en-news", "en-novels", "es-novels", "el-parliament")
_PROBLEMS_FOR_WEIGHTING = 40  # from each corpus
_PROBLEMS_FOR_DECISION = dict.fromkeys(GENRES, 240) | dict.fromkeys(FAN_FICTION, 120)  # the latter vary less
_OUTSIDER = -1


def _problems(library: Library, name: str, count: int, *, closed: bool = False) -> Iterator[LabelledAttribution]:
    rng = random.Random(f"{name} {closed}")
    wholes = library.attribution(name) if name in FAN_FICTION else []
    authors = {} if wholes else library.whole(name).by_writer()
    for number in range(count):
        share = 0.0 if closed else share_of_outsiders(rng, number)
        drawn = vary(rng, rng.choice(wholes), share) if wholes else draw_problem(rng, authors, share)
        yield as_lone_case(rng, drawn) if rng.random() < (0.1 if closed else 0.25) else drawn


def _arranged(labelled: LabelledAttribution) -> tuple[Batch, Ints]:
    [batch] = arrange(labelled.problem)
    author_of = dict(zip(labelled.problem.unknown, labelled.truth, strict=True))
    authors = (author_of[text] for text in batch.unknown)
    return batch, np.array([batch.names.index(author) if author else _OUTSIDER for author in authors])


def _weighting_example(labelled: LabelledAttribution) -> WeightingExample:
    batch, truth = _arranged(labelled)
    tokens = analyse(batch, BUILTIN)
    tables = [tabulate(view, tokens, batch.owners) for view in ATTRIBUTION_VIEWS]
    features = np.vstack([table.features for table in tables], dtype=np.float16)  # half the memory
    return WeightingExample(hstack([table.values for table in tables], "csc"), features, batch.owners, truth)


@dataclass(frozen=True)
class _Example:
    matches: Matches
    truth: Ints
    is_open: bool

    @classmethod
    def of(cls, labelled: LabelledAttribution, weighting: Network) -> "_Example":
        batch, truth = _arranged(labelled)
        kernels = Kernels.of(analyse(batch, BUILTIN), batch.owners, weighting)
        return cls(Matches(kernels), truth, bool(labelled.problem.open_set))

    @property
    def weights(self) -> Floats:
        """The texts of one problem are not independent, so a large problem counts for less than its size."""
        return np.full(len(self.truth), (len(self.truth) + 3) ** -0.6)


# The penalties are those that did best on corpora left out of the fitting. Weaker ones learn each corpus's quirks.
def _fit_candidates(examples: Sequence[_Example], features: Sequence[Floats]) -> Network:
    inputs, sizes, truth, weights = [], [], [], []
    for example, own in zip(examples, features, strict=True):
        inside = example.truth != _OUTSIDER
        inputs.append(own[inside].reshape(-1, own.shape[-1]))
        sizes.append(np.full(inside.sum(), own.shape[1]))
        truth.append(example.truth[inside])
        # PAN's macro-F1 values a rare author as much as a prolific one.
        weights.append(example.weights[inside] * (np.bincount(truth[-1])[truth[-1]] + 1.0) ** -0.35)
    loss = choice_loss(np.concatenate(sizes), np.concatenate(truth), np.concatenate(weights))
    return fit_network(np.vstack(inputs), loss, hidden=10, penalty=0.018)


def _fit_outsiders(examples: Sequence[_Example], features: Sequence[Floats], candidates: Network) -> Network:
    inputs, truth, weights = [], [], []
    for example, own in zip(examples, features, strict=True):
        if example.is_open:
            inputs.append(outsider_features(own, rank(own, candidates)))
            truth.append(example.truth == _OUTSIDER)
            weights.append(example.weights)
    loss = binary_loss(np.concatenate(truth), np.concatenate(weights))
    return fit_network(np.vstack(inputs), loss, hidden=10, penalty=0.048)


def _fit_openness(examples: Sequence[_Example], posteriors: Sequence[Posterior]) -> Network:
    is_open = np.array([example.is_open for example in examples])
    even_odds = np.where(is_open, 1 - is_open.mean(), is_open.mean())
    inputs = np.vstack([posterior.openness_features() for posterior in posteriors])
    return fit_network(inputs, binary_loss(is_open, even_odds), hidden=4, penalty=4e-3)


def _fit_decision(examples: Sequence[_Example]) -> dict[str, Network]:
    networks: dict[str, Network] = {}
    features = [example.matches.fixed for example in examples]
    for number in range(ROUNDS):
        candidates = networks[f"candidate{number}"] = _fit_candidates(examples, features)
        networks[f"outsider{number}"] = _fit_outsiders(examples, features, candidates)
        posteriors = [judge(own, networks, number) for own in features]
        features = [
            example.matches.given(posterior.beliefs()) for example, posterior in zip(examples, posteriors, strict=True)
        ]
    return networks | {"openness": _fit_openness(examples, posteriors)}


def fit_networks(library: Library, names: Sequence[str] = GENRES + FAN_FICTION) -> Networks:
    """Benchmarks leave out some `names`, to measure on them."""
    closed = (drawn for name in names for drawn in _problems(library, name, _PROBLEMS_FOR_WEIGHTING, closed=True))
    weighting = fit_weighting([_weighting_example(drawn) for drawn in closed])
    mixed = (drawn for name in names for drawn in _problems(library, name, _PROBLEMS_FOR_DECISION[name]))
    return {"weighting": weighting, **_fit_decision([_Example.of(drawn, weighting) for drawn in mixed])}


def train_attributor(library: Library) -> Model:
    """The model to save as `shipped_path("attributor")`."""
    return as_model(fit_networks(library))
