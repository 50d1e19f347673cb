"""The default verifier. docs/verification.md explains the method."""

from collections.abc import Iterator

import numpy as np

from whowrote.languages.pack import LanguagePack
from whowrote.languages.taggers import with_tagger
from whowrote.methods import GENERIC_NOTICE, Options
from whowrote.methods.verifier.blocks import divide
from whowrote.methods.verifier.collection import Collection
from whowrote.methods.verifier.fusion import Floats, probability
from whowrote.methods.verifier.lone import Case
from whowrote.methods.verifier.model import VerifierModel, verifier_model
from whowrote.methods.verifier.verdict import judge, weigh
from whowrote.problems import VerificationProblem, VerificationProblems
from whowrote.progress import tracked
from whowrote.workers import in_threads

# From the first number of distinct texts to the second, the input takes over from the reference as the cohort.
_NO_COHORT, _FULL_COHORT = 6, 40


def _judge_together(problems: list[VerificationProblem], pack: LanguagePack, model: VerifierModel, jobs: int) -> Floats:
    collection = Collection.of(problems, pack)
    trust = np.interp(len(collection.tokens), (_NO_COHORT, _FULL_COHORT), (0, 1))
    log_ratios = np.zeros(len(problems))
    if trust > 0:
        log_ratios += trust * model.fusions["collection"].log_ratios(collection.cues(jobs), collection.shorter_sides)
    if trust < 1:
        alone = {problem: weigh(Case.of(problem, pack), model).log_ratio for problem in set(problems)}
        log_ratios += (1 - trust) * np.array([alone[problem] for problem in problems])
    return probability(log_ratios)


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
    # Many blocks keep the workers busy by themselves; a few share them out among their views.
    outer, inner = (options.jobs, 1) if len(blocks) > 3 else (1, options.jobs)

    def solve(block: tuple[LanguagePack, list[int]]) -> Floats:
        pack, positions = block
        return _judge_together([problems[at] for at in positions], with_tagger(pack, options.tagger), model, inner)

    found = np.zeros(len(problems))
    solved = tracked(in_threads(solve, blocks, outer), len(blocks), "blocks of problems", options.say)
    for (_, positions), block_scores in zip(blocks, solved, strict=True):
        found[positions] = block_scores
    yield from found.tolist()


def verify(problems: VerificationProblems, options: Options) -> Iterator[float]:
    return scores(problems, verifier_model(options.model), options)
