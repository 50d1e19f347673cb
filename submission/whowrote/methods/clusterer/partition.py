"""From link probabilities to a tree, and from the tree to groups."""

from collections.abc import Iterator

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from pan_evaluator.arrays import Floats, Ints

# Between whole documents, a middling link is often just a shared subject, so a branch needs this mean link.
# Paragraphs seldom have stronger ones, and need none.
_WORDS, _LEAST_LINK = (80, 110), (0, 0.4)


def tree_of(probabilities: Floats) -> Floats:
    """Average linkage, in SciPy's form. A branch's height is 1 less the mean link between its two halves."""
    return linkage(squareform(1 - probabilities, checks=False), "average")


def merges(tree: Floats) -> Iterator[tuple[list[int], list[int]]]:
    """The texts in the two halves of each branch, from the lowest branch up."""
    members = {text: [text] for text in range(len(tree) + 1)}
    for node, (left, right) in enumerate(tree[:, :2].astype(int).tolist(), len(tree) + 1):
        halves = members.pop(left), members.pop(right)
        members[node] = halves[0] + halves[1]
        yield halves


def best_cut(probabilities: Floats, usual_words: float) -> Ints:
    """Each text's group, at the height of the tree where the expected BCubed F is greatest."""
    size = len(probabilities)
    labels, within, sizes = np.arange(size), np.ones(size), np.ones(size)
    by_its_writer = probabilities.sum(axis=1)
    least_link = np.interp(usual_words, _WORDS, _LEAST_LINK)

    def expected_f() -> float:
        precision, recall = (within / sizes).mean(), (within / by_its_writer).mean()
        return float(2 * precision * recall / (precision + recall))

    best, best_labels = expected_f(), labels.copy()
    for left, right in merges(tree_of(probabilities)):
        between = probabilities[np.ix_(left, right)]
        if between.mean() < least_link:
            break
        within[left] += between.sum(axis=1)
        within[right] += between.sum(axis=0)
        sizes[left + right], labels[right] = len(left + right), labels[left[0]]
        if (score := expected_f()) > best:
            best, best_labels = score, labels.copy()
    return best_labels
