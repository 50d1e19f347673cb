import random
from pathlib import Path

import pytest

from whowrote.text.languages import PACKS
from whowrote.text.tokens import Tokens

EXAMPLES = Path(__file__).parents[2] / "examples" / "verification"
STYLES = ("EN001/known01.txt", "EN002/known01.txt", "EN002/unknown.txt")


@pytest.fixture(scope="session")
def text_by():
    """`text_by(writer, seed)` draws words from one of three writers' texts: as many distinct texts as a test needs."""

    def draw(writer, seed, words=300):
        return " ".join(
            random.Random(f"{writer} {seed}").choices((EXAMPLES / STYLES[writer]).read_text().split(), k=words)
        )

    return draw


@pytest.fixture(scope="session")
def tokens(text_by):
    """Four texts by each of three writers, writer by writer."""
    return Tokens([text_by(writer, seed) for writer in range(3) for seed in range(4)], PACKS["en"])
