"""Measures of one clustering problem (Stamatatos et al. 2016)."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np

Link = tuple[str, str, float]


def bcubed(authors: Sequence[Hashable], clusters: Sequence[Hashable]) -> tuple[float, float, float]:
    """F, precision and recall (Amigó et al. 2009), from each document's author and cluster.

    A document's precision is the share of its cluster that has its author, and its recall the share of its author's
    documents that its cluster has. F is the harmonic mean of their means.
    """
    written, sizes, shared = Counter(authors), Counter(clusters), Counter(zip(authors, clusters, strict=True))
    precision = sum(n * n / sizes[cluster] for (_, cluster), n in shared.items()) / len(authors)
    recall = sum(n * n / written[author] for (author, _), n in shared.items()) / len(authors)
    return 2 * precision * recall / (precision + recall), precision, recall


def average_precision(authors: Mapping[str, Hashable], links: Iterable[Link]) -> float:
    """The sum of the precision at each true link's rank, over the number of true pairs; 0 if there are none.

    Ties keep their order. Repeats of a pair and links of a document to itself are dropped.
    """
    ranked = sorted(links, key=lambda link: -link[2])
    pairs = dict.fromkeys((min(one, other), max(one, other)) for one, other, _ in ranked if one != other)
    ranks = 1 + np.flatnonzero([one in authors and authors[one] == authors.get(other) for one, other in pairs])
    true_pairs = sum(n * (n - 1) // 2 for n in Counter(authors.values()).values())
    return float((np.arange(1, len(ranks) + 1) / ranks).sum() / max(1, true_pairs))
