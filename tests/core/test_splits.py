"""Nothing that is held out shares a writer or a text with what is fitted."""

import random

import pytest

from whowrote.problems import VerificationProblem
from whowrote.training.corpora import Library
from whowrote.training.corpora.catalogue import GENRE_FOLDS, SAME_WRITER
from whowrote.training.corpora.splits import problem_groups


def text(seed):
    draw = random.Random(seed)
    return " ".join(" ".join(f"w{draw.randrange(999)}" for _ in range(15)) + "." for _ in range(10))


def test_problems_that_share_a_text_stay_together():
    edited, excerpt = text(1).upper().replace(" ", "  ") + " PS", text(3)[: len(text(3)) // 2]
    pairs = [(text(0), text(1)), (edited, text(2)), (text(2), text(3)), (excerpt, text(4)), (text(5), text(6))]
    assert problem_groups([VerificationProblem((known,), unknown) for known, unknown in pairs]).tolist() == [0] * 4 + [
        1
    ]


@pytest.fixture(scope="module")
def library(data):
    return Library(data / "corpora")


def writers_and_texts(corpora):
    """A text is known here by a stretch from its middle, which is not how the split finds copies."""
    writings = [writing for corpus in corpora for writing in corpus.writings]
    words = (writing.text.lower().split() for writing in writings)
    middles = {" ".join(own[len(own) // 2 :][:40]) for own in words if len(own) > 80}
    return {writing.writer for writing in writings} | middles


def test_a_fifth_of_the_writers_is_set_aside_with_all_their_texts(library):
    assert writers_and_texts(library.for_fitting()).isdisjoint(writers_and_texts(library.set_aside()))
    named = {own.writer for corpus in library.everything if corpus.names_are_people for own in corpus.writings}
    assert 0.18 < sum(map(library.split.is_set_aside, named)) / len(named) < 0.22
    assert set(SAME_WRITER.values()) <= named


def test_a_left_out_genre_takes_its_writers_and_texts_with_it(library):
    assert sorted(genre for fold in GENRE_FOLDS for genre in fold) == sorted({own.genre for own in library.everything})
    for fold in GENRE_FOLDS:
        left_out = writers_and_texts(corpus for corpus in library.everything if corpus.genre in fold)
        assert left_out.isdisjoint(writers_and_texts(library.for_fitting(without=fold)))
