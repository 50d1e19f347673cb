"""Splits that leak nothing: whatever shares a writer or a text stays on one side."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations, pairwise

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from pan_evaluator.arrays import Ints
from whowrote.problems import VerificationProblem
from whowrote.training.corpora.writings import WriterCorpus

_SENTENCE_END = re.compile(r"[.!?;\n]")
_NOT_LETTERS = re.compile(r"[\W_]+")
_TELLING_LETTERS = 40  # shorter sentences recur by chance
_SHARED = 0.3  # of the shorter text's sentences
_SHARES = 5


def components(size: int, links: Iterable[tuple[int, int]]) -> Ints:
    """For each of `size` things, the number of the group that the links put it in."""
    first, second = np.array(list(links), np.intp).reshape(-1, 2).T
    return connected_components(coo_array((np.ones(len(first)), (first, second)), shape=(size, size)), directed=False)[
        1
    ]


def _sentences(text: str) -> set[str]:
    letters = (_NOT_LETTERS.sub("", part) for part in _SENTENCE_END.split(text.lower()) if len(part) > _TELLING_LETTERS)
    return {own for own in letters if len(own) >= _TELLING_LETTERS} or {text}


def copies(texts: Sequence[str]) -> Ints:
    """Numbers the texts so that copies, edited copies and excerpts get one number."""
    holders: defaultdict[int, list[int]] = defaultdict(list)
    sizes = []
    for number, text in enumerate(texts):
        sizes.append(len(own := _sentences(text)))
        for sentence in own:
            holders[hash(sentence)].append(number)
    # Of a sentence that very many texts have, a chain through them is enough.
    shared = Counter(
        pair for own in holders.values() for pair in (combinations(own, 2) if len(own) < 30 else pairwise(own))
    )
    return components(len(texts), (pair for pair, n in shared.items() if n >= _SHARED * min(sizes[at] for at in pair)))


def groups(owners: Sequence[Hashable], texts: Sequence[str]) -> dict[Hashable, int]:
    """Numbers the owners of texts so that those who share a text, even by way of others, get one number."""
    numbers = {owner: number for number, owner in enumerate(dict.fromkeys(owners))}
    first_owner: dict[int, int] = {}
    links = [
        (numbers[owner], first_owner.setdefault(copy, numbers[owner]))
        for owner, copy in zip(owners, copies(texts).tolist(), strict=True)
    ]
    return dict(zip(numbers, components(len(numbers), links).tolist(), strict=True))


def problem_groups(problems: Sequence[VerificationProblem]) -> Ints:
    """Problems that share a text get one number."""
    owners = [number for number, problem in enumerate(problems) for _ in problem.texts]
    return np.array(list(groups(owners, [text for problem in problems for text in problem.texts]).values()), np.intp)


class WriterSplit:
    """Deals the writers of some corpora into shares, by their names alone. Writers who share a text stay together."""

    def __init__(self, corpora: Sequence[WriterCorpus]) -> None:
        writings = [writing for corpus in corpora for writing in corpus.writings]
        group_of = groups([writing.writer for writing in writings], [writing.text for writing in writings])
        first_names: dict[int, str] = {}
        self._group_name = {name: first_names.setdefault(group_of[name], name) for name in sorted(map(str, group_of))}
        # Without real names a writer cannot be known to be new, so PAN's are never set aside.
        unnamed = (writing for corpus in corpora if not corpus.names_are_people for writing in corpus.writings)
        self._unnamed = {self._group_name[writing.writer] for writing in unnamed}

    def group(self, writer: str) -> str:
        return self._group_name[writer]

    def share(self, writer: str, shares: int, purpose: str) -> int:
        """From 0 to `shares` - 1. Deals for different purposes are independent."""
        return int.from_bytes(hashlib.sha256(f"{purpose} {self._group_name[writer]}".encode()).digest()[:8]) % shares

    def is_set_aside(self, writer: str) -> bool:
        """A fifth of the writers, on whom nothing is fitted or chosen."""
        return self._group_name[writer] not in self._unnamed and self.share(writer, _SHARES, "set aside") == 0
