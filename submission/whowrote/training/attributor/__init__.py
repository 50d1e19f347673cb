"""Makes the attributor's shipped model. It needs the `training` extra.

The model holds no word and no author. It is fitted on generated problems, many of them made open by leaving authors
out of the candidates, and so a user's problem needs no labels beyond its known texts.
"""

import random
from collections.abc import Callable, Collection, Iterator, Sequence

from whowrote.methods.attributor.model import AttributorModel, Networks
from whowrote.methods.attributor.solving import match
from whowrote.methods.verifier.scored import ScoredModel
from whowrote.text.languages import PACKS
from whowrote.training.attributor.deciding import DecisionExample, fit_decision
from whowrote.training.attributor.line_ups import draw_line_ups, fit_line_ups
from whowrote.training.attributor.problems import arranged, as_lone_case, draw_problem, share_of_outsiders, vary
from whowrote.training.attributor.weighting import WeightingExample, fit_weighting
from whowrote.training.corpora import Library
from whowrote.training.corpora.catalogue import FAN_FICTION
from whowrote.training.labelled import LabelledAttribution
from whowrote.training.scorer.fitting import fit_backgrounds
from whowrote.training.scorer.scenarios import Scenario

_PROBLEMS_FOR_WEIGHTING, _PROBLEMS_FOR_DECISION = 320, 1500
_FAN_FICTION_SHARE = 0.15  # PAN's own problems, with candidates left out
_FEWEST_WRITERS = 6  # who have two works
_BOOK_WEIGHT = 2


def _problems(
    scenarios: Sequence[Scenario], fan_fiction: Sequence[LabelledAttribution], count: int, *, closed: bool = False
) -> Iterator[tuple[LabelledAttribution, Scenario]]:
    draw = random.Random(f"attribution {closed}")
    named = [
        own for own in scenarios if own.pool.corpus.names_are_people and len(own.pool.repeaters) >= _FEWEST_WRITERS
    ]
    weights = [own.weight * (_BOOK_WEIGHT if own.pool.chunked.has_books else 1) for own in named]
    lacking = {own.pool.corpus.name: own for own in scenarios if not own.is_familiar}
    for number, scenario in enumerate(draw.choices(named, weights, k=count)):
        share = 0.0 if closed else share_of_outsiders(draw, number)
        if fan_fiction and draw.random() < _FAN_FICTION_SHARE:
            whole = draw.choice(fan_fiction)
            drawn, scenario = vary(draw, whole, share), lacking[f"fan-fiction-{whole.problem.language}"]
        else:
            drawn = draw_problem(draw, scenario.pool.corpus.by_writer(), share)
        yield as_lone_case(draw, drawn) if draw.random() < 0.1 else drawn, scenario


def fit_on_scenarios(
    verifier: ScoredModel,
    scenarios: Sequence[Scenario],
    fan_fiction: Sequence[LabelledAttribution],
    say: Callable[[str], None],
) -> AttributorModel:
    say("fitting line-ups")
    line_up, trials = fit_line_ups(list(draw_line_ups(verifier.scorer, scenarios)))
    say("fitting the n-grams' weights")
    closed = _problems(scenarios, fan_fiction, _PROBLEMS_FOR_WEIGHTING, closed=True)
    weighting = fit_weighting([WeightingExample.of(*arranged(drawn)) for drawn, _ in closed])
    say("fitting the decision")
    networks: Networks = {"line-up": line_up, "weighting": weighting}
    examples = []
    for drawn, scenario in _problems(scenarios, fan_fiction, _PROBLEMS_FOR_DECISION):
        batch, writers = arranged(drawn)
        matches = match(batch, networks, verifier.scorer, dict.fromkeys(PACKS, scenario.background).__getitem__)
        examples.append(DecisionExample(matches, writers, bool(drawn.problem.open_set)))
    return AttributorModel({**networks, **fit_decision(examples)}, verifier, trials)


def fit_attributor(
    library: Library, verifier: ScoredModel, say: Callable[[str], None], without: Collection[str] = ()
) -> AttributorModel:
    """It meets neither the set-aside writers nor the genres `without`."""
    _, scenarios = fit_backgrounds(library.for_fitting(without), library.split, say)
    fan_fiction = [own for name in FAN_FICTION if "fan fiction" not in without for own in library.attribution(name)]
    return fit_on_scenarios(verifier, scenarios, fan_fiction, say)
