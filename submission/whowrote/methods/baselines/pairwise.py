"""What the two verification baselines share: each problem is one pair of texts, judged alone by a fitted model."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.base import VerificationMethod
from whowrote.models import Model, shipped_path
from whowrote.problems import VerificationProblem, VerificationProblems, batches
from whowrote.text.languages import choose_pack

ANY_LANGUAGE = "any"

Pair = tuple[str, str]


def as_pair(problem: VerificationProblem) -> Pair:
    return "\n".join(sorted(problem.known)), problem.unknown


def by_language(problems: Sequence[VerificationProblem]) -> dict[str, list[int]]:
    positions = defaultdict(list)
    for at, problem in enumerate(problems):
        positions[choose_pack(problem.texts, problem.language).code].append(at)
    return positions


class PairwiseBaseline(VerificationMethod):
    """Its model has a part for each language that training met often enough, and one for any other."""

    @abstractmethod
    def scores(self, pairs: list[Pair], model: Model, part: str) -> Floats: ...

    def verify_prose(self, problems: VerificationProblems) -> Iterator[float]:
        model = self.options.model or Model.load(shipped_path(self.name))
        parts = {name.partition("/")[0] for name in model.arrays}
        for batch in batches(problems):
            found = np.zeros(len(batch))
            for language, positions in by_language(batch).items():
                pairs = [as_pair(batch[at]) for at in positions]
                found[positions] = self.scores(pairs, model, language if language in parts else ANY_LANGUAGE)
            yield from found.tolist()
