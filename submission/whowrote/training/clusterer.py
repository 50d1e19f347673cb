"""Fits the clusterer's link network on collections drawn from many genres."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, minimize
from scipy.special import expit, logit

from pan_evaluator.arrays import Bools, Floats, Ints
from whowrote.methods.clusterer import FEWEST_TEXTS
from whowrote.methods.clusterer.evidence import link_evidence
from whowrote.methods.clusterer.likeness import LENGTHS, Likeness
from whowrote.methods.clusterer.links import LinkNetwork
from whowrote.methods.intake import admit_collection
from whowrote.text.languages import PACKS
from whowrote.text.tokens import Tokens
from whowrote.training.corpora import Library
from whowrote.training.corpora.writings import WriterCorpus

# PAN's two genres are among these, so the shipped network is measured on genres that it has never met.
UNSEEN_GENRES = ("fiction", "mailing lists", "reviews", "articles")
_COLLECTIONS = 1400
_PARAGRAPH_SHARE, _LONG_SHARE = 0.35, 0.25
_PAIRS_OF_A_TEXT = 12
_BLEND_RIDGE = 100
_FEWEST_WRITERS = 20
_HIDDEN_UNITS, _FITS = 16, 3

Writers = Sequence[Sequence[Sequence[str]]]  # each one's texts, by source


class Collection(NamedTuple):
    texts: list[str]
    writers: Ints


class Example(NamedTuple):
    likeness: Likeness
    chosen: Ints  # of its pairs
    same: Bools  # whether each of those has one writer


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


def _joined(writers: Writers, words: int) -> Writers:
    """Long texts, each made of several sources of one writer."""
    joined = []
    for sources in writers:
        texts: list[list[str]] = []
        parts: list[str] = []
        for own in sources:
            parts += own
            if sum(part.count(" ") for part in parts) >= words:
                texts.append(["\n\n".join(parts)])
                parts = []
        joined.append(texts)
    return [texts for texts in joined if texts]


def _in_thirds(writers: Writers) -> Writers:
    """Paragraphs, of which several may come from one text."""
    pieces = ([own[0].split(" ") for own in sources[:4]] for sources in writers[:300])
    return [
        [[" ".join(own[len(own) * part // 3 : len(own) * (part + 1) // 3])] for own in texts for part in range(3)]
        for texts in pieces
    ]


def _draw(writers: Writers, random: np.random.Generator) -> Collection:
    def between(low: float, high: float) -> float:
        return float(np.exp(random.uniform(np.log(low), np.log(high))))

    # This sets the prior: paragraphs come several to a writer, while whole documents may nearly all stand alone.
    if random.random() < _PARAGRAPH_SHARE:
        writers = _in_thirds(writers) if random.random() < 0.5 else writers
        size = round(between(FEWEST_TEXTS, 70))
        return draw_collection(writers, size, 1 + between(1.5, 7), round(between(30, 110)), random)
    words, most = round(between(100, 1000)), 150
    if random.random() < _LONG_SHARE and len(long := _joined(writers, longer := round(between(1200, 5000)))) > 10:
        writers, words, most = long, longer, 50
    return draw_collection(writers, round(between(FEWEST_TEXTS, most)), 1 + between(0.08, 5), words, random)


def examples(corpora: Sequence[WriterCorpus]) -> Iterator[Example]:
    random = np.random.default_rng(0)
    named = ((corpus.language, writers_in(corpus)) for corpus in corpora if corpus.names_are_people)
    pools = [(language, writers) for language, writers in named if len(writers) >= _FEWEST_WRITERS]
    for number in range(_COLLECTIONS):
        language, writers = pools[number % len(pools)]
        texts, labels = _draw(writers, random)
        admitted = admit_collection(texts, language)
        if len(kept := [at for at, own in enumerate(admitted) if not own.fault]) >= FEWEST_TEXTS:
            likeness = Likeness.of(Tokens([admitted[at].text for at in kept], PACKS[language]))
            same = np.equal.outer(labels[kept], labels[kept])[np.triu_indices(len(kept), 1)]
            chosen = random.permutation(len(same))[: _PAIRS_OF_A_TEXT * len(kept)]
            yield Example(likeness, chosen, same[chosen])


def _fit_blend(drawn: Sequence[Example]) -> Floats:
    """Logistic regression without negative weights, given each collection's true share of links."""
    rows, offsets, same = [], [], np.concatenate([own.same for own in drawn])
    for likeness, chosen, links in drawn:
        pairs = likeness.similarities[:, *np.triu_indices(len(likeness.lengths), 1)].T
        scores = (pairs - pairs.mean(axis=0))[chosen] / likeness.spreads
        rows.append(np.kron(likeness.length_shares, np.column_stack((scores, -np.ones(len(scores))))))
        offsets.append(np.full(len(links), logit((links.sum() + 0.5) / (len(links) + 1))))
    design, offset = np.concatenate(rows).astype(float), np.concatenate(offsets)

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds, ridge = design @ weights + offset, _BLEND_RIDGE * weights
        value = (np.logaddexp(0, odds) - same * odds).sum() + ridge @ weights / 2
        return value, (expit(odds) - same) @ design + ridge

    fit = minimize(loss, np.full(design.shape[1], 0.1), jac=True, bounds=Bounds(0), options={"maxiter": 60})
    return fit.x.reshape(len(LENGTHS), -1)[:, :-1].astype(np.float32)


def fit_network(drawn: Sequence[Example]) -> LinkNetwork:
    """The mean log odds of several fits, laid side by side as one wider network."""
    from sklearn.neural_network import MLPClassifier

    blend, same = _fit_blend(drawn), np.concatenate([own.same for own in drawn])
    evidence = np.concatenate([link_evidence(own.likeness, blend)[own.chosen] for own in drawn])
    mean, spread = evidence.mean(axis=0), evidence.std(axis=0)
    scaled, fits = (evidence - mean) / spread, []
    for seed in range(_FITS):
        fit = MLPClassifier([_HIDDEN_UNITS], alpha=0.3, batch_size=1000, random_state=seed, learning_rate_init=0.004)
        for _ in range(12):
            fit.partial_fit(scaled, same, classes=[False, True])
        fits.append(fit)
    hidden = np.hstack([fit.coefs_[0] for fit in fits]) / spread[:, None]
    return LinkNetwork(
        blend,
        hidden,
        np.concatenate([fit.intercepts_[0] for fit in fits]) - mean @ hidden,
        np.concatenate([fit.coefs_[1][:, 0] for fit in fits]) / _FITS,
        np.mean([fit.intercepts_[1] for fit in fits], axis=0),
    )


def train_clusterer(library: Library) -> LinkNetwork:
    return fit_network(list(examples(library.for_fitting(UNSEEN_GENRES))))
