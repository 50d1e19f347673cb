"""Fits the clusterer's link network on collections drawn from many genres."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.methods.clusterer import FEWEST_TEXTS
from whowrote.methods.clusterer.evidence import link_evidence
from whowrote.methods.clusterer.links import LinkNetwork
from whowrote.methods.intake import admit_collection
from whowrote.text.languages import PACKS
from whowrote.text.tokens import Tokens
from whowrote.training.corpora import Library
from whowrote.training.corpora.writings import WriterCorpus

# PAN's two genres are among these, so the shipped network is measured on genres that it has never met.
UNSEEN_GENRES = ("fiction", "mailing lists", "reviews", "articles")
_COLLECTIONS = 700
_PAIRS_OF_A_COLLECTION = 500
_FEWEST_WRITERS = 20
_HIDDEN_UNITS, _FITS = 16, 3

Writers = Sequence[Sequence[Sequence[str]]]  # each one's texts, by source


class Collection(NamedTuple):
    texts: list[str]
    writers: Ints


def _excerpt(text: str, words: int, random: np.random.Generator) -> str:
    """About so many words, from the start of a sentence to the end of one."""
    chunks = text.split(" ")
    starts = np.array([0, *(at for at, chunk in enumerate(chunks[:-1], 1) if chunk.endswith((".", "?", "!")))])
    first = random.choice(starts[starts <= max(0, len(chunks) - words)])
    ends = starts[(starts >= first + 0.8 * words) & (starts <= first + 1.5 * words)]
    return " ".join(chunks[first : ends[0] if len(ends) else first + words])


def writers_in(corpus: WriterCorpus) -> Writers:
    return [list(sources.values()) for sources in corpus.by_writer().values()]


def draw_collection(writers: Writers, size: int, each: float, words: int, random: np.random.Generator) -> Collection:
    """Up to `size` texts, about `each` to a writer. No two of a writer's texts have one source."""
    texts: list[str] = []
    labels: list[int] = []
    # Writers with too few sources come last, or collections of many texts to a writer would hardly occur.
    for writer in sorted(random.permutation(len(writers)).tolist(), key=lambda own: len(writers[own]) < int(each)):
        for source in random.permutation(len(writers[writer]))[: min(1 + random.poisson(each - 1), size - len(texts))]:
            own = writers[writer][source]
            texts.append(_excerpt(own[random.integers(len(own))], round(words * random.lognormal(0, 0.3)), random))
            labels.append(writer)
        if len(texts) == size:
            break
    return Collection(texts, np.array(labels))


def examples(corpora: Sequence[WriterCorpus]) -> Iterator[tuple[Floats, Bools]]:
    """For each drawn collection, some pairs' evidence, and whether they have one writer."""
    random = np.random.default_rng(0)
    named = ((corpus.language, writers_in(corpus)) for corpus in corpora if corpus.names_are_people)
    pools = [(language, writers) for language, writers in named if len(writers) >= _FEWEST_WRITERS]
    for number in range(_COLLECTIONS):
        language, writers = pools[number % len(pools)]
        # Drawn apart from each other, so that the length of the texts says nothing about the number of writers.
        size, each, words = np.exp(random.uniform(np.log([FEWEST_TEXTS, 1, 35]), np.log([150, 7, 900])))
        texts, labels = draw_collection(writers, round(size), each, round(words), random)
        admitted = admit_collection(texts, language)
        if len(kept := [at for at, own in enumerate(admitted) if not own.fault]) < FEWEST_TEXTS:
            continue
        evidence = link_evidence(Tokens([admitted[at].text for at in kept], PACKS[language]))
        same = np.equal.outer(labels[kept], labels[kept])[np.triu_indices(len(kept), 1)]
        chosen = random.permutation(len(same))[: max(_PAIRS_OF_A_COLLECTION, 15 * len(kept))]
        yield evidence[chosen], same[chosen]


def fit_network(evidence: Floats, same: Bools) -> LinkNetwork:
    """The mean log odds of several fits, laid side by side as one wider network."""
    from sklearn.neural_network import MLPClassifier

    mean, spread = evidence.mean(axis=0), evidence.std(axis=0)
    scaled, fits = (evidence - mean) / spread, []
    for seed in range(_FITS):
        fit = MLPClassifier([_HIDDEN_UNITS], alpha=0.3, batch_size=1000, random_state=seed, learning_rate_init=0.004)
        for _ in range(12):
            fit.partial_fit(scaled, same, classes=[False, True])
        fits.append(fit)
    hidden = np.hstack([fit.coefs_[0] for fit in fits]) / spread[:, None]
    return LinkNetwork(
        hidden,
        np.concatenate([fit.intercepts_[0] for fit in fits]) - mean @ hidden,
        np.concatenate([fit.coefs_[1][:, 0] for fit in fits]) / _FITS,
        np.mean([fit.intercepts_[1] for fit in fits], axis=0),
    )


def train_clusterer(library: Library) -> LinkNetwork:
    evidence, same = zip(*examples(library.for_fitting(UNSEEN_GENRES)), strict=True)
    return fit_network(np.concatenate(evidence), np.concatenate(same))
