"""Invented writers, who differ in how often they use each of a few English words."""

import random

import pytest

from whowrote.text.languages import PACKS


@pytest.fixture(scope="session")
def write():
    """`write(author, number)` is that author's text of that number."""
    vocabulary = sorted(word for word in PACKS["en"].stopwords if word.isalpha())

    def text(author, number, sentences=30):
        habits, draw = random.Random(f"{author}"), random.Random(f"{author}/{number}")
        weights = [habits.random() ** 3 for _ in vocabulary]
        length = habits.randint(8, 20)
        return " ".join(
            " ".join(draw.choices(vocabulary, weights, k=length + draw.randint(-3, 3))).capitalize() + "."
            for _ in range(sentences)
        )

    return text
