"""The numbers by which an unknown text is matched with a candidate.

The core is kernel ridge regression (Saunders, Gammerman and Vovk 1998) from the known texts to their authors. The
other features put its score in context: against the text's other candidates, against the candidate's other texts, and
beside the text's nearest neighbours.
"""

import numpy as np
from numpy.typing import ArrayLike

from pan_evaluator.arrays import Floats, Ints
from whowrote.features.named import FeatureList, Values
from whowrote.methods.attributor.contrasts import lead
from whowrote.methods.attributor.features import BELIEF_FEATURES, MATCH_FEATURES
from whowrote.methods.attributor.kernels import Kernels
from whowrote.methods.attributor.views import FAMILIES
from whowrote.scoring.similarity import centred_cosines, cosines, neighbour_smoothed, standardised, whitened

RIDGE = 0.1
_NEIGHBOURS = 8
_TINY = 1e-6


def targets(owners: Ints) -> Floats:
    members = np.eye(owners[-1] + 1)[owners]
    return members - members.mean(0)


def ridge_inverse(kernel: Floats) -> Floats:
    return np.linalg.inv(kernel + RIDGE * np.eye(len(kernel)))


def coefficients(kernel: Floats, owners: Ints) -> Floats:
    """Known texts by candidates: a text's scores are its cosines to the known texts, times this."""
    known = len(owners)
    return np.linalg.solve(kernel[:known, :known] + RIDGE * np.eye(known), targets(owners))


def _scores(kernel: Floats, owners: Ints) -> Floats:
    return kernel[len(owners) :, : len(owners)] @ coefficients(kernel, owners)


def _noise(scores: Floats) -> float:
    """How much the scores of wrong candidates vary. Few losers say little, so the winners count a little too."""
    losers = np.sort(scores, axis=1)[:, :-1]
    return float(np.sqrt((losers.var() * losers.size + scores.var()) / (losers.size + 1))) + _TINY


def _mean_of_others(values: Floats, prior_weight: float = 1) -> Floats:
    """For each row, the mean of the other rows, drawn towards 0 when they are few."""
    return (values.sum(0) - values) / (len(values) - 1 + prior_weight)


def _stack(features: FeatureList, values: Values, shape: tuple[int, ...]) -> Floats:
    """Texts by candidates by features. Large values are damped."""
    stacked = features.stack(values, shape)
    return np.arcsinh(stacked, out=stacked)


def _with_lead(kind: str, scores: Floats) -> Values:
    return {f"{kind} score": scores, f"{kind} lead": lead(scores)}


def _of_line_up(log_ratios: Floats) -> Values:
    """These rest on the background, and so do not drift with the problem's own texts."""
    present = np.logaddexp.reduce(log_ratios, axis=1, keepdims=True) - np.log(log_ratios.shape[1])
    return {
        **_with_lead("line-up", log_ratios),
        **_with_lead("levelled line-up", log_ratios - _mean_of_others(log_ratios - log_ratios.mean(), 3)),
        "presence": present,
        "others' presence": _mean_of_others(present),
        "high presence": np.quantile(present, 0.8),
    }


class Matches:
    """Of a batch with two candidates or more."""

    def __init__(self, kernels: Kernels, by_line_up: Floats) -> None:
        """`by_line_up` are the log ratios of each unknown text by itself."""
        self._owners, self._known = kernels.owners, len(kernels.owners)
        self._members = np.eye(kernels.owners[-1] + 1)[kernels.owners]
        kernel = kernels.kernel()
        self._scores = _scores(kernel, kernels.owners)
        self._noise = _noise(self._scores)
        self._inverse = ridge_inverse(kernel)
        self._among_unknown = kernel[self._known :, self._known :] * (1 - np.eye(len(self._scores)))
        self._kernel_noise = float(kernel[self._known :, : self._known].std()) + _TINY
        self._neighbours, closeness = self._nearest_unknown()
        values: Values = {
            **self._of_scores(),
            **_of_line_up(by_line_up),
            **self._of_families(kernels),
            **self._of_closeness(kernel),
            **self._of_sizes(kernels),
            "nearest unknown": closeness,
            **self._of_variety(),
            **self._second_opinions(cosines(kernels.inner)),
            **self._of_style(kernels.style),
        }
        self.fixed = _stack(MATCH_FEATURES, values, self._scores.shape)

    def _nearest_unknown(self) -> tuple[Floats, Floats]:
        """Weights on the unknown texts that are most like each one, and how like it the nearest is."""
        likeness = np.maximum(self._among_unknown / self._kernel_noise, 0)
        ordered = np.sort(likeness, axis=1)
        weights = np.where(likeness >= ordered[:, -min(_NEIGHBOURS, len(likeness)), None], likeness**2, 0)
        return weights / (weights.sum(1, keepdims=True) + 4), ordered[:, -1:]

    def _of_scores(self) -> Values:
        scores = self._scores / self._noise
        levelled = scores - _mean_of_others(scores, 3)
        nearby = self._neighbours @ scores
        best = scores.max(1, keepdims=True)
        return {
            "score": scores,
            "lead": lead(scores),
            "score in the text's spread": scores / (scores.std(1, keepdims=True) + _TINY),
            **_with_lead("levelled", levelled),
            "lead over texts": lead(scores.T).T,
            "score in the candidate's spread": scores / np.sqrt(_mean_of_others(scores**2 - 1, 3) + 1),
            "neighbours' score": nearby,
            "lead with neighbours": lead(scores + 2 * nearby),
            "others' best": _mean_of_others(best),
            "high best": np.quantile(best, 0.8),
        }

    def _of_variety(self) -> Values:
        """Whether the unknown texts seem to be by many authors. If not, a candidate may rightly lead on them all."""
        scores, among = self._scores / self._noise, self._among_unknown / self._kernel_noise
        pairs = among[np.triu_indices(len(among), 1)] if len(among) > 1 else np.zeros(1)
        variety = float(scores.var(0).mean() / ((scores**2).mean() + _TINY))
        return {
            "variety": variety,
            "usual score by variety": _mean_of_others(scores, 3) * variety,
            "unknown likeness": pairs.mean(),
            "unknown likeness spread": pairs.std(),
        }

    def _second_opinions(self, similarity: Floats) -> Values:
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
        return {**_with_lead("balanced", balanced / _noise(balanced)), **_with_lead("unshared", apart / _noise(apart))}

    def _of_families(self, kernels: Kernels) -> Values:
        """Each family's own opinion, and whether that family agrees with the others in this problem."""
        opinions = [_scores(centred_cosines(inner)[0], self._owners) for inner in kernels.families]
        opinions = [scores / (scores.std() + _TINY) for scores in opinions]
        values: dict[str, ArrayLike] = {}
        for family, scores in zip(FAMILIES, opinions, strict=True):
            others = (np.sum(opinions, axis=0) - scores) / (len(opinions) - 1)
            values |= {**_with_lead(family, scores), f"{family} agreed score": scores * (scores * others).mean()}
        return values

    def _of_closeness(self, kernel: Floats) -> Values:
        """Plain closeness to a candidate's texts: on average, and to the nearest."""
        sizes, to_known = self._members.sum(0), kernel[self._known :, : self._known] / self._kernel_noise
        firsts = np.searchsorted(self._owners, np.arange(len(sizes)))
        return {
            "mean closeness": to_known @ self._members / sizes,
            "nearest closeness": np.maximum.reduceat(to_known, firsts, axis=1),
        }

    def _of_style(self, style: Floats) -> Values:
        """The style similarity on its own: by regression, by nearest profile, and against the cohort."""
        kernel, _ = centred_cosines(style)
        to_profiles = kernel[:, : self._known] @ self._members
        profile_lengths = np.sqrt(np.abs((to_profiles[: self._known] * self._members).sum(0)) + _TINY)
        opinions = (_scores(kernel, self._owners), to_profiles[self._known :] / profile_lengths)
        regressed, nearest = (scores / _noise(scores) for scores in opinions)
        sharp = standardised(whitened(style, np.zeros_like(style)))
        return {
            **_with_lead("style", regressed),
            **_with_lead("profile", nearest),
            "levelled profile lead": lead(nearest - _mean_of_others(nearest, 3)),
            **self._s_norms("whitened", sharp),
            **self._s_norms("smoothed", standardised(neighbour_smoothed(sharp))),
        }

    def _s_norms(self, kind: str, similarity: Floats) -> Values:
        """How far a text and a candidate stand out among each other's matches. An outsider stands out for none.

        `similarity` is standardised. Two imagined texts of the usual spread style a small cohort.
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
        s_norm = (for_candidate + for_text) / 2
        return {
            f"{kind} S-norm": s_norm,
            f"{kind} S-norm lead": lead(s_norm),
            f"{kind} S-norm lead over texts": lead(s_norm.T).T,
        }

    def _of_sizes(self, kernels: Kernels) -> Values:
        lengths = kernels.lengths + 1
        known, unknown = np.log(lengths[: self._known] @ self._members), np.log(lengths[self._known :, None])
        return {
            "candidate's length": known - known.mean(),
            "text's relative length": unknown - unknown.mean(),
            "text's length": unknown,
            "candidates": np.log(len(known)),
            "unknown texts": np.log(len(unknown)),
        }

    def given(self, beliefs: Floats) -> Floats:
        """The features once the other unknown texts have joined the training set, each as far as it is believed.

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
        values: Values = {
            **_with_lead("new", relative),
            "outsider score": as_outsider / _noise(rescored),
            "claims": np.log(claims + 0.3),
            "relative claims": np.log((claims + 1) / (claims.mean(1, keepdims=True) + 1)),
            "unevenness": beliefs.sum(0).std() / np.sqrt(beliefs.sum(0).mean() + _TINY),
            "closeness to claims": self._among_unknown @ beliefs / (claims + 0.3) / self._kernel_noise,
            "score against claims": (self._scores * claims - (claimed.sum(0) - claimed)) / (claims + 0.3) / self._noise,
            "neighbours' belief": self._neighbours @ beliefs,
            "neighbours outside": self._neighbours @ outside,
            "others outside": _mean_of_others(outside - 0.3, 3),
        }
        return np.concatenate((self.fixed, _stack(BELIEF_FEATURES, values, rescored.shape)), axis=-1)
