"""Verification corpora generated from author-labelled texts. No sentence occurs twice in a corpus."""

import hashlib
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from whowrote.problems import VerificationProblem
from whowrote.training.authors import read_authors
from whowrote.training.labelled import LabelledCorpus

AUTHOR_CORPORA = ("en-blogs", "en-news", "en-novels", "es-novels", "el-news", "el-parliament")
LENGTHS = (150, 300, 500, 800, 1200, 2000, 5000)

_SENTENCE = re.compile(r"(?s).{1,1000}?(?:[.!?;]\S*\s+|$)|.{1,1000}\S*\s*")
_LONG_WORD = re.compile(r"\w{7,}")
_STOCK_PHRASE = 40  # characters; shorter sentences recur by chance
_WORDS_PER_CORPUS = 300_000


@dataclass(frozen=True)
class Source:
    """A work, article or sitting. It never stands on both sides of a problem."""

    author: str
    sentences: list[str]
    topic: frozenset[str]


@dataclass(frozen=True)
class Recipe:
    words: int
    most_known: int
    authors: int
    problems: int
    topic_tries: int  # above 1, negatives are chosen for a shared topic and positives for a different one
    spread: float  # a text is up to this many times shorter or longer than `words`

    def draw_length(self, draw: random.Random) -> int:
        return int(self.words * self.spread ** draw.uniform(-1, 1))


def read_sources(folder: Path, *, set_aside: bool) -> list[Source]:
    """The sources of the third of the authors that no model or choice has seen, or of the other two thirds."""
    authors = read_authors(folder)
    shuffled = sorted(authors, key=lambda name: hashlib.sha256(name.encode()).digest())
    sources = []
    seen: set[str] = set()
    for author in (name for place, name in enumerate(shuffled) if (place % 3 == 0) == set_aside):
        for texts in authors[author].values():
            text = "\n".join(texts) + "\n"
            # News agencies send the same story again with a few changes.
            sentences = [s for s in _SENTENCE.findall(text) if len(s) < _STOCK_PHRASE or s.strip() not in seen]
            seen.update(map(str.strip, sentences))
            if sum(map(len, sentences)) > len(text) / 2:
                sources.append(Source(author, sentences, frozenset(_LONG_WORD.findall(text[:20_000]))))
    return sources


@dataclass
class _Stock:
    """What is left of the sources while one corpus is drawn."""

    sources: list[Source]
    random: random.Random
    left: dict[int, list[str]] = field(default_factory=dict)

    def of(self, author: str) -> list[int]:
        """An author's sources that still hold text: shuffled, the untouched ones first."""
        own = [n for n, source in enumerate(self.sources) if source.author == author and self.left.get(n, True)]
        return sorted(own, key=lambda n: (n in self.left, self.random.random()))

    def cut(self, order: list[int], words: int) -> tuple[str, list[int]]:
        """A passage of about `words` from the first sources in `order` (or "" if they run short), and those used."""
        taken, used, count = [], [], 0
        for number in order:
            sentences = self.left.setdefault(number, list(self.sources[number].sentences))
            start = self.random.randrange(max(1, len(sentences) - words // 5))
            used.append(number)
            while start < len(sentences) and count < words:
                taken.append(sentences.pop(start))
                count += len(taken[-1].split())
            if count > 0.7 * words:
                return "".join(taken).strip(), used
        return "", used

    def overlap(self, first: int, second: int) -> float:
        a, b = self.sources[first].topic, self.sources[second].topic
        return len(a & b) / (1 + len(a | b))


def _draw_problem(stock: _Stock, authors: list[str], recipe: Recipe, same: bool) -> VerificationProblem | None:
    draw = stock.random
    author = draw.choice(authors)
    own = stock.of(author)
    rivals = [name for name in authors if name != author]
    others = [n for name in draw.choices(rivals, k=recipe.topic_tries) for n in stock.of(name)[:1]]
    if len(own) < 2 or not others:
        return None
    if same:
        first = min(own[1 : recipe.topic_tries + 1], key=lambda n: stock.overlap(n, own[0]))
    else:
        first = max(others, key=lambda n: stock.overlap(n, own[0]))
    order = [first, *(n for n in stock.of(stock.sources[first].author) if n not in (first, own[0]))]
    unknown, used = stock.cut(order, recipe.draw_length(draw))
    # A negative gives up as many of the author's sources, so that the known side gives no label away.
    own = [n for n in own if n not in used] if same else own[: max(1, len(own) - len(used))]
    known = []
    for _ in range(draw.randint(1, recipe.most_known)):
        text, used = stock.cut(own, recipe.draw_length(draw))
        known.append(text)
        own = own[len(used) :] + used
    return VerificationProblem(tuple(filter(None, known)), unknown) if unknown and any(known) else None


def generate(name: str, sources: list[Source], recipe: Recipe) -> LabelledCorpus:
    """The corpus that `name` seeds. It has fewer problems than the recipe asks for if the text runs out."""
    stock = _Stock(sources, random.Random(name))
    everyone = sorted({source.author for source in sources})
    authors = stock.random.sample(everyone, min(recipe.authors, len(everyone)))
    problems: list[VerificationProblem] = []
    for _ in range(4 * recipe.problems):
        if len(problems) < recipe.problems and (
            problem := _draw_problem(stock, authors, recipe, len(problems) % 2 == 0)
        ):
            problems.append(problem)
    return LabelledCorpus(name, problems, [number % 2 == 0 for number in range(len(problems))])


def varied_corpora(genre: str, sources: list[Source], count: int, min_problems: int = 20) -> Iterator[LabelledCorpus]:
    """`count` corpora that differ in text length, number of known texts and authors, and the role of topic."""
    draw = random.Random(genre)
    made = 0
    while made < count:
        words, most_known = draw.choice(LENGTHS), draw.choice((1, 1, 3, 5, 10))
        problems = min(100, _WORDS_PER_CORPUS * 2 // (words * (most_known + 3)))
        authors, topic_tries = draw.choice((5, 8, 15, 30, 100)), draw.choice((1, 6))
        recipe = Recipe(words, most_known, authors, problems, topic_tries, draw.choice((1.2, 1.5, 2.5)))
        corpus = generate(f"{genre}/{made}-{words}w-{most_known}k-{recipe.authors}a", sources, recipe)
        if len(corpus.problems) >= min_problems:
            made += 1
            yield corpus


def with_comparable_texts(name: str, sources: list[Source], count: int) -> Iterator[tuple[LabelledCorpus, list[str]]]:
    """`count` corpora from half of the authors, each with texts of the same kind by the other half."""
    draw = random.Random(name)
    authors = sorted({source.author for source in sources})
    for number in range(count):
        half = set(draw.sample(authors, (len(authors) + 1) // 2))
        recipe = Recipe(draw.choice(LENGTHS[:-1]), draw.choice((1, 3)), 100, 50, draw.choice((1, 6)), 1.5)
        corpus = generate(f"{name}/{number}", [source for source in sources if source.author in half], recipe)
        stock = _Stock([source for source in sources if source.author not in half], draw)
        places = draw.sample(range(len(stock.sources)), len(stock.sources)) * 20
        cuts = filter(None, (stock.cut([place], min(recipe.words, 700))[0] for place in places))
        comparable = list(islice(cuts, draw.choice((10, 25, 60))))
        if len(comparable) >= 10 and len(corpus.problems) >= 10:
            yield corpus, comparable
