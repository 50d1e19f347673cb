"""The decision makers and their thresholds for abstaining (the paper's section 3.4), and their model file."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from pan_evaluator.arrays import Floats, Ints
from pan_evaluator.files.errors import InputError
from whowrote.methods.papers.knn.features import FEATURES, Points
from whowrote.methods.papers.knn.neighbours import Memory, Search
from whowrote.models import Model
from whowrote.problems import NON_ANSWER

_FEATURES = {"points": FEATURES}
ANY_LANGUAGE = "any"
KNOWN_TEXT_RANGES = (1, 2, 4)  # where each range starts: 1 known text, 2 or 3, 4 or more


def known_text_range(points: Points) -> Ints:
    return np.searchsorted(KNOWN_TEXT_RANGES, points.known_texts, "right") - 1


@dataclass(frozen=True)
class Committee:
    weights: Floats  # decision makers by features
    shares: Floats  # each one's say in the mean
    thresholds: Floats  # for each range of known texts, the probabilities between which it gives no answer

    def probabilities(self, search: Search) -> Floats:
        return np.clip(self.shares @ [search.vote(weights)[0] for weights in self.weights], 0, 1)


@dataclass(frozen=True)
class KnnVerifier:
    memory: Memory
    committees: Mapping[str, Committee]  # by language code; ANY_LANGUAGE serves the rest

    def scores(self, points: Points, *, abstain: bool = True) -> Floats:
        scores = np.zeros(len(points))
        for language in np.unique(points.languages):
            own = points.languages == language
            committee = self.committees.get(language) or self.committees[ANY_LANGUAGE]
            found = committee.probabilities(Search(points[own], self.memory))
            low, high = committee.thresholds[known_text_range(points[own])].T
            scores[own] = np.where(abstain & (low < found) & (found < high), NON_ANSWER, found)
        return scores

    def to_model(self, trained_with: Mapping[str, Any], tagger: str) -> Model:
        points = self.memory.points
        arrays = {"values": points.values, "languages": points.languages, "same_author": self.memory.same_author}
        for part in fields(Committee):
            arrays[part.name] = np.array([getattr(committee, part.name) for committee in self.committees.values()])
        described = {"committees": list(self.committees), "neighbours": self.memory.neighbours}
        return Model("knn", arrays, _FEATURES, tagger, {**trained_with, **described})

    @classmethod
    def from_model(cls, model: Model) -> "KnnVerifier":
        model.require_features(_FEATURES)
        try:
            _check(model)
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"not a usable knn model (at fault: {error}); train it again") from error
        arrays = model.arrays
        points = Points(arrays["values"], arrays["languages"])
        committees = {
            language: Committee(*(arrays[part.name][place] for part in fields(Committee)))
            for place, language in enumerate(model.settings["committees"])
        }
        return cls(Memory(points, arrays["same_author"], model.settings["neighbours"]), committees)


def _check(model: Model) -> None:
    """Raises an error that names the first part that is missing or wrong."""
    settings, arrays = model.settings, model.arrays
    languages, neighbours = settings["committees"], settings["neighbours"]
    problems, (_, makers) = len(arrays["values"]), arrays["shares"].shape
    forms = {
        "values": ("f", problems, len(FEATURES)),
        "languages": ("U", problems),
        "same_author": ("b", problems),
        "weights": ("f", len(languages), makers, len(FEATURES)),
        "shares": ("f", len(languages), makers),
        "thresholds": ("f", len(languages), len(KNOWN_TEXT_RANGES), 2),
    }
    sound = {
        "committees": ANY_LANGUAGE in set(languages),
        "neighbours": isinstance(neighbours, int) and neighbours > 0,
    }
    for name, form in forms.items():
        array = arrays[name]
        sound[name] = (array.dtype.kind, *array.shape) == form and array.size > 0
        if sound[name] and form[0] == "f":
            sound[name] = bool(np.isfinite(array).all() and (name == "values" or array.min() >= 0))
    if not all(sound.values()):
        raise ValueError(", ".join(name for name in sound if not sound[name]))
