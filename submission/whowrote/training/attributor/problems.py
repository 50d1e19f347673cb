"""Labelled attribution problems of many shapes, drawn from corpora whose authors are known."""

import math
import random
from collections.abc import Mapping, Sequence

import numpy as np

from pan_evaluator.arrays import Ints
from whowrote.methods.attributor.arrangement import Batch, arrange
from whowrote.methods.attributor.verdicts import NOBODY
from whowrote.problems import AttributionProblem
from whowrote.text.normalise import flatten_typography
from whowrote.training.labelled import LabelledAttribution

Sources = Mapping[str, Sequence[str]]  # one author's texts, by work or sitting
_BOOK_CHARACTERS = 50_000
_MAIL_CHARACTERS = 300
# How the unknown texts fall among the candidates. Without "few", the model would learn to share its answers out.
_SPREADS = {"even": 0.35, "lopsided": 0.35, "few": 0.3}


def _labelled(
    candidates: Mapping[str, tuple[str, ...]], unknown: Sequence[tuple[str, str | None]]
) -> LabelledAttribution:
    texts, truth = zip(*unknown, strict=True)
    return LabelledAttribution(AttributionProblem(candidates, texts, None in truth), truth)


def _log_uniform(rng: random.Random, low: float, high: float) -> int:
    return round(math.exp(rng.uniform(math.log(low), math.log(high))))


def _cut(text: str, start: int, size: int) -> str:
    """About `size` characters, from one word's start to another's end."""
    if len(text) <= size:
        return text
    piece = text[start : start + size]
    return piece.partition(" ")[2].rpartition(" ")[0].strip() or piece.strip() or text


def _excerpts(
    rng: random.Random, texts: Sequence[str], count: int, size: int, whole_below: int = _BOOK_CHARACTERS
) -> list[str]:
    """Up to `count` pieces that do not overlap and vary in length. A text under `whole_below` gives only one."""
    places = [
        (text, start)
        for text in texts
        for start in (range(0, max(1, len(text) - size), size) if len(text) >= whole_below else [0])
    ]
    chosen = rng.sample(places, min(count, len(places)))
    return [_cut(text, start, round(size * rng.uniform(0.5, 1))) for text, start in chosen]


def _split_sources(rng: random.Random, authors: Mapping[str, Sources]) -> dict[str, tuple[list[str], list[str]]]:
    """Each author's texts for the known and for the unknown side. No source serves both, even for two authors."""
    is_known: dict[str, bool] = {}
    sides = {}
    for name, sources in authors.items():
        for source in rng.sample(sorted(sources), len(sources)):
            settled = [is_known[other] for other in sources if other in is_known]
            is_known.setdefault(source, 2 * sum(settled) <= len(settled))
        known = [text for source, texts in sources.items() if is_known[source] for text in texts]
        unknown = [text for source, texts in sources.items() if not is_known[source] for text in texts]
        sides[name] = (known, unknown)
    return sides


def draw_problem(rng: random.Random, authors: Mapping[str, Sources], outsider_share: float) -> LabelledAttribution:
    """A problem with 2 to 30 candidates, short or long texts, and any spread of the unknown texts."""
    sides = _split_sources(rng, {name: authors[name] for name in rng.sample(sorted(authors), len(authors))})
    eligible = [name for name, (known, unknown) in sides.items() if known and unknown]
    chosen = eligible[: min(_log_uniform(rng, 2.5, 30), 2 * len(eligible) // 3)]
    if any(len(text) > _BOOK_CHARACTERS for text in sides[chosen[0]][0]):
        size = _log_uniform(rng, 2_500, 120_000)
    else:
        size = rng.choice((_MAIL_CHARACTERS, 700, 1_500, 6_000, 12_000, 12_000))
    most = max(1, min(15, 60_000 // size))
    known_count, unknown_count = rng.randint(1, most), _log_uniform(rng, 1, most)
    whole_below = _BOOK_CHARACTERS
    if size == _MAIL_CHARACTERS:  # mailboxes hold many texts
        known_count, whole_below = 5 * known_count, 0
    unbalanced, spread = rng.random() < 0.4, rng.choices(list(_SPREADS), list(_SPREADS.values()))[0]
    writers = len(chosen)
    if spread == "few":
        writers, unknown_count = _log_uniform(rng, 0.6, max(1, len(chosen) / 3)), rng.randint(2, max(most, 6))
    candidates, unknown = {}, list[tuple[str, str | None]]()
    for place, name in enumerate(chosen):
        share = math.exp(rng.uniform(-1.8, 0.7)) if unbalanced else 1
        candidates[name] = tuple(_excerpts(rng, sides[name][0], math.ceil(known_count * share), size, whole_below))
        count = round(unknown_count * rng.expovariate(1)) if spread == "lopsided" and unknown else unknown_count
        unknown += [(text, name) for text in _excerpts(rng, sides[name][1], count if place < writers else 0, size)]
    total = round(len(unknown) / (1 - outsider_share))
    each = _log_uniform(rng, 1, unknown_count)
    for name, (_, texts) in sides.items():
        if name not in candidates:
            unknown += [(text, None) for text in _excerpts(rng, texts, min(each, total - len(unknown)), size)]
    return _labelled(candidates, unknown)


def vary(rng: random.Random, whole: LabelledAttribution, outsider_share: float) -> LabelledAttribution:
    """A given problem with some of its candidates left out. Their texts join the outsiders."""
    names = sorted({author for author in whole.truth if author})
    names = rng.sample(names, max(2, round(len(names) * rng.uniform(0.3, 1))))
    most = _log_uniform(rng, 2, 20)
    candidates = {name: whole.problem.candidates[name][:most] for name in names}
    labelled = rng.sample(list(zip(whole.problem.unknown, whole.truth, strict=True)), len(whole.truth))
    writers = names[: rng.randint(1, 2)] if rng.random() < 0.15 else names
    unknown: list[tuple[str, str | None]] = [pair for pair in labelled if pair[1] in writers][: rng.randint(10, 150)]
    wanted = round(len(unknown) * outsider_share / (1 - outsider_share))
    unknown += [(text, None) for text, author in labelled if author not in names][:wanted]
    return _labelled(candidates, unknown)


def as_lone_case(rng: random.Random, whole: LabelledAttribution) -> LabelledAttribution:
    """One to three of the unknown texts, with the typography flattened as it is for users' own documents."""
    candidates = {name: tuple(map(flatten_typography, texts)) for name, texts in whole.problem.candidates.items()}
    places = rng.sample(range(len(whole.truth)), min(rng.choice((1, 1, 1, 2, 3)), len(whole.truth)))
    unknown = tuple(flatten_typography(whole.problem.unknown[place]) for place in places)
    problem = AttributionProblem(candidates, unknown, whole.problem.open_set)
    return LabelledAttribution(problem, tuple(whole.truth[place] for place in places))


def arranged(labelled: LabelledAttribution) -> tuple[Batch, Ints]:
    """With each unknown text's writer, as a candidate's number or NOBODY."""
    [batch] = arrange(labelled.problem)
    author_of = dict(zip(labelled.problem.unknown, labelled.truth, strict=True))
    return batch, np.array([batch.names.index(own) if (own := author_of[text]) else NOBODY for text in batch.unknown])


def share_of_outsiders(rng: random.Random, number: int) -> float:
    """Every other problem is closed."""
    return rng.uniform(0.07, 0.6) if number % 2 else 0.0
