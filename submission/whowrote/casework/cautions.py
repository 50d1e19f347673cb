"""Says why a ratio is nearer 1 than the style alone would make it."""

import math

import numpy as np

from whowrote.methods.verifier.model import Explanation
from whowrote.scoring import combiner
from whowrote.text.tokens import Shape

_SENTENCES = {
    combiner.SUBJECT: "The texts share a subject, which is no evidence of one writer",
    combiner.NEW_GENRE: "The method knows little of this genre, whose conventions can pass for a writer's habits",
    combiner.UNLIKE_GENRES: "The two sides seem to be in different genres, which is no evidence of two writers",
    combiner.NEW_LANGUAGE: "The background hardly knows this language",
    combiner.BOUNDS: "The cases with a known answer cannot vouch for a stronger ratio",
}
_WORTH_SAYING = math.log(1.3)


def cautions_of(explanation: Explanation, words: int) -> tuple[str, ...]:
    """`words` are those of the whole case."""
    found = [
        f"{_SENTENCES[reason]}, so the ratio was moved towards 1 by a factor of {math.exp(abs(pull)):,.2f}."
        for reason, pull in explanation.cautions.items()
        if abs(pull) >= _WORTH_SAYING and pull * sum(explanation.views.values()) < 0
    ]
    tokens = explanation.tokens
    if (read := np.count_nonzero(tokens.shapes[tokens.ids] < Shape.NUMBER)) < 0.99 * words:
        found.append(f"This model weighed {read:,} of the words, in passages from all through the texts.")
    return tuple(found)
