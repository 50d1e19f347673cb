"""The default verifier. docs/verification.md explains the method."""

from collections.abc import Iterator

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.base import DEFAULT_METHOD, GENERIC_NOTICE, Abstention, Options, VerificationMethod
from whowrote.methods.verifier.blocks import divide
from whowrote.methods.verifier.collection import Collection
from whowrote.methods.verifier.lone import Case
from whowrote.methods.verifier.model import VerifierModel, verifier_model
from whowrote.methods.verifier.verdict import judge, weigh
from whowrote.problems import NON_ANSWER, VerificationProblem, VerificationProblems
from whowrote.progress import tracked
from whowrote.scoring.probability import sigmoid
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.taggers.choice import with_tagger
from whowrote.workers import in_threads

# The larger the input, the more it counts as its own cohort, and the less each problem's verdict as a lone case.
# The two err in different ways, so in between their weights add up to more than 1.
_INPUT_SIZES = (2, 5, 10, 25, 50)
_COHORT_WEIGHTS = (0, 0.5, 0.7, 0.8, 1)
_LONE_WEIGHTS = (1, 0.8, 0.7, 0.4, 0)
_MIN_COHORT_TEXTS = 8


def _judge_together(problems: list[VerificationProblem], pack: LanguagePack, model: VerifierModel, jobs: int) -> Floats:
    collection = Collection.of(problems, pack)
    distinct = {(frozenset(problem.known), problem.unknown) for problem in problems}
    size = len(distinct) if len(collection.tokens) >= _MIN_COHORT_TEXTS else 1
    log_ratios = np.zeros(len(problems))
    if weight := np.interp(size, _INPUT_SIZES, _COHORT_WEIGHTS):
        log_ratios += weight * model.calibrators["collection"].log_ratios(
            collection.measurements(jobs), collection.shorter_sides
        )
    if weight := np.interp(size, _INPUT_SIZES, _LONE_WEIGHTS):
        alone = in_threads(lambda problem: weigh(Case.of(problem, pack), model).log_ratio, problems, jobs)
        log_ratios += weight * np.fromiter(alone, float)
    return sigmoid(log_ratios)


def scores(problems: VerificationProblems, model: VerifierModel, options: Options) -> Iterator[float]:
    if options.isolated:
        for verdict in in_threads(lambda problem: judge(problem, model, (), options.tagger), problems, options.jobs):
            if verdict.case.tokens.pack.is_generic:
                options.say(GENERIC_NOTICE)
            yield verdict.score
        return
    blocks = divide(problems)
    if any(pack.is_generic for pack, _ in blocks):
        options.say(GENERIC_NOTICE)
    if mixed := len(problems) - sum(len(positions) for _, positions in blocks):
        options.say(f"warning: non-answers for {mixed} problems whose two sides are in different languages")
    # Enough blocks keep the workers busy by themselves; fewer share them out among their views.
    outer, inner = (options.jobs, 1) if len(blocks) >= options.jobs > 1 else (1, options.jobs)

    def solve(block: tuple[LanguagePack, list[int]]) -> Floats:
        pack, positions = block
        return _judge_together([problems[at] for at in positions], with_tagger(pack, options.tagger), model, inner)

    found = np.full(len(problems), NON_ANSWER)
    solved = tracked(in_threads(solve, blocks, outer), len(blocks), "blocks of problems", options.say)
    for (_, positions), block_scores in zip(blocks, solved, strict=True):
        found[positions] = block_scores
    yield from found.tolist()


class DefaultVerifier(VerificationMethod):
    name = DEFAULT_METHOD

    @property
    def abstention(self) -> Abstention:
        # A lone case's probability is written as it is, so that it agrees with `whowrote verify`.
        return Abstention.OWN if self.options.isolated else Abstention.BY_EDITION

    def verify_prose(self, problems: VerificationProblems) -> Iterator[float]:
        return scores(problems, verifier_model(self.options.model), self.options)
