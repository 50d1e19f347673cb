"""Verification problems and line-ups, drawn from texts whose writers are known."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from whowrote.problems import AttributionProblem, VerificationProblem
from whowrote.training.corpora.writings import WriterCorpus, Writing
from whowrote.training.labelled import LabelledAttribution, LabelledCorpus

_SENTENCE = re.compile(r"(?s).{1,1000}?(?:[.!?;]\S*\s+|$)|.{1,1000}\S*\s*")
_LONG_WORD = re.compile(r"\w{7,}")
_LEAST_WORDS = 105  # a shorter side would get no verdict


@dataclass(frozen=True)
class Recipe:
    words: tuple[int, int]  # the range of a problem's length, from which it is drawn log-uniformly
    known: tuple[int, ...] = (1,)  # the numbers of known texts to draw from
    spread: float = 1.3  # each text is up to this many times shorter or longer than that
    # Where no label names a topic, a negative is the closest in wording of this many, and a positive the farthest.
    topic_tries: int = 1
    writers: int | None = None  # how many take part, if not all
    reuse: bool = True  # whether a sentence may serve in several problems


@dataclass(eq=False)
class _Source:
    """What one writer wrote in one work, thread or sitting."""

    label: Writing
    text: str

    @cached_property
    def sentences(self) -> list[str]:
        return _SENTENCE.findall(self.text)

    @cached_property
    def subject(self) -> frozenset[str]:
        return frozenset(_LONG_WORD.findall(self.text[:20_000]))

    def overlap(self, other: "_Source") -> float:
        return len(self.subject & other.subject) / (1 + len(self.subject | other.subject))


class Drawer:
    """Draws the problems that `seed` decides. One writer's two sides never share a source, and two writers share a
    topic wherever the labels allow."""

    def __init__(self, corpus: WriterCorpus, recipe: Recipe, seed: str) -> None:
        self._corpus, self._recipe, self._random = corpus, recipe, random.Random(seed)
        writers = sorted({writing.writer for writing in corpus.writings})
        chosen = set(self._random.sample(writers, min(recipe.writers or len(writers), len(writers))))
        sources: dict[tuple[str, str], _Source] = {}
        for writing in corpus.only(chosen.__contains__).writings:
            sources.setdefault((writing.writer, writing.source), _Source(writing, "")).text += writing.text + "\n"
        self._by_writer: defaultdict[str, list[_Source]] = defaultdict(list)
        self._by_topic: defaultdict[str | None, list[_Source]] = defaultdict(list)
        self._by_circle: defaultdict[str | None, list[_Source]] = defaultdict(list)
        for source in sources.values():
            self._by_writer[source.label.writer].append(source)
            self._by_topic[source.label.topic].append(source)
            self._by_circle[source.label.circle].append(source)
        self._suspects = [writer for writer, own in self._by_writer.items() if len(own) > 1]

    def _shuffled(self, writer: str) -> list[_Source]:
        own = [source for source in self._by_writer[writer] if self._recipe.reuse or source.sentences]
        return self._random.sample(own, len(own))

    def _rivals(self, source: _Source, among: list[_Source]) -> list[_Source]:
        some = self._random.sample(among, min(len(among), 200))
        return [other for other in some if self._corpus.are_two_people(source.label.writer, other.label.writer)]

    def _rival(self, own: list[_Source]) -> _Source | None:
        """Another writer's source. One of `own` that shares its topic is moved to the front."""
        for place, source in enumerate(own):
            if source.label.topic and (rivals := self._rivals(source, self._by_topic[source.label.topic])):
                own.insert(0, own.pop(place))
                return rivals[0]
        rivals = self._rivals(own[0], self._by_circle[own[0].label.circle])
        tries = self._recipe.topic_tries
        return next(iter(rivals), None) if tries == 1 else max(rivals[:tries], key=own[0].overlap, default=None)

    def _cut(self, sources: list[_Source], words: float, left: dict[_Source, list[str]]) -> str:
        """About `words` from the first sources, which then go to the back. "" if they hold too few for a verdict."""
        words = max(_LEAST_WORDS, words * self._recipe.spread ** self._random.uniform(-1, 1))
        taken, count = [], 0
        for _ in range(len(sources)):
            sources.append(source := sources.pop(0))
            sentences = left.setdefault(source, list(source.sentences) if self._recipe.reuse else source.sentences)
            start = self._random.randrange(max(1, len(sentences) - int(words) // 5))
            while start < len(sentences) and count < words:
                taken.append(sentences.pop(start))
                count += len(taken[-1].split())
            if count >= max(_LEAST_WORDS, 0.7 * words):
                break
        return "".join(taken).strip() if count >= _LEAST_WORDS else ""

    def problem(self, same: bool) -> VerificationProblem | None:
        """None if the writer who was drawn has too little text left."""
        draw, recipe = self._random, self._recipe
        own = self._shuffled(draw.choice(self._suspects)) if self._suspects else []
        if len(own) < 2 or not (rival := self._rival(own)):
            return None
        words, count = recipe.words[0] * (recipe.words[1] / recipe.words[0]) ** draw.random(), draw.choice(recipe.known)
        if recipe.topic_tries > 1:
            own[1 : recipe.topic_tries + 1] = sorted(own[1 : recipe.topic_tries + 1], key=own[0].overlap)
        # Both answers take as many sources from the known side and give as many to the unknown one, so that the
        # amount of text gives no label away.
        share = max(1, len(own) // (count + 1))
        known, unknown = [own[0], *own[1 + share :]], own[1 : 1 + share]
        if not same:
            unknown = [rival, *(other for other in self._shuffled(rival.label.writer) if other is not rival)][:share]
        left: dict[_Source, list[str]] = {}
        texts = [self._cut(unknown, words, left), *filter(None, [self._cut(known, words, left) for _ in range(count)])]
        return VerificationProblem(tuple(texts[1:]), texts[0]) if texts[0] and texts[1:] else None

    def corpus(self, problems: int) -> LabelledCorpus:
        """With both answers in turn. It has fewer problems if the text runs out."""
        found: list[VerificationProblem] = []
        for _ in range(4 * problems):
            if len(found) < problems and (problem := self.problem(len(found) % 2 == 0)):
                found.append(problem)
        return LabelledCorpus(self._corpus.name, found, [number % 2 == 0 for number in range(len(found))])

    def line_up(self, size: int, texts: int) -> LabelledAttribution | None:
        """`size` candidates of one circle, and about `texts` unknown texts, every other one by an outsider.

        Where the labels allow, an unknown text shares its topic with a candidate who did not write it.
        """
        draw, (low, high), left = self._random, self._recipe.words, dict[_Source, list[str]]()

        def cut(sources: list[_Source]) -> str:
            return self._cut(sources, low * (high / low) ** draw.random(), left)

        def sources_of(first: _Source) -> list[_Source]:
            return [first, *(own for own in self._shuffled(first.label.writer) if own is not first)]

        candidates: dict[str, tuple[str, ...]] = {}
        sides, unknown, count = [], list[tuple[str, str | None]](), draw.choice(self._recipe.known)
        own = self._shuffled(draw.choice(self._suspects)) if self._suspects else []
        for _ in range(8 * size * bool(own)):
            writer, share = own[0].label.writer, max(1, len(own) // (count + 1))
            known, spare = [own[0], *own[1 + share :]], own[1 : 1 + share]
            if spare and writer not in candidates and (samples := [text for _ in range(count) if (text := cut(known))]):
                candidates[writer] = tuple(samples)
                sides.append((writer, own[0], spare))
            if len(candidates) == size or not (rival := self._rival(list(spare or own))):
                break
            own = sources_of(rival)
        for writer, source, spare in (sides * texts)[: texts // 2] if len(candidates) == size else ():
            rivals = (self._rival([source]), *self._rivals(source, self._by_circle[source.label.circle]))
            rival = next((own for own in rivals if own and own.label.writer not in candidates), None)
            if rival and (inside := cut(spare)) and (outside := cut(sources_of(rival)[: len(spare)])):
                unknown += [(inside, writer), (outside, None)]
        if not unknown:
            return None
        disputed, truth = zip(*unknown, strict=True)
        return LabelledAttribution(AttributionProblem(candidates, disputed, True), truth)

    def passage(self, writer: str | None = None) -> str:
        """One text, by that writer or by anyone. It may be ""."""
        sources = self._shuffled(writer or self._random.choice(list(self._by_writer)))
        low, high = self._recipe.words
        return self._cut(sources, low * (high / low) ** self._random.random(), {})
