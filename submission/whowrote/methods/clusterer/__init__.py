"""Groups unlabelled texts by writer. docs/clustering.md describes the steps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from pan_evaluator.files.errors import InputError
from whowrote.methods.clusterer.likeness import Likeness
from whowrote.methods.clusterer.links import shipped_network
from whowrote.methods.clusterer.partition import best_cut
from whowrote.methods.intake import admit_collection
from whowrote.text.cleaning import OwnProse
from whowrote.text.languages import choose_pack
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import with_plain_marks
from whowrote.text.tokens import Tokens

FEWEST_TEXTS = 4  # the collection is its own background
MAX_TEXTS, MAX_CHARACTERS = 3000, 20_000_000
LEFT_OUT = -1


@dataclass(frozen=True)
class Clustering:
    """Everything is in the order of the texts that came in."""

    labels: Ints  # groups are numbered from 0, the largest first; or LEFT_OUT
    probabilities: Floats  # texts by texts; a text that is left out has no link
    prose: list[OwnProse]  # what counted of each text, or why nothing did
    pack: LanguagePack

    @property
    def groups(self) -> list[list[int]]:
        return [np.flatnonzero(self.labels == label).tolist() for label in range(self.labels.max() + 1)]

    def strongest_links(self, most: int | None = None) -> list[tuple[int, int, float]]:
        """Pairs of texts that were not left out, the most probable first."""
        kept = np.flatnonzero(self.labels != LEFT_OUT)
        first, second = (kept[side] for side in np.triu_indices(len(kept), 1))
        scores = self.probabilities[first, second]
        order = np.argsort(-scores, kind="stable")[:most]
        return list(zip(first[order].tolist(), second[order].tolist(), scores[order].tolist(), strict=True))


def check_size(texts: int, characters: int = 0) -> None:
    if texts > MAX_TEXTS:
        raise InputError(f"more than the limit of {MAX_TEXTS:,} texts to group; split the collection")
    if characters > MAX_CHARACTERS:
        raise InputError(f"more than the limit of {MAX_CHARACTERS:,} characters to group; use shorter extracts")


def link_probabilities(prose: Sequence[str], pack: LanguagePack, jobs: int = 1) -> Floats:
    """For texts that have passed the door."""
    return shipped_network().probabilities(Likeness.of(Tokens(prose, pack), jobs))


def cluster(texts: Sequence[str], language: str | None = None, jobs: int = 1, *, plain: bool = False) -> Clustering:
    """Group normalised texts. Exact copies are judged once, and share a group.

    `plain` ignores the choice of quotes and dashes, which in people's own files is their programs'.
    """
    check_size(len(texts), sum(map(len, texts)))
    distinct = sorted(set(texts), key=lambda text: text[::-1])  # by content, so that the order given changes nothing
    admitted = dict(zip(distinct, admit_collection(distinct, language), strict=True))
    rows = {text: row for row, text in enumerate(text for text in distinct if not admitted[text].fault)}
    if len(rows) < FEWEST_TEXTS:
        faults = dict.fromkeys(f"left out: {own.fault}" for own in admitted.values() if own.fault)
        shortage = f"grouping needs at least {FEWEST_TEXTS} different usable texts, and there are {len(rows)}"
        raise InputError("; ".join([shortage, *faults]))
    prose = [with_plain_marks(admitted[text].text) if plain else admitted[text].text for text in rows]
    pack = choose_pack(prose, language)
    links = link_probabilities(prose, pack, jobs)
    usual_words = float(np.median([admitted[text].words for text in rows]))
    _, groups, sizes = np.unique(best_cut(links, usual_words), return_inverse=True, return_counts=True)
    numbers = np.argsort(-sizes, kind="stable").argsort()[groups]

    at = [rows.get(text, len(rows)) for text in texts]  # one more row stands for all that is left out
    probabilities = np.pad(links, (0, 1))[np.ix_(at, at)]
    np.fill_diagonal(probabilities, 1)
    return Clustering(np.append(numbers, LEFT_OUT)[at], probabilities, [admitted[text] for text in texts], pack)
