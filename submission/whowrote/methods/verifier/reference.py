"""The background against which a lone case is measured: n-gram counts of other writers' texts."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from pan_files.errors import InputError
from whowrote.features.ngrams import Counts
from whowrote.features.space import Matrix, Space, norms, unit_rows
from whowrote.features.views import VIEWS
from whowrote.languages.normalise import excerpt, flatten_typography
from whowrote.languages.pack import LanguagePack
from whowrote.languages.tokens import Tokens
from whowrote.models import Model, shipped_path

_MIN_TEXTS, MAX_TEXTS = 8, 120
PASSAGE_CHARACTERS = 6000
EXCERPT_CHARACTERS = 40_000  # of one text: about as long as the longest in training
_TEXT_RIDGE, _DRIFT_RIDGE = 1.0, 0.3


def plain_form(text: str) -> str:
    """What a lone case's text is reduced to, so that the file it came in leaves no trace."""
    return excerpt(flatten_typography(text), EXCERPT_CHARACTERS)


def cut(text: str, parts: int) -> list[str]:
    return [text[len(text) * part // parts : len(text) * (part + 1) // parts] or text for part in range(parts)]


def count_quarters(tokens: Tokens) -> list[Counts]:
    """For each view, the counts of every text's four quarters."""
    passages = tokens.quartered(len(tokens))
    return [view.count(passages) for view in VIEWS]


@dataclass(frozen=True)
class Table:
    """One view's counts within a vocabulary."""

    vocabulary: NDArray[np.uint32]
    quarters: Matrix  # texts by 4 by n-grams
    totals: Matrix  # texts by 4

    @classmethod
    def of(cls, counts: Counts, vocabulary: NDArray[np.uint32]) -> "Table":
        quarters = counts.dense(vocabulary).reshape(len(counts) // 4, 4, len(vocabulary))
        return cls(vocabulary, quarters, np.maximum(counts.totals, 1).astype(np.float32).reshape(-1, 4))


@dataclass(frozen=True)
class Reference:
    tables: list[Table]
    kind: str = "shipped"  # or "supplied" by the user, or "bare": made of the case itself. Each has its own fusion.

    @classmethod
    def of(cls, texts: Sequence[str], pack: LanguagePack, kind: str = "shipped") -> "Reference":
        counted = zip(VIEWS, count_quarters(Tokens([plain_form(text) for text in texts], pack)), strict=True)
        return cls([Table.of(counts, counts.most_widespread(view.size)) for view, counts in counted], kind)

    @classmethod
    def supplied(cls, texts: Iterable[str], pack: LanguagePack) -> "Reference":
        """From comparable texts by other writers. Long ones count as several passages, and all get their turn."""
        passages = [
            (number, passage)
            for text in sorted({flatten_typography(text) for text in texts})
            for number, passage in enumerate(cut(text, min(MAX_TEXTS, len(text) // PASSAGE_CHARACTERS) or 1))
        ]
        if len(passages) < _MIN_TEXTS:
            raise InputError(f"a reference needs at least {_MIN_TEXTS} texts, or as many thousand words")
        passages.sort(key=lambda entry: (entry[0], zlib.crc32(entry[1].encode())))
        return cls.of([passage for _, passage in passages[:MAX_TEXTS]], pack, "supplied")

    def __len__(self) -> int:
        return len(self.tables[0].totals)

    def to_model(self) -> Model:
        arrays: dict[str, NDArray[np.generic]] = {}
        for view, table in zip(VIEWS, self.tables, strict=True):
            arrays[f"{view.name}/vocabulary"] = table.vocabulary
            arrays[f"{view.name}/quarters"] = np.minimum(table.quarters, 255).astype(np.uint8)
            arrays[f"{view.name}/totals"] = table.totals
        return Model("reference", {}, arrays)

    @classmethod
    def from_model(cls, model: Model) -> "Reference":
        parts = (
            [model.arrays[f"{view.name}/{part}"] for part in ("vocabulary", "quarters", "totals")] for view in VIEWS
        )
        return cls([Table(vocabulary, quarters.astype(np.float32), totals) for vocabulary, quarters, totals in parts])

    @cached_property
    def spaces(self) -> list[Space]:
        return [Space.fit(table.quarters.sum(axis=1), table.totals.sum(axis=1))[0] for table in self.tables]

    @cached_property
    def _directions(self) -> tuple[Matrix, Matrix]:
        """The texts' vectors followed by their inner contrasts, and the inverse of their ridged products."""
        blocks = []
        for view, table, space in zip(VIEWS, self.tables, self.spaces, strict=True):
            vectors = space.vectors(table.quarters.sum(axis=1), table.totals.sum(axis=1))
            rows = np.concatenate((vectors[None], space.contrasts(table.quarters, table.totals)))
            blocks.append(rows * (view.scale(len(table.vocabulary)) / (norms(vectors)[:, None] + np.float32(1e-3))))
        joined = unit_rows(np.concatenate(blocks, axis=2))
        directions = np.concatenate(joined)
        ridges = np.repeat(np.array([_TEXT_RIDGE, *[_DRIFT_RIDGE] * 3], np.float32), joined.shape[1])
        return directions, np.linalg.inv(directions @ directions.T + np.diag(ridges))

    def residuals(self, vectors: Matrix) -> Matrix:
        """What is left of vectors once all that other writers also do has been taken out."""
        directions, inverse = self._directions
        return np.subtract(vectors, (vectors @ directions.T) @ inverse @ directions)


@cache
def shipped_reference(language: str) -> Reference:
    return Reference.from_model(Model.load(shipped_path(f"reference-{language}")))
