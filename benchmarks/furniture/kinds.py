"""Each kind of furniture, as a way to spoil a clean pair of texts."""

import re
import textwrap
from dataclasses import dataclass

from benchmarks.furniture.wordings import DEVELOPMENT, GUTENBERG, NAMES, UNSEEN
from whowrote.text.cleaning.words import without_accents


@dataclass(frozen=True)
class Pair:
    corpus: str
    known: str
    unknown: str
    same_author: bool
    stranger: str  # a third writer's text, to quote from

    @property
    def language(self):
        return self.corpus[:2]


def _opening(text, words):
    return " ".join(text.split()[:words])


def _filled(wording, pair, side, **more):
    name, other = NAMES[pair.language][:: 1 if side else -1]
    quoted = _opening(pair.known if side else pair.stranger, 60)
    marked = textwrap.indent(textwrap.fill(quoted, 70), "> ")
    return wording.format(
        name=name, other=other, address=f"office{side}@example.org", quoted=quoted, marked=marked, **more
    )


def _inside(text, passage):
    """At the end of a sentence near the middle."""
    middle = re.compile(r"(?<=[.?!])\s+|$").search(text, len(text) // 2)
    return f"{text[: middle.start()]}\n\n{passage}\n\n{text[middle.end() :]}"


def _below(text, wording, pair, side):
    return f"{text}\n\n{_filled(wording, pair, side)}"


def _above(text, wording, pair, side):
    return f"{_filled(wording, pair, side)}\n\n{text}"


def _amid(text, wording, pair, side):
    return _inside(text, _filled(wording, pair, side))


def _as_chat(text, wording, pair, side):
    messages = enumerate(re.split(r"(?<=[.?!])\s+", text))
    return "\n".join(_filled(wording, pair, side, time=f"10:{at % 60:02}", message=own) for at, own in messages)


def _worded(wordings, place, *, differently=False):
    def spoil(pair, random):
        choices = wordings.get(pair.language) or wordings["any"]
        chosen = random.sample(choices, 2) if differently else [random.choice(choices)] * 2
        return [place(text, chosen[side], pair, side) for side, text in enumerate((pair.known, pair.unknown))]

    return spoil


def _shared_footer(pair, random):
    footer = _opening(pair.stranger, random.choice((12, 25, 60)))
    return f"{pair.known}\n\n{footer}", f"{pair.unknown}\n\n{footer}"


def _edited_quotation(pair, random):
    """Every eighth word or so is dropped or changed, and the lines are wrapped anew."""
    words = pair.stranger.split()[:80]
    edited = [random.choice(("", random.choice(words))) if random.random() < 1 / 8 else word for word in words]
    retyped = textwrap.fill(" ".join(filter(None, edited)).lower(), 60)
    return _inside(pair.known, " ".join(words)), _inside(pair.unknown, retyped)


def _inline_replies(pair, random):
    return pair.known, _inside(f"> {_opening(pair.known, 25)}\n\n{pair.unknown}", _filled("{marked}", pair, 0))


def _in_capitals(text, language):
    return (without_accents(text) if language == "el" else text).upper()


def _wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def _hard_wrapping(pair, random):
    width = random.choice((60, 72, 80))
    return _wrapped(pair.known, width), _wrapped(pair.unknown, width)


def _both(change):
    return lambda pair, _: (change(pair.known, pair, 0), change(pair.unknown, pair, 1))


def _worded_kinds(wordings):
    return {
        "one disclaimer on both sides": _worded(wordings["disclaimer"], _below),
        "two different disclaimers": _worded(wordings["disclaimer"], _below, differently=True),
        "signatures": _worded(wordings["signature"], _below),
        "mail headers": _worded(wordings["headers"], _above),
        "quoted or forwarded mail": _worded(wordings["reply"], _below),
        "chat exports": _worded(wordings["chat"], _as_chat),
        "code": _worded(wordings["code"], _amid, differently=True),
    }


# By kind and wording. Each takes a pair and a source of chance, and gives the known and the unknown text.
KINDS = {
    ("shared footer of 12 to 60 words", "corpus"): _shared_footer,
    ("shared quotation, edited", "corpus"): _edited_quotation,
    ("inline replies", "corpus"): _inline_replies,
    ("Project Gutenberg's wrapper", "development"): _both(lambda text, *at: _filled(GUTENBERG, *at, text=text)),
    ("capitals on both sides", ""): _both(lambda text, pair, _: _in_capitals(text, pair.language)),
    ("capitals on one side", ""): lambda pair, _: (pair.known, _in_capitals(pair.unknown, pair.language)),
    ("hard wrapping", ""): _hard_wrapping,
    **{(kind, "development"): spoil for kind, spoil in _worded_kinds(DEVELOPMENT).items()},
    **{(kind, "unseen"): spoil for kind, spoil in _worded_kinds(UNSEEN).items()},
}
