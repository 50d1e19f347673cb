"""Candidates who are analysed once, and against whom any number of texts can then be set, each by itself.

The scorer gives each candidate the ratio that `verify` would. The other candidates show what that ratio is worth here,
since they are other writers of the same kind of text.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from pan_evaluator.arrays import Floats
from whowrote.features.copies import runs_of
from whowrote.features.named import Feature, FeatureList, Values
from whowrote.features.ngrams import Vocabulary
from whowrote.methods.attributor.contrasts import lead, rivals_mean
from whowrote.problems import in_batches
from whowrote.scoring.background import Background, Profiles
from whowrote.scoring.comparison import WAYS, style_vectors
from whowrote.scoring.profile import AXES
from whowrote.scoring.scorer import Scorer
from whowrote.scoring.space import norms, unit_rows
from whowrote.scoring.tallies import SIZES, STYLE_VIEWS, Tallies, plain_tokens
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.tokens import Tokens

_PASSAGE_TOKENS = 350  # at least
_MOST_PASSAGES, _PASSAGES_IN_ALL = 12, 300  # of one candidate, and of them all
_TEXTS_AT_ONCE, _CHARACTERS_AT_ONCE = 192, 500_000
_EXPERTS = ("familiar", "unfamiliar")
_SPACES = {**dict.fromkeys(WAYS, 15.0), "profile": 2.5}  # each with the scale of its cosines
_RIDGE = 0.6

# For each text and candidate.
LINE_UP_FEATURES = FeatureList(
    Feature("lone ratio", "the log ratio that `verify` gives"),
    Feature("ratio within a genre", "the same if both are in one genre, and without bounds"),
    Feature("subject", "what a shared subject took off it"),
    Feature("familiarity", "the familiar expert's share in it"),
    Feature("candidates", "log of their number"),
    Feature("share", "1 over their number"),
    Feature("text's length", "log of its tokens", centre=6),
    Feature("candidate's length", "log of the candidate's tokens", centre=7.3),
    Feature("passage length", "log of the tokens in a known passage", centre=6.2),
    *(
        feature
        for expert in _EXPERTS
        for feature in (
            Feature(f"{expert} ratio", "that expert's log ratio"),
            Feature(f"{expert} rivals", "its mean for the other candidates"),
            Feature(f"{expert} lead", "its lead"),
            Feature(f"{expert} impostors", "its mean for the other candidates' passages (Z-norm; Auckenthaler 2000)"),
            Feature(f"{expert} lead over impostors", "the lead once most of that is taken off"),
            Feature(f"{expert} level", "the mean of that over the candidates"),
            Feature(f"{expert} spread", "its spread over all passages and candidates"),
        )
    ),
    *(
        feature
        for space, scale in _SPACES.items()
        for feature in (
            Feature(f"{space} regression", "the cosine with the ridge regression's direction", scale=scale),
            Feature(f"{space} regression lead", "its lead", scale=scale),
            Feature(f"{space} closeness", "the mean cosine with the passages, less two candidates'", scale=scale),
            Feature(f"{space} closeness over rivals", "the same, less that with the others' passages", scale=scale),
            Feature(f"{space} level", "the mean cosine between two candidates' passages", scale=scale),
        )
    ),
)


class _Space:
    """The known passages as vectors, and what tells each candidate's from the rest."""

    def __init__(self, name: str, passages: Floats, members: Floats) -> None:
        self._name, self._centre = name, passages.mean(axis=0)
        centred, units = passages - self._centre, unit_rows(passages)
        kernel = centred @ centred.T
        ridge = (_RIDGE * kernel.diagonal().mean() + 1e-6) * np.eye(len(kernel), dtype=np.float32)
        self._directions = unit_rows(np.linalg.solve(kernel + ridge, members - members.mean(axis=0)).T @ centred)
        self._means = (members / members.sum(axis=0)).T @ units
        self._level = rivals_mean(self._means @ self._means.T).diagonal().mean()

    def values(self, texts: Floats) -> Values:
        regressed = unit_rows(texts - self._centre) @ self._directions.T
        closeness = texts @ self._means.T / norms(texts)[:, None]
        found = {
            "regression": regressed,
            "regression lead": lead(regressed),
            "closeness": closeness - self._level,
            "closeness over rivals": closeness - rivals_mean(closeness),
            "level": self._level,
        }
        return {f"{self._name} {name}": own for name, own in found.items()}


class LineUp:
    def __init__(
        self, candidates: Iterable[Sequence[str]], size: int, pack: LanguagePack, scorer: Scorer, background: Background
    ) -> None:
        """`candidates` gives the texts of each, `size` in all, and is read a little at a time."""
        self.pack, self.scorer, self.background = pack, scorer, background
        self._weights = scorer.weighting.of(background)
        most, parts, tallies = max(1, min(_MOST_PASSAGES, _PASSAGES_IN_ALL // size)), [], []
        self.words: list[int] = []
        self.runs: list[Vocabulary] = []
        for texts in in_batches((" ".join(sorted(set(texts))) for texts in candidates), len, _CHARACTERS_AT_ONCE):
            tokens = plain_tokens(texts, pack)
            parts.append(np.clip(tokens.lengths // _PASSAGE_TOKENS, 1, most))
            tallies.append(self.tally(tokens.cut(parts[-1])))
            self.words += tokens.word_counts().tolist()
            self.runs += runs_of(tokens, np.arange(len(texts))[:, None])
        members = np.repeat(np.eye(size, dtype=np.float32), np.concatenate(parts), axis=0)
        passages = Tallies(*map(np.concatenate, zip(*tallies, strict=True)))
        self.tallies = Tallies(*(members.T @ rows for rows in passages))
        self._candidates, profiles = background.profiles(self.tallies), background.profiles(passages)
        self._spaces = [_Space(*own, members) for own in zip(_SPACES, self._vectors(profiles), strict=True)]
        self._impostors = scorer.cross(profiles, self._candidates, self._weights).opinions[: len(_EXPERTS)]
        self._is_impostor = members == 0
        self._passage_tokens = passages.totals[:, 0].mean()

    def __len__(self) -> int:
        return len(self.tallies.counts)

    def tally(self, tokens: Tokens) -> Tallies:
        return Tallies.of(tokens, self.background.vocabularies)

    def _vectors(self, texts: Profiles) -> list[Floats]:
        by_view = style_vectors(texts, self._weights, np.ones(len(texts.counts), np.float32))
        scales = [np.float32(SIZES[view.name] ** 0.15) for view in STYLE_VIEWS]
        by_way = (zip(by_view[way :: len(WAYS)], scales, strict=True) for way in range(len(WAYS)))
        return [*(unit_rows(np.hstack([own * scale for own, scale in way])) for way in by_way), texts.places[:, :AXES]]

    def _values(self, texts: Tallies) -> Values:
        profiles = self.background.profiles(texts)
        weighing = self.scorer.cross(profiles, self._candidates, self._weights)
        values: dict[str, ArrayLike] = {
            "lone ratio": weighing.log_ratios,
            "ratio within a genre": weighing.within_genre,
            "subject": weighing.stages[0] - weighing.stages[1],
            "familiarity": weighing.opinions[-1],
            "candidates": np.log(len(self)),
            "share": 1 / len(self),
            "text's length": np.log(texts.totals[:, :1]),
            "candidate's length": np.log(self.tallies.totals[:, 0]),
            "passage length": np.log(self._passage_tokens),
        }
        for expert, ratios, known in zip(_EXPERTS, weighing.opinions, self._impostors, strict=False):
            impostors = known.mean(axis=0, where=self._is_impostor)
            found = {
                "ratio": ratios,
                "rivals": rivals_mean(ratios),
                "lead": lead(ratios),
                "impostors": impostors,
                "lead over impostors": lead(ratios - 0.7 * impostors),
                "level": impostors.mean(),
                "spread": known[self._is_impostor].std(),
            }
            values |= {f"{expert} {name}": own for name, own in found.items()}
        for space, vectors in zip(self._spaces, self._vectors(profiles), strict=True):
            values |= space.values(vectors)
        return values

    def features(self, texts: Tallies) -> Floats:
        """Texts by candidates by LINE_UP_FEATURES. There must be two candidates or more. Large values are damped."""
        parts = [texts.at(np.s_[at : at + _TEXTS_AT_ONCE]) for at in range(0, len(texts.counts), _TEXTS_AT_ONCE)]
        found = [LINE_UP_FEATURES.stack(self._values(own), (len(own.counts), len(self))) for own in parts]
        return 2 * np.arcsinh(np.concatenate(found) / 2)

    def lone_ratios(self, texts: Tallies) -> Floats:
        """Texts by candidates: the log ratios that owe nothing to the other candidates."""
        return self.scorer.cross(self.background.profiles(texts), self._candidates, self._weights).log_ratios

    def styles(self, texts: Tallies) -> Floats:
        """A vector of length 1 for each text."""
        return self._vectors(self.background.profiles(texts))[list(WAYS).index("signal")]

    def among(self, texts: Tallies) -> Floats:
        """Texts by texts: the log ratio for one writer, from style and before any caution."""
        profiles = self.background.profiles(texts)
        return self.scorer.cross(profiles, profiles, self._weights).stages[0]
