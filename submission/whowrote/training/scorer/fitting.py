"""From corpora to a scorer, step by step. It needs the `training` extra."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from whowrote.scoring.background import Background
from whowrote.scoring.scorer import Scorer
from whowrote.scoring.trials import Trials
from whowrote.training.corpora.splits import WriterSplit
from whowrote.training.corpora.writings import WriterCorpus
from whowrote.training.scorer.chunks import chunk
from whowrote.training.scorer.combining import fit_combiner
from whowrote.training.scorer.examples import draw_examples
from whowrote.training.scorer.scenarios import Scenario, arrange
from whowrote.training.scorer.weighting import fit_weighting


@dataclass(frozen=True)
class ScorerFit:
    scorer: Scorer
    backgrounds: dict[str, Background]  # by language
    trials: dict[str, Trials]
    scenarios: list[Scenario]  # for fitting whatever builds on the scorer


def fit_backgrounds(
    corpora: Sequence[WriterCorpus], split: WriterSplit, say: Callable[[str], None]
) -> tuple[dict[str, Background], list[Scenario]]:
    """Each language's background, and the scenarios of all."""
    backgrounds, scenarios = {}, list[Scenario]()
    for language in sorted({corpus.language for corpus in corpora}):
        say(f"fitting backgrounds: {language}")
        backgrounds[language], own = arrange(
            chunk([corpus for corpus in corpora if corpus.language == language]), split
        )
        scenarios += own
    return backgrounds, scenarios


def fit_scorer(corpora: Sequence[WriterCorpus], split: WriterSplit, say: Callable[[str], None]) -> ScorerFit:
    """Nothing but `corpora` goes into it: not into a vocabulary, nor into the background of another corpus."""
    backgrounds, scenarios = fit_backgrounds(corpora, split, say)
    say("fitting the n-grams' weights")
    weighting = fit_weighting(scenarios)
    say("fitting the combiner")
    combiner, trials = fit_combiner(draw_examples(scenarios, weighting))
    return ScorerFit(Scorer(weighting, combiner, backgrounds.__getitem__), backgrounds, trials, scenarios)
