"""The default attributor. It learns the candidates from the problem's own texts; docs/attribution.md has the method."""

from dataclasses import replace

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.attributor.arrangement import arrange
from whowrote.methods.attributor.model import ONLY_VERIFIES, AttributorModel, attributor_model, has_background
from whowrote.methods.base import DEFAULT_METHOD, AttributionMethod, Options
from whowrote.methods.verifier import DefaultVerifier
from whowrote.methods.verifier.verdict import judge
from whowrote.problems import NON_ANSWER, Attribution, AttributionProblem, VerificationProblem
from whowrote.workers import in_threads


def _attribution(names: list[str], beliefs: Floats, open_set: bool | None) -> Attribution:
    probabilities: dict[str | None, float] = dict(zip(names, beliefs.tolist(), strict=True))
    if open_set is not False:
        probabilities[None] = max(0.0, 1 - float(beliefs.sum()))
    return Attribution.of(probabilities)


def _attribute_to_one(problem: AttributionProblem, options: Options) -> list[Attribution]:
    """With no rival to compare against, the question is one of verification."""
    [(name, known)] = problem.candidates.items()
    if problem.open_set is False:
        return [_attribution([name], np.ones(1), False)] * len(problem.unknown)
    options.say("one candidate: verifying each text on its own, from even odds")
    cases = [VerificationProblem(tuple(sorted(known)), text, problem.language) for text in problem.unknown]
    return [
        Attribution(None, 0.0, {name: 0.0, None: 1.0}, judge(case, None).refusal or "no evidence either way")
        if belief == NON_ANSWER
        else _attribution([name], np.array([belief]), problem.open_set)
        for case, belief in zip(
            cases, DefaultVerifier(replace(options, isolated=True)).verify_prose(cases), strict=True
        )
    ]


def attribute(problem: AttributionProblem, options: Options, model: AttributorModel | None = None) -> list[Attribution]:
    """An answer for each unknown text. Every candidate must have a text. `model` replaces the shipped one."""
    if not problem.unknown:
        return []
    if len(problem.candidates) == 1:
        return _attribute_to_one(problem, options)
    from whowrote.methods.attributor.solving import solve  # it imports SciPy, which a line-up does without

    if options.model and not has_background(options.model):
        options.say(f"warning: {ONLY_VERIFIES}")
    fitted, batches = model or attributor_model(options.model), arrange(problem)
    jobs = 1 if batches[0].is_crowd else min(options.jobs, len(batches))  # two crowds at once would double the memory
    each = options.jobs // jobs
    solved = in_threads(lambda batch: solve(batch, fitted, problem.open_set, options.tagger, each), batches, jobs)
    answers = {
        text: _attribution(batch.names, beliefs, problem.open_set)
        for batch, found in zip(batches, solved, strict=True)
        for text, beliefs in zip(batch.unknown, found, strict=True)
    }
    if problem.open_set is None:
        share = np.mean([answer.probabilities[None] for answer in answers.values()])
        options.say(
            f"assumed that about {share:.0%} of the unknown texts are by none of the candidates; "
            "--open or --closed settles whether any are"
        )
    return [answers[text] for text in problem.unknown]


class DefaultAttributor(AttributionMethod):
    name = DEFAULT_METHOD

    def attribute_prose(self, problem: AttributionProblem) -> list[Attribution]:
        return attribute(problem, self.options)
