"""From a batch of texts to beliefs about their writers."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.methods.attributor.arrangement import Batch
from whowrote.methods.attributor.decision import decide
from whowrote.methods.attributor.kernels import Kernels, analyse
from whowrote.methods.attributor.line_up import LineUp
from whowrote.methods.attributor.matching import Matches
from whowrote.methods.attributor.model import AttributorModel, Networks
from whowrote.scoring.background import Background
from whowrote.scoring.scorer import Scorer
from whowrote.scoring.tallies import plain_tokens
from whowrote.text.taggers import BUILTIN


def match(
    batch: Batch, networks: Networks, scorer: Scorer, backgrounds: Callable[[str], Background], tagger: str = BUILTIN
) -> Matches:
    tokens = analyse(batch, tagger)
    texts, known = batch.texts, np.searchsorted(batch.owners, np.arange(len(batch.names) + 1)).tolist()
    line_up = LineUp(
        (texts[a:b] for a, b in pairwise(known)), len(batch.names), tokens.pack, scorer, backgrounds(tokens.pack.code)
    )
    features = line_up.features(line_up.tally(plain_tokens(texts[known[-1] :], tokens.pack)))
    return Matches(Kernels.of(tokens, batch.owners, networks["weighting"]), networks["line-up"](features))


def solve(batch: Batch, model: AttributorModel, open_set: bool | None, tagger: str) -> Floats:
    """Unknown texts by candidates. What a row lacks of 1 is the belief in an outsider."""
    if batch.is_crowd:
        from whowrote.methods.attributor.crowd import crowd_beliefs  # SciPy's optimisers are slow to import

        return crowd_beliefs(analyse(batch, tagger), batch.owners, open_set)
    matches = match(batch, model.networks, model.verifier.scorer, model.verifier.background, tagger)
    return decide(matches, model.networks, open_set)
