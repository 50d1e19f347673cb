"""The yardstick's pairs. Negatives share a topic wherever the labels allow, and a circle always."""

import random
from collections import defaultdict
from itertools import permutations

from benchmarks.data import library
from whowrote.problems import VerificationProblem
from whowrote.training.corpora.drawing import Drawer, Recipe
from whowrote.training.labelled import LabelledCorpus

# Half have one known text. A writer who has less text than is asked for gives what there is.
RECIPE = Recipe(words=(100, 5000), known=(1, 1, 1, 1, 1, 2, 3, 4, 6, 10))
WHOLE_NOVELS = Recipe(words=(10**6, 10**6), spread=1)
PROBLEMS = 240  # from each corpus
_FEWEST_WRITERS = 8  # who have two works


def drawn(corpora, recipe=RECIPE, problems=PROBLEMS):
    """Each corpus that has enough writers, with its pairs."""
    for corpus in corpora:
        if sum(len(sources) > 1 for sources in corpus.by_writer().values()) >= _FEWEST_WRITERS:
            found = Drawer(corpus, recipe, f"yardstick {corpus.name}").corpus(problems)
            if len(found.problems) >= problems / 2:
                yield corpus, found


def familiar():
    """The set-aside writers, whom no model and no choice has met."""
    return drawn(library().set_aside())


def left_out():
    """The other writers, for models that lack their genre. PAN's verification corpora are measured as they are."""
    return drawn(corpus for corpus in library().for_fitting() if "-train-" not in corpus.name)


def whole_novels():
    return drawn((library().whole(name) for name in ("en-novels", "es-novels")), WHOLE_NOVELS, 40)


def two_genres():
    """By language: every writer with texts in two genres, against other writers in those same two corpora."""
    corpora = [corpus for corpus in library().everything if corpus.names_are_people and corpus.name != "en-federalist"]
    drawers = {
        corpus.name: Drawer(corpus, Recipe(words=(200, 2000)), f"two genres {corpus.name}") for corpus in corpora
    }
    writers, draw, found = (
        {corpus.name: set(corpus.by_writer()) for corpus in corpora},
        random.Random(0),
        defaultdict(list),
    )
    for first, second in permutations(corpora, 2):
        for writer in sorted(writers[first.name] & writers[second.name]) * 6 if first.genre != second.genre else ():
            for unknown in (writer, draw.choice(sorted(writers[second.name] - {writer}))):
                texts = drawers[first.name].passage(writer), drawers[second.name].passage(unknown)
                if all(texts):
                    found[first.language].append((VerificationProblem(texts[:1], texts[1]), unknown == writer))
    return {language: LabelledCorpus(language, *map(list, zip(*own, strict=True))) for language, own in found.items()}
