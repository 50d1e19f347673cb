"""The default attributor. It learns the candidates from the problem's own texts; docs/attribution.md has the method."""

from dataclasses import replace

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.attributor.arrangement import Batch, arrange
from whowrote.methods.attributor.decision import Posterior, chance_of_outsiders, decide
from whowrote.methods.attributor.kernels import Kernels, analyse
from whowrote.methods.attributor.matching import Matches
from whowrote.methods.attributor.network import Networks, shipped_networks
from whowrote.methods.base import DEFAULT_METHOD, AttributionMethod, Options
from whowrote.methods.verifier import DefaultVerifier
from whowrote.problems import Attribution, AttributionProblem, VerificationProblem
from whowrote.workers import in_threads


def _attribution(names: list[str], beliefs: Floats, open_set: bool | None) -> Attribution:
    probabilities: dict[str | None, float] = dict(zip(names, beliefs.tolist(), strict=True))
    if open_set is not False:
        probabilities[None] = max(0.0, 1 - float(beliefs.sum()))
    author = max(probabilities, key=probabilities.__getitem__)
    return Attribution(author, probabilities[author], probabilities)


def _attribute_to_one(problem: AttributionProblem, options: Options) -> list[Attribution]:
    """With no rival to compare against, the question is one of verification."""
    [(name, known)] = problem.candidates.items()
    if problem.open_set is False:
        beliefs = [1.0] * len(problem.unknown)
    else:
        options.say("one candidate: verifying each text on its own, from even odds")
        cases = [VerificationProblem(tuple(sorted(known)), text, problem.language) for text in problem.unknown]
        beliefs = list(DefaultVerifier(replace(options, isolated=True)).verify_prose(cases))
    return [_attribution([name], np.array([belief]), problem.open_set) for belief in beliefs]


def attribute(problem: AttributionProblem, options: Options, networks: Networks | None = None) -> list[Attribution]:
    """An answer for each unknown text. Every candidate must have a text. `networks` replace the shipped ones."""
    if not problem.unknown:
        return []
    if len(problem.candidates) == 1:
        return _attribute_to_one(problem, options)
    learned = networks or shipped_networks()

    def solve(batch: Batch) -> Posterior:
        return decide(Matches(Kernels.of(analyse(batch, options.tagger), batch.owners, learned["weighting"])), learned)

    batches = arrange(problem)
    posteriors = list(in_threads(solve, batches, min(options.jobs, len(batches))))
    if problem.open_set is None:
        chance_open = float(np.mean([chance_of_outsiders(posterior, learned) for posterior in posteriors]))
    else:
        chance_open = float(problem.open_set)
    # A problem that is probably open is answered as an open one. A lesser chance is discounted, to spare closed ones.
    assumed_open = 1.0 if chance_open > 0.5 else 2 * chance_open**2
    answers = {
        text: _attribution(batch.names, beliefs, problem.open_set)
        for batch, posterior in zip(batches, posteriors, strict=True)
        for text, beliefs in zip(batch.unknown, posterior.beliefs(assumed_open), strict=True)
    }
    if problem.open_set is None:
        share = np.mean([answer.probabilities[None] for answer in answers.values()])
        options.say(
            f"assumed that about {share:.0%} of the unknown texts are by none of the candidates "
            f"({chance_open:.0%} sure that outsiders occur); --open or --closed settles it"
        )
    return [answers[text] for text in problem.unknown]


class DefaultAttributor(AttributionMethod):
    name = DEFAULT_METHOD

    def attribute_prose(self, problem: AttributionProblem) -> list[Attribution]:
        return attribute(problem, self.options)
