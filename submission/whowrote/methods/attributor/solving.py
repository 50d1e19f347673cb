"""From a batch of texts to beliefs about their writers."""

from collections.abc import Callable
from itertools import pairwise
from operator import call
from typing import Any

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.attributor.arrangement import Batch
from whowrote.methods.attributor.decision import decide
from whowrote.methods.attributor.kernels import Kernels, analyse, pack_of
from whowrote.methods.attributor.line_up import LineUp
from whowrote.methods.attributor.matching import Matches
from whowrote.methods.attributor.model import AttributorModel, Networks
from whowrote.scoring.background import Background
from whowrote.scoring.scorer import Scorer
from whowrote.scoring.tallies import plain_tokens
from whowrote.text.taggers import BUILTIN
from whowrote.text.tokens import Tokens
from whowrote.workers import in_processes

_CHARACTERS_TO_SHARE = 200_000  # with fewer, a second core does not pay


def match(
    batch: Batch,
    networks: Networks,
    scorer: Scorer,
    backgrounds: Callable[[str], Background],
    tagger: str = BUILTIN,
    jobs: int = 1,
) -> Matches:
    texts, known = batch.texts, np.searchsorted(batch.owners, np.arange(len(batch.names) + 1)).tolist()
    pack = pack_of(batch, tagger)

    def kernels() -> Kernels:
        return Kernels.of(Tokens(texts, pack), batch.owners, networks["weighting"])

    def log_ratios() -> Floats:
        candidates = (texts[start:end] for start, end in pairwise(known))
        line_up = LineUp(candidates, len(batch.names), pack, scorer, backgrounds(pack.code))
        return networks["line-up"](line_up.features(line_up.tally(plain_tokens(texts[known[-1] :], pack))))

    halves: list[Callable[[], Any]] = [kernels, log_ratios]
    is_large = sum(map(len, texts)) > _CHARACTERS_TO_SHARE
    return Matches(*(in_processes(call, halves, jobs) if is_large else map(call, halves)))


def solve(batch: Batch, model: AttributorModel, open_set: bool | None, tagger: str, jobs: int) -> Floats:
    """Unknown texts by candidates. What a row lacks of 1 is the belief in an outsider."""
    if batch.is_crowd:
        from whowrote.methods.attributor.crowd import crowd_beliefs  # SciPy's optimisers are slow to import

        return crowd_beliefs(analyse(batch, tagger), batch.owners, open_set)
    matches = match(batch, model.networks, model.verifier.scorer, model.verifier.background, tagger, jobs)
    return decide(matches, model.networks, open_set)
