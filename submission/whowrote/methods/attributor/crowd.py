"""Attribution among very many known texts, such as mailboxes. It needs no shipped model.

There, a writer's names and subjects may mark them as well as their habits do. Kernel ridge regression can leave each
known text out in closed form, so the problem itself shows how much each should count, and what a score is worth.
"""

import numpy as np
from scipy.linalg import get_lapack_funcs
from scipy.optimize import minimize, minimize_scalar
from scipy.sparse import csc_array, hstack

from pan_evaluator.arrays import Floats, Ints
from whowrote.features.views import VIEWS, View
from whowrote.methods.attributor.kernels import products
from whowrote.methods.attributor.matching import targets
from whowrote.methods.attributor.tables import scale_columns
from whowrote.scoring.probability import softmax
from whowrote.text.tokens import Tokens

_CONTENT = {"runs of characters": 2 / 3, "words and their pairs": 1 / 3}
_HABITS = {"runs of stopwords and tags": 0.5, "runs of shapes": 0.35, "punctuation and line starts": 0.15}
_HABIT_SHARES = (0.1, 0.25, 0.45, 0.7)
_RIDGE = 0.8
_TRIAL_TEXTS = 2500  # on which the share is chosen
# Known texts share threads and subjects with each other, as an unknown one may not, and so its writer's score fades.
# Even with that allowed for, some of a closed set's texts look like outsiders'.
_FADINGS = (1, 0.85, 0.7, 0.55)
_SEEMING_OUTSIDERS = 0.2
_LEAST_OUTSIDERS = 0.1  # if the problem is said to be open


def _tf_idf(view: View, tokens: Tokens, weight: float) -> csc_array:
    counts = view.count(tokens, shared_only=True)
    rarities = (np.log(len(tokens) / counts.texts_with) + 1).astype(np.float32)
    values = (1 + np.log(counts.counts)) * np.repeat(rarities, counts.texts_with)
    squares = np.bincount(counts.rows, values**2, len(tokens)).astype(np.float32)
    return counts.sparse(values * np.sqrt(weight / (squares + 1))[counts.rows])


class _Regression:
    """The kernel is overwritten."""

    def __init__(self, kernel: Floats, wanted: Floats) -> None:
        kernel[np.diag_indices(len(kernel))] += _RIDGE
        factorise, invert = get_lapack_funcs(("potrf", "trtri"), (kernel,))
        self._root, self._wanted = invert(factorise(kernel.T, overwrite_a=True)[0], overwrite_c=True)[0], wanted
        self.coefficients = self._root @ (self._root.T @ wanted)

    def without_text(self) -> Floats:
        """Each text's scores when it is left out."""
        return self._wanted - self.coefficients / np.einsum("ij,ij->i", self._root, self._root)[:, None]

    def without_writer(self, owners: Ints) -> Floats:
        """Each text's scores when all its writer's texts are left out, which makes it an outsider's."""
        found = self._wanted.copy()
        for writer in range(found.shape[1]):
            rows = self._root[own := owners == writer]
            found[own] -= np.linalg.solve(rows @ rows.T, self.coefficients[own])
            found[own, writer] = found[own].min(axis=1)
        return found


def _sharpness(scores: Floats, owners: Ints) -> tuple[float, float]:
    """The factor that turns scores into log probabilities, and the cross-entropy that is left."""
    own = scores[np.arange(len(owners)), owners]
    found = minimize_scalar(
        lambda factor: np.mean(np.logaddexp.reduce(factor * scores, axis=1) - factor * own), bounds=(0.1, 60)
    )
    return float(found.x), float(found.fun)


def _habit_share(content: csc_array, habits: csc_array, owners: Ints) -> float:
    tried = np.linspace(0, len(owners) - 1, min(len(owners), _TRIAL_TEXTS), dtype=int)
    of_content, of_habits = (products(own[tried]) for own in (content, habits))
    wanted = targets(owners).astype(np.float32)[tried]
    return min(
        _HABIT_SHARES,
        key=lambda share: _sharpness(
            _Regression(of_content + share * (of_habits - of_content), wanted).without_text(), owners[tried]
        )[1],
    )


def _presence(scores: Floats) -> Floats:
    best = np.sort(scores, axis=1)[:, -2:]
    return np.column_stack((np.ones(len(scores)), best))


def _presence_ratios(present: Floats, absent: Floats, scores: Floats) -> Floats:
    """Each text's likelihood ratio for a candidate against an outsider, from known texts' scores of both kinds."""
    trials, signs = np.vstack((_presence(present), _presence(absent))), np.repeat([-1, 1], len(absent))
    slopes = minimize(lambda own: np.logaddexp(0, signs * (trials @ own)).mean() + 1e-5 * own @ own, np.zeros(3)).x
    return np.exp(_presence(scores) @ slopes)


def _outsiders(present: Floats, absent: Floats, owners: Ints, scores: Floats, open_set: bool | None) -> Floats:
    """Each text's probability of an outsider. Their share and the fading are those that explain the scores best."""
    is_own, shares = owners[:, None] == np.arange(scores.shape[1]), np.linspace(0, 0.9, 91)[:, None, None]
    ratios = np.array([_presence_ratios(present * np.where(is_own, own, 1), absent, scores) for own in _FADINGS])
    best, fading = divmod(int(np.log(shares + (1 - shares) * ratios).sum(axis=-1).argmax()), len(_FADINGS))
    share = max((shares.item(best) - _SEEMING_OUTSIDERS) / (1 - _SEEMING_OUTSIDERS), _LEAST_OUTSIDERS * bool(open_set))
    return share / (share + (1 - share) * ratios[fading])


def crowd_beliefs(tokens: Tokens, owners: Ints, open_set: bool | None) -> Floats:
    """Unknown texts by candidates. What a row lacks of 1 is the belief in an outsider. The known texts come first."""
    content, habits = (
        hstack([_tf_idf(VIEWS[name], tokens, weight) for name, weight in views.items()], "csc")
        for views in (_CONTENT, _HABITS)
    )
    share = _habit_share(content, habits, owners)
    shares = np.repeat([1 - share, share], [content.shape[1], habits.shape[1]])
    kernel, known = products(scale_columns(hstack((content, habits), "csc"), np.sqrt(shares))), len(owners)
    to_known, kernel = kernel[known:, :known].copy(), kernel[:known, :known].copy()
    regression = _Regression(kernel, targets(owners).astype(np.float32))
    scores, left_out = (to_known @ regression.coefficients).astype(float), regression.without_text()
    beliefs = softmax(_sharpness(left_out, owners)[0] * scores)
    if open_set is False:
        return beliefs
    outsiders = _outsiders(left_out, regression.without_writer(owners), owners, scores, open_set)
    return beliefs * (1 - outsiders)[:, None]
