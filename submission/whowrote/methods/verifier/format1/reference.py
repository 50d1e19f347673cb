"""The background against which a lone case is measured: n-gram counts of other writers' texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.features.ngrams import Vocabulary
from whowrote.features.views import VIEWS, View
from whowrote.models import Model, shipped_path
from whowrote.scoring.similarity import SIMILARITY_VIEWS, WeightedView
from whowrote.scoring.space import CohortSpace, norms, unit_rows
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import excerpt, flatten_typography
from whowrote.text.tokens import Tokens

LONE_VIEWS = (WeightedView(VIEWS["character triples"], 2500, 1.2), *SIMILARITY_VIEWS)
EXCERPT_CHARACTERS = 40_000  # of one text: about as long as the longest in training
_TEXT_RIDGE, _DRIFT_RIDGE = 1.0, 0.3


def plain_form(text: str) -> str:
    """What a lone case's text is reduced to, so that the file it came in leaves no trace."""
    return excerpt(flatten_typography(text), EXCERPT_CHARACTERS)


@dataclass(frozen=True)
class QuarterCounts:
    """One view's counts within a vocabulary."""

    vocabulary: Vocabulary
    quarters: Floats  # texts by 4 by n-grams
    totals: Floats  # texts by 4

    @classmethod
    def of(cls, view: View, passages: Tokens, vocabulary: Vocabulary) -> "QuarterCounts":
        """`passages` are the texts' quarters."""
        counts, totals = view.tally(passages, vocabulary)
        return cls(vocabulary, counts.reshape(len(passages) // 4, 4, len(vocabulary)), totals.reshape(-1, 4))


@dataclass(frozen=True)
class Reference:
    tables: list[QuarterCounts]
    kind: str = "shipped"  # or "supplied" by the user, or "bare": made of the case itself. Each has its own calibrator.

    @classmethod
    def of(cls, texts: Sequence[str], pack: LanguagePack, kind: str) -> "Reference":
        passages = Tokens([plain_form(text) for text in texts], pack).quartered(len(texts))
        vocabularies = {
            own.view: own.view.count(passages, shared_only=True).most_widespread(own.size) for own in LONE_VIEWS
        }
        return cls([QuarterCounts.of(view, passages, vocabulary) for view, vocabulary in vocabularies.items()], kind)

    def __len__(self) -> int:
        return len(self.tables[0].totals)

    @classmethod
    def from_model(cls, model: Model) -> "Reference":
        parts = (
            [model.arrays[f"{view.view.name}/{part}"] for part in ("vocabulary", "quarters", "totals")]
            for view in LONE_VIEWS
        )
        return cls(
            [QuarterCounts(vocabulary, quarters.astype(np.float32), totals) for vocabulary, quarters, totals in parts]
        )

    @cached_property
    def spaces(self) -> list[CohortSpace]:
        return [CohortSpace.fit(table.quarters.sum(axis=1), table.totals.sum(axis=1))[0] for table in self.tables]

    @cached_property
    def _directions(self) -> tuple[Floats, Floats]:
        """The texts' vectors followed by their inner contrasts, and the inverse of their ridged products."""
        blocks = []
        for view, table, space in zip(LONE_VIEWS, self.tables, self.spaces, strict=True):
            vectors = space.vectors(table.quarters.sum(axis=1), table.totals.sum(axis=1))
            rows = np.concatenate((vectors[None], space.contrasts(table.quarters, table.totals)))
            blocks.append(rows * (view.scale(len(table.vocabulary)) / (norms(vectors)[:, None] + np.float32(1e-3))))
        joined = unit_rows(np.concatenate(blocks, axis=2))
        directions = np.concatenate(joined)
        ridges = np.repeat(np.array([_TEXT_RIDGE, *[_DRIFT_RIDGE] * 3], np.float32), joined.shape[1])
        return directions, np.linalg.inv(directions @ directions.T + np.diag(ridges))

    def residuals(self, vectors: Floats) -> Floats:
        """What is left of vectors once all that other writers also do has been taken out."""
        directions, inverse = self._directions
        return np.subtract(vectors, (vectors @ directions.T) @ inverse @ directions)


@cache
def shipped_reference(language: str) -> Reference:
    return Reference.from_model(Model.load(shipped_path(f"format1/reference-{language}")))
