"""A user's writers as one more genre of the background.

It is kept as n-gram keys with their summed counts, which mean the same whatever vocabularies a later release has.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.arrays import Floats
from pan_evaluator.files.errors import InputError
from whowrote.features.ngrams import Vocabulary
from whowrote.models import Model
from whowrote.models.parts import flattened
from whowrote.scoring.background import Background
from whowrote.scoring.tallies import SCORER_VIEWS, SPANS, STARTS, Tallies
from whowrote.text.tokens import Tokens

VALIDATED = "validated"  # the genre's name, and the kind of reference that it makes
_FEWEST_TEXTS = (
    5  # a rarer n-gram is kept only if it is in the shipped vocabulary, so that no text can be pieced together
)


class ViewCounts(NamedTuple):
    keys: Vocabulary
    counts: Floats
    total: Floats  # of all n-grams, kept or not


@dataclass(frozen=True)
class OwnGenre:
    language: str
    views: Mapping[str, ViewCounts]

    @classmethod
    def of(cls, tokens: Tokens, background: Background) -> "OwnGenre":
        views = {}
        for view, vocabulary in zip(SCORER_VIEWS, background.vocabularies, strict=True):
            found = view.count(tokens)
            kept = (found.texts_with >= _FEWEST_TEXTS) | np.isin(found.keys, vocabulary)
            total = np.array(np.maximum(found.totals, 1).sum(), np.float32)
            views[view.name] = ViewCounts(found.keys[kept], found.sums(found.counts)[kept], total)
        return cls(tokens.pack.code, views)

    def joined_to(self, background: Background) -> Background:
        """A view that is newer than the model stays empty, and so gets the language's rates."""
        tallies = Tallies(np.zeros((1, STARTS[-1]), np.float32), np.zeros((1, len(SCORER_VIEWS)), np.float32))
        for number, (view, vocabulary) in enumerate(zip(SCORER_VIEWS, background.vocabularies, strict=True)):
            if own := self.views.get(view.name):
                _, columns, places = np.intersect1d(vocabulary, own.keys, return_indices=True)
                tallies.counts[0, SPANS[number].start + columns] = own.counts[places]
                tallies.totals[0, number] = own.total
        return background.joined(VALIDATED, tallies)

    def arrays(self) -> dict[str, NDArray[Any]]:
        found = {"genre/language": np.array(self.language), "genre/views": np.array(list(self.views))}
        for name, own in self.views.items():
            found |= flattened(own, f"genre/{name}")
        return found

    @classmethod
    def stored(cls, model: Model) -> "OwnGenre | None":
        if "genre/language" not in model.arrays:
            return None
        views = {}
        for name in model.array("genre/views", "U", (None,)).tolist():
            keys = model.array(f"genre/{name}/keys", "u", (None,))
            counts, total = (
                model.array(f"genre/{name}/counts", "f", keys.shape),
                model.array(f"genre/{name}/total", "f", ()),
            )
            if total < 0 or (counts < 0).any():
                raise InputError(f"{model.source}: damaged: its counts of {name} are negative")
            views[name] = ViewCounts(keys, counts, total)
        return cls(str(model.array("genre/language", "U", ())), views)
