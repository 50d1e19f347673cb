"""All corpora, and leak-free splits of them. Whatever fits or measures a model gets its texts here."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from pan_evaluator.files.reading import entries
from whowrote.training.corpora import loading
from whowrote.training.corpora.catalogue import CLUSTERING, FAN_FICTION, VERIFICATION_GENRES
from whowrote.training.corpora.splits import WriterSplit
from whowrote.training.corpora.writings import WriterCorpus
from whowrote.training.labelled import LabelledAttribution, LabelledCorpus, read_attributions, read_labelled

_NEVER_FITTED = {"en-federalist"}


class Library:
    """The `corpora` folder. Each part is read when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def verification(self, name: str) -> LabelledCorpus:
        return read_labelled(self.folder / "verification" / name)[0]

    def attribution(self, name: str) -> list[LabelledAttribution]:
        return list(read_attributions(self.folder / "attribution" / name).values())

    def whole(self, name: str) -> WriterCorpus:
        """One corpus of genres/ or authors/, with its set-aside writers."""
        if (path := self.folder / "genres" / f"{name}.jsonl").exists():
            return loading.read_genre(path)
        return loading.read_authors(self.folder / "authors" / name)

    @cached_property
    def everything(self) -> list[WriterCorpus]:
        named = [path.stem for path in entries(self.folder / "genres") if path.suffix == ".jsonl"]
        named += [path.name for path in entries(self.folder / "authors") if path.is_dir()]
        return [
            *map(self.whole, named),
            *loading.read_fan_fiction([self.folder / "attribution" / name for name in FAN_FICTION]),
            *loading.read_clustering(self.folder / "clustering" / CLUSTERING),
            *(loading.writers_of(self.verification(name), genre) for name, genre in VERIFICATION_GENRES.items()),
        ]

    @cached_property
    def split(self) -> WriterSplit:
        return WriterSplit(self.everything)

    def for_fitting(self, without: Collection[str] = ()) -> list[WriterCorpus]:
        """All but the set-aside writers, and whoever wrote in the genres `without` or shares a text with them."""
        left_out = (corpus for corpus in self.everything if corpus.genre in without or corpus.name in _NEVER_FITTED)
        barred = {self.split.group(writing.writer) for corpus in left_out for writing in corpus.writings}

        def may_be_fitted(writer: str) -> bool:
            return not (self.split.is_set_aside(writer) or self.split.group(writer) in barred)

        return [own for corpus in self.everything if (own := corpus.only(may_be_fitted)).writings]

    def set_aside(self) -> list[WriterCorpus]:
        return [own for corpus in self.everything if (own := corpus.only(self.split.is_set_aside)).writings]
