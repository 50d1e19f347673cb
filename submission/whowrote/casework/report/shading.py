"""The disputed text as its writer typed it, shaded by the evidence in each token.

Analysis changes quotes, dashes, accents and line breaks, but keeps every letter and digit. So counting
those finds a token's place in the original.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import numpy as np

from pan_evaluator.arrays import Floats
from pan_evaluator.pages.markup import Html, join, tag
from whowrote.casework.report.parts import note, side
from whowrote.casework.translation import tr
from whowrote.text.tokens import Tokens

_SHADED_QUANTILES = (0.6, 0.8, 0.93)


def _pieces(text: str, forms: list[str], weights: Floats) -> Iterator[tuple[str, float]]:
    """The whole text as words and what stands between them, each with its weight."""
    letters = [at for at, character in enumerate(text) if character.isalnum()]
    passed, end, between = 0, 0, 0.0
    for form, weight in zip(forms, weights.tolist(), strict=True):
        if not (size := sum(map(str.isalnum, form))):
            between += weight
            continue
        yield text[end : letters[passed]], between
        end, between = letters[passed + size - 1] + 1, 0.0
        yield text[letters[passed] : end], weight
        passed += size
    yield text[end:], between


def shaded_text(text: str, tokens: Tokens, weights: Floats) -> Html:
    """`weights` has an entry for each token of the last text in `tokens`, which was made from `text`."""
    start = tokens.bounds[-2]
    forms = [tokens.forms[form] for form in tokens.ids[start:]]
    remarks = []
    if sum(map(str.isalnum, text)) == sum(map(str.isalnum, "".join(forms))):
        text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
    else:
        remarks.append(note(tr("The text is long, so passages from all through it were analysed. These are shown.")))
        text = "".join(("", " ", "\n")[gap] + form for gap, form in zip(tokens.gaps[start:], forms, strict=True))
    steps = np.quantile(np.abs(weights), _SHADED_QUANTILES)

    parts: list[tuple[int, str]] = []  # each with its paragraph's number
    number = 0
    for piece, weight in _pieces(text, forms, weights):
        depth = np.searchsorted(steps, abs(weight))
        for part in filter(None, re.split(r"(\s)", piece)):
            number += part == "\n"
            is_shaded = depth and not part.isspace()
            parts.append((number, tag("mark", part, class_=f"{side(weight)} depth{depth}") if is_shaded else part))
    paragraphs = (tag("p", *(part for _, part in own)) for _, own in groupby(parts, itemgetter(0)))
    language = None if tokens.pack.is_generic else tokens.pack.code
    return join([*remarks, tag("div", *paragraphs, class_="disputed", lang=language)])


def shading_key(favoured: str, opposed: str) -> Html:
    return join(
        [
            tag("mark", tr("Speaks for {side}", side=favoured), class_="for depth2"),
            " ",
            tag("mark", tr("Speaks for {side}", side=opposed), class_="against depth2"),
            " ",
            tr("Deeper colour is stronger evidence, compared within this text."),
        ]
    )
