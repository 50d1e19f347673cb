"""The numbers by which an unknown text is matched with a candidate.

The core is kernel ridge regression from the known texts to their authors. The other cues put its score in context:
against the text's other candidates, against the candidate's other texts, and beside the text's nearest neighbours.
"""

import numpy as np
from numpy.typing import NDArray

from whowrote.methods.attributor.network import Floats
from whowrote.methods.attributor.space import Space, centred_cosines

RIDGE = 0.1
_NEIGHBOURS = 8
_TINY = 1e-6


def targets(owners: NDArray[np.intp]) -> Floats:
    members = np.eye(owners[-1] + 1)[owners]
    return members - members.mean(0)


def ridge_inverse(kernel: Floats) -> Floats:
    return np.linalg.inv(kernel + RIDGE * np.eye(len(kernel)))


def coefficients(kernel: Floats, owners: NDArray[np.intp]) -> Floats:
    """Known texts by candidates: a text's scores are its cosines to the known texts, times this."""
    known = len(owners)
    return np.linalg.solve(kernel[:known, :known] + RIDGE * np.eye(known), targets(owners))


def _scores(kernel: Floats, owners: NDArray[np.intp]) -> Floats:
    return kernel[len(owners) :, : len(owners)] @ coefficients(kernel, owners)


def _lead(scores: Floats) -> Floats:
    """Each score less the best other in its row."""
    if scores.shape[1] < 2:
        return np.zeros_like(scores)
    second, best = np.split(np.partition(scores, -2, axis=1)[:, -2:], 2, axis=1)
    return scores - np.where(scores == best, second, best)


def _noise(scores: Floats) -> float:
    """How much the scores of wrong candidates vary. Few losers say little, so the winners count a little too."""
    losers = np.sort(scores, axis=1)[:, :-1]
    return float(np.sqrt((losers.var() * losers.size + scores.var()) / (losers.size + 1))) + _TINY


def _mean_of_others(values: Floats, prior_weight: float = 1) -> Floats:
    """For each row, the mean of the other rows, drawn towards 0 when they are few."""
    return (values.sum(0) - values) / (len(values) - 1 + prior_weight)


def _stack(cues: list[Floats | float], shape: tuple[int, ...]) -> Floats:
    """Texts by candidates by cues. Large values are damped."""
    stacked = np.empty((len(cues), *shape), np.float32)
    for layer, cue in zip(stacked, cues, strict=True):
        layer[:] = cue
    return np.moveaxis(np.arcsinh(stacked, out=stacked), 0, -1)


class Cues:
    """Of a batch with two candidates or more."""

    def __init__(self, space: Space) -> None:
        self._owners, self._known = space.owners, len(space.owners)
        self._members = np.eye(space.owners[-1] + 1)[space.owners]
        inner = np.sum(space.families, axis=0)
        norms = np.sqrt(np.diag(inner)) + _TINY
        cosines = inner / norms / norms[:, None]
        kernel, _ = centred_cosines(inner)
        self._scores = _scores(kernel, space.owners)
        self._noise = _noise(self._scores)
        self._inverse = ridge_inverse(kernel)
        self._among_unknown = kernel[self._known :, self._known :] * (1 - np.eye(len(self._scores)))
        self._kernel_noise = float(kernel[self._known :, : self._known].std()) + _TINY
        self._neighbours, closeness = self._nearest_unknown()
        self.fixed = _stack(
            [
                *self._score_cues(),
                *self._family_cues(space),
                *self._similarity_cues(kernel, cosines[:, : self._known]),
                *self._size_cues(space),
                closeness,
                *self._variety_cues(),
                *self._second_opinions(cosines),
            ],
            self._scores.shape,
        )

    def _nearest_unknown(self) -> tuple[Floats, Floats]:
        """Weights on the unknown texts that are most like each one, and how like it the nearest is."""
        likeness = np.maximum(self._among_unknown / self._kernel_noise, 0)
        ordered = np.sort(likeness, axis=1)
        weights = np.where(likeness >= ordered[:, -min(_NEIGHBOURS, len(likeness)), None], likeness**2, 0)
        return weights / (weights.sum(1, keepdims=True) + 4), ordered[:, -1:]

    def _score_cues(self) -> list[Floats | float]:
        scores = self._scores / self._noise
        levelled = scores - _mean_of_others(scores, 3)
        nearby = self._neighbours @ scores
        best = scores.max(1, keepdims=True)
        return [
            scores,
            _lead(scores),
            scores / (scores.std(1, keepdims=True) + _TINY),
            levelled,
            _lead(levelled),
            _lead(scores.T).T,
            scores / np.sqrt(_mean_of_others(scores**2 - 1, 3) + 1),
            nearby,
            _lead(scores + 2 * nearby),
            _mean_of_others(best),
            float(np.quantile(best, 0.8)),
        ]

    def _variety_cues(self) -> list[Floats | float]:
        """Whether the unknown texts seem to be by many authors. If not, a candidate may rightly lead on them all."""
        scores, among = self._scores / self._noise, self._among_unknown / self._kernel_noise
        pairs = among[np.triu_indices(len(among), 1)] if len(among) > 1 else np.zeros(1)
        variety = float(scores.var(0).mean() / ((scores**2).mean() + _TINY))
        usual = _mean_of_others(scores, 3)
        return [variety * 3, usual * variety * 3, float(pairs.mean()), float(pairs.std())]

    def _second_opinions(self, cosines: Floats) -> list[Floats | float]:
        """Two more regressions, which are each misled by other things than the first."""
        known, sizes = self._known, self._members.sum(0)
        # As if the candidates had equally many texts.
        weights = np.full(len(cosines), 0.3 / len(cosines))
        weights[:known] += 0.7 / sizes[self._owners] / len(sizes)
        kernel, _ = centred_cosines(cosines, weights)
        balanced = kernel[known:, :known] @ ridge_inverse(kernel[:known, :known]) @ (self._members - 1 / len(sizes))
        # Without what the text shares with the other unknown texts, such as their topic.
        inverse = ridge_inverse(centred_cosines(cosines)[0])
        apart = -inverse[known:, :known] @ targets(self._owners) / np.diag(inverse)[known:, None]
        opinions = [scores / _noise(scores) for scores in (balanced, apart)]
        return [*opinions, *map(_lead, opinions)]

    def _family_cues(self, space: Space) -> list[Floats | float]:
        """Each family's own opinion, and whether that family agrees with the others in this problem."""
        opinions = [_scores(centred_cosines(inner)[0], self._owners) for inner in space.families]
        opinions = [scores / (scores.std() + _TINY) for scores in opinions]
        cues: list[Floats | float] = []
        for scores in opinions:
            others = (np.sum(opinions, axis=0) - scores) / (len(opinions) - 1)
            cues += [scores, _lead(scores), scores * float((scores * others).mean())]
        return cues

    def _similarity_cues(self, kernel: Floats, cosines: Floats) -> list[Floats | float]:
        """Plain closeness. With few candidates it alone can tell that a text is far from them all."""
        known, sizes = self._known, self._members.sum(0)
        firsts = np.searchsorted(self._owners, np.arange(len(sizes)))
        is_same = self._owners[:, None] == self._owners
        between = cosines[:known][~is_same]
        within = cosines[:known][is_same & ~np.eye(known, dtype=bool)]
        to_candidates = cosines[known:] @ self._members / sizes
        level = between.mean() + 0.01
        return [
            kernel[known:, :known] @ self._members / sizes / self._kernel_noise,
            np.maximum.reduceat(kernel[known:, :known], firsts, axis=1) / self._kernel_noise,
            (to_candidates - between.mean()) / level * 10,
            (to_candidates - to_candidates.mean(1, keepdims=True)) / level * 10,
            (within.mean() - between.mean()) / level * 10 if len(within) else 0.0,
        ]

    def _size_cues(self, space: Space) -> list[Floats | float]:
        lengths = space.lengths + 1
        known, unknown = np.log(lengths[: self._known] @ self._members), np.log(lengths[self._known :, None])
        return [
            known - known.mean(),
            known.mean() - 8,
            unknown - unknown.mean(),
            unknown - 6.5,
            np.log(self._members.sum(0)),
            np.log(len(known)) - 2,
            np.log(len(unknown)) - 2,
        ]

    def given(self, beliefs: Floats) -> Floats:
        """The cues once the other unknown texts have joined the training set, each as far as it is believed.

        `beliefs` is texts by candidates; what a row lacks of 1 is the belief in an outsider.
        """
        outside = np.maximum(1 - beliefs.sum(1, keepdims=True), 0)
        labels = np.block([[self._members, np.zeros((self._known, 1))], [beliefs, outside]])
        labels -= labels.mean(0)
        # Leaving a text out of ridge regression has a closed form, so no text confirms itself.
        residuals = self._inverse[self._known :] @ labels / np.diag(self._inverse)[self._known :, None]
        rescored, as_outsider = np.split(labels[self._known :] - residuals, [-1], axis=1)
        relative = rescored / _noise(rescored)
        claims = np.maximum(beliefs.sum(0) - beliefs, 0)
        claimed = beliefs * self._scores
        cues: list[Floats | float] = [
            relative,
            _lead(relative),
            as_outsider / _noise(rescored),
            np.log(claims + 0.3),
            np.log((claims + 1) / (claims.mean(1, keepdims=True) + 1)),
            float(beliefs.sum(0).std() / np.sqrt(beliefs.sum(0).mean() + _TINY)),
            self._among_unknown @ beliefs / (claims + 0.3) / self._kernel_noise,
            (self._scores * claims - (claimed.sum(0) - claimed)) / (claims + 0.3) / self._noise,
            self._neighbours @ beliefs * 3,
            self._neighbours @ outside * 3,
            _mean_of_others(outside - 0.3, 3) * 5,
        ]
        return np.concatenate((self.fixed, _stack(cues, rescored.shape)), axis=-1)
