"""Texts whose writers are known."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Writing:
    text: str
    writer: str  # one name in all corpora
    source: str  # a work, thread, product or sitting: it never stands on both sides of a one-writer pair
    topic: str | None = None  # two writers on one topic are the hard, realistic negatives
    circle: str | None = None  # negatives are drawn within it


@dataclass(frozen=True)
class WriterCorpus:
    name: str
    language: str  # a pack's code
    genre: str
    writings: list[Writing]
    # PAN names writers afresh in every problem, so two names may be one person. Its corpora list the pairs of names
    # that are known to be two people. None: all are.
    rivals: frozenset[frozenset[str]] | None = None

    @property
    def names_are_people(self) -> bool:
        return self.rivals is None

    def are_two_people(self, first: str, second: str) -> bool:
        return first != second if self.rivals is None else frozenset((first, second)) in self.rivals

    def only(self, keep: Callable[[str], bool]) -> "WriterCorpus":
        """With the writers for whom `keep` holds."""
        return replace(self, writings=[writing for writing in self.writings if keep(writing.writer)])

    def by_writer(self) -> dict[str, dict[str, list[str]]]:
        """Each writer's texts, by source."""
        found: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        for writing in self.writings:
            found[writing.writer].setdefault(writing.source, []).append(writing.text)
        return dict(found)
