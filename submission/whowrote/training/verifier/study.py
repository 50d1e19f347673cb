"""Everything that the shipped verifier is fitted on: PAN's training corpora and thousands of generated problems."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, islice, zip_longest
from pathlib import Path

from pan_evaluator.files.reading import entries
from whowrote.methods.verifier.model import VerifierModel
from whowrote.methods.verifier.reference import MAX_TEXTS, PASSAGE_CHARACTERS, Reference
from whowrote.text.languages import GENERIC, PACKS
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import excerpt
from whowrote.training.generated import AUTHOR_CORPORA, read_sources, varied_corpora, with_comparable_texts
from whowrote.training.labelled import LabelledCorpus, read_labelled
from whowrote.training.verifier.examples import (
    CalibrationSet,
    by_language,
    collection_examples,
    lone_examples,
    small_inputs,
)
from whowrote.training.verifier.fitting import fit_model
from whowrote.workers import in_threads

# Corpora of one genre are left out together. pan13-train mixes languages and repeats other corpora: it is only scored.
GENRES = {
    "en essays": ("pan14-train-english-essays",),
    "en fiction": ("pan14-train-english-novels", "en-novels"),
    "en plays": ("pan15-train-english",),
    "en blogs": ("en-blogs",),
    "en news": ("en-news",),
    "es articles": ("pan14-train-spanish-articles", "pan15-train-spanish"),
    "es fiction": ("es-novels",),
    "el articles": ("pan14-train-greek-articles", "pan15-train-greek", "el-news"),
    "el speeches": ("el-parliament",),
    "xx essays": ("pan14-train-dutch-essays",),
    "xx reviews": ("pan14-train-dutch-reviews",),
    "xx mixed": ("pan15-train-dutch",),
}
GENRE_OF = {name: genre for genre, names in GENRES.items() for name in names}
_GENERATED, _ALSO_ALONE, _WITH_COMPARABLE = 30, 8, 8  # corpora from each author-labelled one
_PAN_WEIGHT = 4  # real problems are few, and they are what the generated ones imitate


@dataclass(frozen=True)
class Material:
    corpus: LabelledCorpus
    pack: LanguagePack
    genre: str
    number: int | None  # among those generated from the same texts; None for a PAN corpus

    @property
    def weight(self) -> float:
        return _PAN_WEIGHT if self.number is None else 1


def read_material(corpora: Path) -> Iterator[Material]:
    for folder in entries(corpora / "verification"):
        if folder.name in GENRE_OF:
            for pack, part in by_language(read_labelled(folder)[0]):
                yield Material(part, pack, GENRE_OF[folder.name], None)
    for name in AUTHOR_CORPORA:
        sources = read_sources(corpora / "authors" / name, set_aside=False)
        for number, corpus in enumerate(varied_corpora(name, sources, _GENERATED)):
            yield Material(corpus, PACKS[name[:2]], GENRE_OF[name], number)


def _reference_texts(material: list[Material]) -> dict[str, list[str]]:
    pools: defaultdict[str, set[str]] = defaultdict(set)
    for item in material:
        if item.number is None or item.number >= _ALSO_ALONE:
            pools[item.genre].update(t for problem in item.corpus.problems for t in problem.texts if len(t) > 1500)
    chosen = {
        genre: random.Random(genre).sample(sorted(pool), min(len(pool), MAX_TEXTS)) for genre, pool in pools.items()
    }
    return {genre: [excerpt(text, PASSAGE_CHARACTERS) for text in texts] for genre, texts in chosen.items()}


@dataclass(frozen=True)
class Study:
    reference_texts: dict[str, list[str]]  # by genre
    examples: list[CalibrationSet]

    def reference(self, language: str, without: tuple[str, ...] = ()) -> Reference:
        """Texts from each of the language's genres in turn."""
        pools = [
            texts for genre, texts in self.reference_texts.items() if genre[:2] == language and genre not in without
        ]
        return Reference.of(list(islice(filter(None, chain(*zip_longest(*pools))), MAX_TEXTS)), PACKS[language])

    def model(self, without: tuple[str, ...] = ()) -> VerifierModel:
        """The shipped model, or one that has met none of the genres `without`, in its fit or its references."""
        references = cache(partial(self.reference, without=without))
        return replace(fit_model([part for part in self.examples if part.genre not in without]), references=references)

    def examples_from(self, item: Material) -> list[CalibrationSet]:
        corpus, pack, genre = item.corpus, item.pack, item.genre
        found = [collection_examples(corpus, pack, genre, item.weight)]
        if item.number is None or item.number % 2:
            found += [collection_examples(part, pack, genre, 1) for part in small_inputs(corpus)]
        if pack.is_generic or item.number in (0, 1):
            found.append(lone_examples(corpus, GENERIC, None, genre, item.weight))
        if not pack.is_generic and (item.number or 0) < _ALSO_ALONE:
            # A user's genre may or may not be among the reference's, so the calibrator meets both situations.
            # PAN's corpora are too small to lend texts to a reference and be judged against it.
            reference = self.reference(pack.code, () if item.number is not None and item.number % 3 == 2 else (genre,))
            found.append(lone_examples(corpus, pack, reference, genre, item.weight))
        return found


def conduct(corpora: Path, jobs: int, say: Callable[[str], None]) -> Study:
    material = list(read_material(corpora))
    study = Study(_reference_texts(material), [])
    say(f"measuring {sum(len(item.corpus.problems) for item in material)} problems in {len(material)} corpora")
    study.examples.extend(chain(*in_threads(study.examples_from, material, jobs)))
    for name in AUTHOR_CORPORA:
        pack, sources = PACKS[name[:2]], read_sources(corpora / "authors" / name, set_aside=False)
        for corpus, comparable in with_comparable_texts(name, sources, _WITH_COMPARABLE):
            study.examples.append(lone_examples(corpus, pack, Reference.supplied(comparable, pack), GENRE_OF[name], 1))
    return study
