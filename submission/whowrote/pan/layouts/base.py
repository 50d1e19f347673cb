"""What every layout is."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

from whowrote.pan.layouts.attribution import AttributionCorpus
from whowrote.pan.layouts.clustering import ClusteringCorpus
from whowrote.pan.layouts.reading import Faults
from whowrote.pan.layouts.verification import VerificationCorpus

Corpus = VerificationCorpus | AttributionCorpus | ClusteringCorpus


class Layout(ABC):
    """One way in which PAN has laid out a corpus and its answers."""

    expected: ClassVar[str]  # a description, for error messages
    editions: ClassVar[tuple[str, ...]]

    @abstractmethod
    def recognise(self, folder: Path) -> bool: ...

    @abstractmethod
    def read(self, folder: Path, faults: Faults, edition: str | None) -> Corpus:
        """The corpus, which also knows how its answers are written. Without `edition`, the files decide."""
