"""Draws many sides from a corpus at once, so that every two of them make a labelled pair."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from whowrote.training.corpora.writings import WriterCorpus
from whowrote.training.scorer.chunks import CHUNK_TOKENS, ChunkedCorpus

# A disputed text is mostly one work. Several pooled are much more like their writer, at the same length.
_ONE_SOURCE_SHARE = 0.5

Lengths = Callable[[], float]  # gives each side's number of tokens


@dataclass(frozen=True)
class Side:
    """Text by one writer. No two sides of one draw share a source by that writer."""

    corpus: WriterCorpus
    writer: str
    chunks: list[int]
    topics: frozenset[str]
    circle: str | None


def varied_lengths(draw: random.Random, *, of_books: bool = False) -> Lengths:
    """Mostly a few hundred words, and sometimes a book's worth. Some sides are much longer, as pooled texts are."""
    low, high = draw.choices([(125, 1300), (1200, 5000), (5000, 100_000)], [15, 25, 60] if of_books else [70, 24, 6])[0]
    usual = low * (high / low) ** draw.random()
    return lambda: usual * math.exp(draw.uniform(-0.4, 0.4) + (draw.random() < 0.3) * draw.uniform(0, 2))


class Pool:
    """All or some of a corpus's writers."""

    def __init__(self, chunked: ChunkedCorpus, writers: Collection[str] | None = None) -> None:
        self.chunked = chunked
        self.sources: dict[str, dict[str, list[int]]] = {}  # each writer's writings, by source
        self._neighbours: defaultdict[str | None, list[int]] = defaultdict(list)  # by topic, or else by circle
        for number, writing in enumerate(chunked.corpus.writings):
            if writers is None or writing.writer in writers:
                self.sources.setdefault(writing.writer, {}).setdefault(writing.source, []).append(number)
                self._neighbours[writing.topic or writing.circle].append(number)
        self.repeaters = [writer for writer, own in self.sources.items() if len(own) > 1]
        self._rivals: defaultdict[str, list[str]] = defaultdict(list)
        for first, second in sorted(map(sorted, chunked.corpus.rivals or ())):
            if first in self.sources and second in self.sources:
                self._rivals[first].append(second)
                self._rivals[second].append(first)

    @cached_property
    def corpus(self) -> WriterCorpus:
        return self.chunked.corpus.only(self.sources.__contains__)

    def _side(self, draw: random.Random, writer: str, sources: Sequence[list[int]], tokens: float) -> Side:
        firsts, writings = self.chunked.firsts, self.chunked.corpus.writings
        wanted = max(1, round(tokens / CHUNK_TOKENS))
        from_each = wanted if wanted < 4 or draw.random() < 0.6 else max(2, wanted // draw.randint(2, 6))
        chunks: list[int] = []
        topics = set()
        if draw.random() < _ONE_SOURCE_SHARE:
            sources, from_each = sources[:1], wanted
        for number in (number for source in sources for number in draw.sample(source, len(source))):
            size = firsts[number + 1] - firsts[number]
            taken = min(size, wanted - len(chunks), from_each if size >= wanted else size)
            start = firsts[number] + draw.randint(0, size - taken)
            chunks += range(start, start + taken)
            topics.add(writings[number].topic)
            if len(chunks) == wanted:
                break
        return Side(
            self.chunked.corpus, writer, chunks, frozenset(filter(None, topics)), writings[sources[0][0]].circle
        )

    def draw(
        self,
        draw: random.Random,
        count: int,
        lengths: Lengths,
        *,
        first: Sequence[str] = (),
        barred: Collection[str] = (),
    ) -> list[Side]:
        """Up to `count` sides, writer by writer. Each is followed by a known rival, or one who shares a topic."""
        writings, writers = self.chunked.corpus.writings, list(self.sources)
        sides: list[Side] = []
        seen, waiting = set(barred), [(writer, "") for writer in first]
        for _ in range(6 * count):
            among = self.repeaters if self.repeaters and draw.random() < 0.8 else writers
            writer, lead = waiting.pop(0) if waiting else (draw.choice(among), "")
            if writer in seen:
                continue
            seen.add(writer)
            own = self.sources[writer]
            sources = [own[name] for name in sorted(draw.sample(list(own), len(own)), key=lead.__ne__)]
            parts = min(len(sources), max(2, min(6, count // len(writers))) + (draw.random() < 0.5))
            sides += [self._side(draw, writer, sources[part::parts], lengths()) for part in range(parts)]
            if len(sides) >= count:
                break
            used = writings[sources[draw.randrange(parts)][0]]
            if self._rivals[writer]:
                waiting.append((draw.choice(self._rivals[writer]), ""))
            elif used.topic or used.circle:
                neighbour = writings[draw.choice(self._neighbours[used.topic or used.circle])]
                waiting.append((neighbour.writer, neighbour.source))
        return sides[:count]
