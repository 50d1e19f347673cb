"""The default verifier. docs/verification.md explains the method."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.base import DEFAULT_METHOD, GENERIC_NOTICE, Abstention, Options, VerificationMethod
from whowrote.methods.verifier.blocks import divide
from whowrote.methods.verifier.model import VerifierModel
from whowrote.methods.verifier.storage import verifier_model
from whowrote.methods.verifier.verdict import log_ratios_alone
from whowrote.problems import NON_ANSWER, VerificationProblems, batches
from whowrote.progress import tracked
from whowrote.scoring.probability import sigmoid
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.taggers.choice import with_tagger
from whowrote.workers import in_processes, shares

_FEWEST_TO_SHARE, _BATCH_PROBLEMS = 8, 96


def _alone(problems: VerificationProblems, model: VerifierModel, options: Options) -> Iterator[float]:
    def solve(span: range) -> tuple[list[float], list[str]]:
        notes: list[str] = []
        own, parts = replace(options, say=notes.append), batches(map(problems.__getitem__, span))
        return [ratio for part in parts for ratio in log_ratios_alone(part, model, own).tolist()], notes

    spans = shares(len(problems), fewest=_FEWEST_TO_SHARE, most=_BATCH_PROBLEMS, threads=options.jobs)
    for log_ratios, notes in in_processes(solve, spans, options.jobs):
        for note in notes:
            options.say(note)
        yield from log_ratios


def _together(problems: VerificationProblems, model: VerifierModel, options: Options) -> Iterator[float]:
    blocks = divide(problems)
    if any(pack.is_generic for pack, _ in blocks):
        options.say(GENERIC_NOTICE)
    if mixed := len(problems) - sum(len(positions) for _, positions in blocks):
        options.say(f"warning: non-answers for {mixed} problems whose two sides are in different languages")
    # Enough blocks keep the workers busy by themselves; fewer share them out among their views.
    outer, inner = (options.jobs, 1) if len(blocks) >= options.jobs > 1 else (1, options.jobs)

    def solve(block: tuple[LanguagePack, list[int]]) -> Floats:
        pack, positions = block
        return model.together([problems[at] for at in positions], with_tagger(pack, options.tagger), inner)

    found = np.zeros(len(problems))
    solved = tracked(in_processes(solve, blocks, outer), len(blocks), "blocks of problems", options.say)
    for (_, positions), own in zip(blocks, solved, strict=True):
        found[positions] = own
    yield from found.tolist()


def log_ratios(problems: VerificationProblems, model: VerifierModel, options: Options) -> Iterator[float]:
    """0 is no answer."""
    return (_alone if options.isolated else _together)(problems, model, options)


class DefaultVerifier(VerificationMethod):
    name = DEFAULT_METHOD

    @property
    def abstention(self) -> Abstention:
        # Asked for a lone case's probability, it is written as it is, so that it agrees with `whowrote verify`.
        return Abstention.OWN if self.options.isolated else Abstention.BY_EDITION

    def verify_prose(self, problems: VerificationProblems) -> Iterator[float]:
        found = log_ratios(problems, verifier_model(self.options.model), self.options)
        return (float(sigmoid(log_ratio)) if log_ratio else NON_ANSWER for log_ratio in found)
