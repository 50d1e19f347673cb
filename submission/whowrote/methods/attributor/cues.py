"""The numbers by which an unknown text is matched with a candidate.

The core is kernel ridge regression from the known texts to their authors. The other cues put its score in context:
against the text's other candidates, against the candidate's other texts, and beside the text's nearest neighbours.
"""

import numpy as np
from numpy.typing import NDArray

from whowrote.features.space import Matrix
from whowrote.methods.attributor.network import Floats
from whowrote.methods.attributor.space import Space, centred_cosines
from whowrote.methods.verifier.similarity import cosines, pooled, standardised, whitened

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
        kernel = space.kernel()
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
                *self._similarity_cues(kernel),
                *self._size_cues(space),
                closeness,
                *self._variety_cues(),
                *self._second_opinions(cosines(space.inner)),
                *self._steady_cues(space.steady),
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

    def _second_opinions(self, similarity: Floats) -> list[Floats | float]:
        """Two more regressions, which are each misled by other things than the first."""
        known, sizes = self._known, self._members.sum(0)
        # As if the candidates had equally many texts.
        weights = np.full(len(similarity), 0.3 / len(similarity))
        weights[:known] += 0.7 / sizes[self._owners] / len(sizes)
        kernel, _ = centred_cosines(similarity, weights)
        balanced = kernel[known:, :known] @ ridge_inverse(kernel[:known, :known]) @ (self._members - 1 / len(sizes))
        # Without what the text shares with the other unknown texts, such as their topic.
        inverse = ridge_inverse(centred_cosines(similarity)[0])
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

    def _similarity_cues(self, kernel: Floats) -> list[Floats | float]:
        """Plain closeness to a candidate's texts: on average, and to the nearest."""
        sizes, to_known = self._members.sum(0), kernel[self._known :, : self._known] / self._kernel_noise
        firsts = np.searchsorted(self._owners, np.arange(len(sizes)))
        return [to_known @ self._members / sizes, np.maximum.reduceat(to_known, firsts, axis=1)]

    def _steady_cues(self, steady: Matrix) -> list[Floats | float]:
        """The verifier's similarity on its own: by regression, by nearest profile, and against the cohort."""
        kernel, _ = centred_cosines(steady)
        to_profiles = kernel[:, : self._known] @ self._members
        profile_lengths = np.sqrt(np.abs((to_profiles[: self._known] * self._members).sum(0)) + _TINY)
        opinions = (_scores(kernel, self._owners), to_profiles[self._known :] / profile_lengths)
        regressed, nearest = (scores / _noise(scores) for scores in opinions)
        sharp = standardised(whitened(steady, np.zeros_like(steady)))
        return [
            regressed,
            _lead(regressed),
            nearest,
            _lead(nearest),
            _lead(nearest - _mean_of_others(nearest, 3)),
            *self._cohort_cues(sharp),
            *self._cohort_cues(standardised(pooled(sharp))),
        ]

    def _cohort_cues(self, similarity: Matrix) -> list[Floats | float]:
        """How far a text and a candidate stand out among each other's matches. An outsider stands out for none.

        `similarity` is standardised. Two imagined texts of the usual spread steady a small cohort.
        """
        known, texts, sizes = self._known, len(similarity), self._members.sum(0)
        to_candidates = similarity[:, :known] @ self._members / sizes
        in_cohort = 1 - np.pad(self._members, ((0, texts - known), (0, 0)))
        offsets = to_candidates - (to_candidates * in_cohort).sum(0) / (texts - sizes + 1)
        variances = ((offsets**2 * in_cohort).sum(0) + 2 / np.sqrt(sizes)) / (texts - sizes + 2)
        for_candidate = offsets[known:] / np.sqrt(variances)
        rows = similarity[known:]
        deviations = np.sqrt((rows.var(1, keepdims=True) * texts + 2) / (texts + 2))
        for_text = (to_candidates[known:] - rows.mean(1, keepdims=True)) / deviations
        standing = (for_candidate + for_text) / 2
        return [standing, _lead(standing), _lead(standing.T).T]

    def _size_cues(self, space: Space) -> list[Floats | float]:
        lengths = space.lengths + 1
        known, unknown = np.log(lengths[: self._known] @ self._members), np.log(lengths[self._known :, None])
        return [
            known - known.mean(),
            unknown - unknown.mean(),
            unknown - 6.5,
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
