"""The attribution problems that the bagging benchmarks share."""

import random

import numpy as np

from benchmarks.data import library
from whowrote.methods.papers.bagging.samples import Samples, Split, feature_rows
from whowrote.problems import AttributionProblem
from whowrote.text.languages import PACKS

BLOGGERS, POSTS = 60, 30


def pan_problems(name):
    """Each problem of an attribution corpus, with the true author of each unknown text."""
    return ((labelled.problem, labelled.truth) for labelled in library().attribution(name))


def news_problems(open_set, count=10, candidates=8, outsiders=4, known=4):
    """Problems drawn from el-news, which the default attributor was not fitted on."""
    authors = library().whole("el-news").by_writer()
    texts = {name: [text for (text,) in own.values()] for name, own in authors.items() if len(own) >= 2 * known}
    for seed in range(count):
        draw = random.Random(seed)
        names = draw.sample(list(texts), candidates + outsiders * open_set)
        drawn = {name: draw.sample(texts[name], 2 * known) for name in names}
        problem = AttributionProblem(
            {name: tuple(drawn[name][:known]) for name in names[:candidates]},
            tuple(text for name in names for text in drawn[name][known:]),
        )
        yield problem, [name if name in problem.candidates else None for name in names for _ in range(known)]


def novel_problems(corpus, candidates, count=3):
    """Open problems on whole novels. A candidate has one known novel and one unknown; an outsider, one unknown."""
    novels = {name: [text for (text,) in own.values()] for name, own in library().whole(corpus).by_writer().items()}
    for seed in range(count):
        draw = random.Random(f"{candidates}/{seed}")
        drawn = {name: draw.sample(novels[name], 2) for name in draw.sample(list(novels), candidates + candidates // 3)}
        known = {name: (first,) for name, (first, _) in list(drawn.items())[:candidates]}
        problem = AttributionProblem(known, tuple(second for _, second in drawn.values()))
        yield problem, [name if name in known else None for name in drawn]


def blog_posts():
    authors = library().whole("en-blogs").by_writer()
    return [[text for (text,) in posts.values()] for posts in list(authors.values())[:BLOGGERS]]


def blog_split(posts, number, settings):
    """Each blogger's posts at random: 24 to train on, 3 to validate, 3 to test. Also the test posts' authors."""
    draw = np.random.default_rng(number)
    shuffled = [[own[place] for place in draw.permutation(POSTS)] for own in posts]
    parts = [[text for own in shuffled for text in own[part]] for part in (slice(24), slice(24, 27), slice(27, 30))]
    training, validation, test = (np.repeat(np.arange(BLOGGERS), len(part) // BLOGGERS) for part in parts)
    rows = feature_rows([text for part in parts for text in part], len(training), PACKS["en"], settings)
    known = len(training) + len(validation)
    samples = Samples(rows[:known], np.concatenate((training, validation)), rows[known:])
    return samples, Split(np.arange(len(training)), np.arange(len(training), known)), test
