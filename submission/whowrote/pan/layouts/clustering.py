"""What a clustering layout gives the rest of the program."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from pan_evaluator.measures.clustering import Link


@dataclass(frozen=True)
class ClusteringTask:
    name: str  # of its folder, in the input and in the output
    documents: list[str]
    texts: dict[str, str]  # of the documents that could be read
    language: str | None


@dataclass(frozen=True)
class ClusteringCorpus:
    edition: str
    tasks: Iterable[ClusteringTask]  # read as they are needed, once
    answer_files: Callable[[Iterable[Iterable[str]], Iterable[Link]], dict[str, str]]  # from groups and links, by name
