"""Universal Dependencies treebanks, retokenised our way and brought to one tag set."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.files.reading import read_text
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import normalise
from whowrote.text.taggers.linear import TAGS
from whowrote.text.tokens import Shape, Tokens

_FUSED: dict[tuple[str, ...], str] = {
    ("ADP", "DET"): "ADP+DET",
    ("VERB", "PRON"): "VERB+PRON",
    ("AUX", "PRON"): "VERB+PRON",
}


@dataclass(frozen=True)
class Treebank:
    tokens: Tokens
    tags: NDArray[np.uint8]


def _surface_words(path: Path) -> Iterator[tuple[str, str, bool]]:
    """Each word as written, its tag, and whether a space follows."""
    rows = iter(line.split("\t") for line in read_text(path).split("\n") if line[:1].isdigit())
    for row in rows:
        if "." in row[0]:  # an empty node
            continue
        parts = [row]
        if "-" in row[0]:
            first, last = map(int, row[0].split("-"))
            words = (part for part in rows if "." not in part[0])
            parts = [next(words) for _ in range(first, last + 1)]
        spaced = "SpaceAfter=No" not in row[9]
        tags = tuple(part[3] for part in parts)
        if len(parts) > 1 and any(mark in row[1] for mark in "'’") and "".join(p[1] for p in parts) == row[1]:
            yield from ((part[1], part[3], spaced and part is parts[-1]) for part in parts)
        else:
            yield row[1], _FUSED.get(tags[:2], tags[0]), spaced


def read_treebank(paths: list[Path], pack: LanguagePack) -> Treebank:
    """Each file as one running text. Each of our tokens takes the tag of the word in which it starts."""
    texts, character_tags = [], []
    for path in paths:
        words = [(normalise(form), tag, spaced) for form, tag, spaced in _surface_words(path)]
        texts.append("".join(form + " " * spaced for form, _, spaced in words))
        for form, tag, _ in words:
            character_tags += [TAGS.index("PUNCT" if tag == "SYM" else tag if tag in TAGS else "X")] * len(
                "".join(form.split())
            )
    tokens = Tokens(texts, pack)
    lengths = tokens.spellings.lengths[tokens.ids]
    if lengths.sum() != len(character_tags):
        raise ValueError(f"{paths[0]}: our tokens do not cover the treebank's characters")
    tags = np.array(character_tags, np.uint8)[np.cumsum(lengths) - lengths]
    tags[tokens.shapes[tokens.ids] == Shape.PUNCTUATION] = TAGS.index("PUNCT")
    words_in_order = np.array(tokens.words, object)[tokens.ids]
    for word, tag in pack.harmonised_tags.items():
        tags[words_in_order == word] = TAGS.index(tag)
    return Treebank(tokens, tags)
