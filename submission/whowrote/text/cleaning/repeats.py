"""Sets aside what a case's texts have in common: nobody can say whose it is, and it would pass for shared style."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from whowrote.text.cleaning import OwnProse
from whowrote.text.cleaning.cuts import Cut
from whowrote.text.cleaning.edges import shared_edges
from whowrote.text.cleaning.passages import Passage, Seeds, opens_sentence
from whowrote.text.cleaning.words import Words
from whowrote.text.set_aside import SetAside

SHARED = "a passage that both sides have"
_UNDER_SEVERAL = "a passage that several candidates have"
_REPEATED = "a passage repeated from text to text"
_NEAR_COPY = "a near-copy of another text"

_COPIED_SHARE = 0.7
_OWN_OPENING = 12  # words; a short note above a long footer is no copy of another such note
_LONGEST_FOOTER = 250
_EDGE_WORDS = 60
_EXACT_WORDS = 3  # so short a passage has no word to spare, and is cut as it was found
# So few words, between a passage and the next one or the end of its sentence or paragraph, are an edited part of it.
_STRAY_WORDS, _STRAY_IN_PARAGRAPH = 8, 24


class _Message(NamedTuple):
    side: int
    text: int
    words: Words


def _spans(passages: Iterable[Passage], gap: int = _STRAY_WORDS) -> list[list[int]]:
    """The words that passages of one text cover, as ranges in order."""
    spans: list[list[int]] = []
    for passage in sorted(passages):
        if spans and passage.first <= spans[-1][1] + gap:
            spans[-1][1] = max(spans[-1][1], passage.end)
        else:
            spans.append([passage.first, passage.end])
    return spans


def _settled(words: Words, edge: int, outwards: int, reach: int) -> int:
    """One edge of a passage, moved to a paragraph's edge within `reach` words, or else to a sentence's nearby.

    A word or two inwards are tried first: the last word above a footer may be the same by chance.
    """
    places = (edge, edge - outwards, edge - 2 * outwards, *range(edge, edge + outwards * reach, outwards))
    if at_breaks := [at for at in places if "\n" in words.before(at)]:
        return next((at for at in at_breaks if "\n\n" in words.before(at)), at_breaks[0])
    nearby = range(edge, edge + outwards * _STRAY_WORDS, outwards)
    return next((at for at in nearby if opens_sentence(words, at)), edge)


def _cuts(words: Words, passages: list[Passage], reason: str) -> Iterator[Cut]:
    is_edited = any(passage.is_edited for passage in passages)
    for first, end in _spans(passages, _STRAY_IN_PARAGRAPH if is_edited else _STRAY_WORDS):
        reach = min(_STRAY_IN_PARAGRAPH, (end - first) // 2) if is_edited else 0
        if end - first > _EXACT_WORDS:
            first = _settled(words, first, -1, reach)
            end = max(first + 1, _settled(words, end, 1, reach))
        # Marks go with the passage if they are on its line, or cling to its first or last word.
        before, after = words.before(first), words.before(end)
        opening = re.split("\n" if "\n" in before else r"\s", before)[-1]
        if end == len(words) and "\n" not in before:  # a dash that leads in a footer
            opening = "".join(before.partition(" ")[1:])
        closing = re.split("\n" if "\n" in after else r"\s", after)[0]
        start = int(words.starts[first]) - len(opening) if first else 0
        yield Cut(start, int(words.ends[end - 1]) + len(closing) if end < len(words) else len(words.text), reason)


def _is_copy(words: Words, passages: list[Passage]) -> bool:
    spans = _spans(passages)
    covered = sum(end - first for first, end in spans)
    has_own_part = max(spans[0][0], len(words) - spans[-1][1]) >= min(_OWN_OPENING, len(words) / 10)
    return covered >= _COPIED_SHARE * len(words) and (covered > _LONGEST_FOOTER or not has_own_part)


def _between_texts(texts: Sequence[Words]) -> list[Passage]:
    return Seeds(texts).passages(np.arange(len(texts))) if len(texts) > 1 else []


def _within_side(texts: Sequence[Words]) -> tuple[set[int], list[Passage]]:
    """Of one side's texts, longest first: those that copy an earlier one, and what the others repeat."""
    passages = _between_texts(texts)
    from_earlier = defaultdict(list)
    for passage in passages:
        if passage.other < passage.text:
            from_earlier[passage.text].append(passage)
    if copies := {text for text, own in from_earlier.items() if _is_copy(texts[text], own)}:
        rest = [number for number in range(len(texts)) if number not in copies]
        passages = _between_texts([texts[number] for number in rest])
        passages = [own._replace(text=rest[own.text], other=rest[own.other]) for own in passages]
    return copies, passages


def without_repeats(sides: Sequence[Sequence[OwnProse]]) -> list[list[OwnProse]]:
    """Each side is one writer's texts, but the last: the disputed texts, each of which needs its own answer.

    A text that loses nothing is returned as the same object. The order of texts and writers does not matter.
    """
    messages = [
        _Message(side, text, words)
        for side, texts in enumerate(sides)
        for text, prose in enumerate(texts)
        for words in prose.messages
    ]
    names = [min((own.text for prose in texts for own in prose.messages), default="") for texts in sides]
    messages.sort(key=lambda own: (names[own.side], own.side, -len(own.words), own.words.text))
    result = [list(texts) for texts in sides]
    if len(messages) < 2:
        return result
    seeds, groups = Seeds([message.words for message in messages]), [message.side for message in messages]
    # In a collection, which is one side, any two texts may be two writers'.
    edges = shared_edges(seeds.texts, groups if len(sides) > 1 else [message.text for message in messages])
    if not (edges or seeds.passages(np.arange(len(messages)))):
        return result

    disputed = len(sides) - 1
    found: defaultdict[int, defaultdict[str, list[Passage]]] = defaultdict(lambda: defaultdict(list))
    for passage in seeds.passages(np.array(groups)) + edges:
        involved = (messages[passage.text].side, messages[passage.other].side)
        reason = _REPEATED if len(sides) == 1 else SHARED if disputed in involved else _UNDER_SEVERAL
        found[passage.text][reason].append(passage)
    by_side, dropped = defaultdict(list), set()
    for number, message in enumerate(messages):
        by_side[message.side].append(number)
    for side, numbers in by_side.items():
        copies, passages = _within_side([messages[number].words for number in numbers])
        if side != disputed or len(sides[side]) == 1:
            dropped |= {numbers[copy] for copy in copies}
        for passage in passages:
            # What a writer says twice counts once. A letterhead or a footer does not count at all.
            words = messages[numbers[passage.text]].words
            is_at_edge = min(passage.first, len(words) - passage.end) <= _EDGE_WORDS
            if is_at_edge or passage.other < passage.text or side == disputed:
                found[numbers[passage.text]][_REPEATED].append(passage)

    changed = defaultdict(list)
    for number in sorted({*found, *dropped}):
        changed[messages[number].side, messages[number].text].append(number)
    for (side, text), numbers in changed.items():
        prose = result[side][text] = replace(sides[side][text], set_aside=list(sides[side][text].set_aside))
        rest = {}
        for number in numbers:
            words = messages[number].words
            if number in dropped:
                prose.set_aside.append(SetAside(_NEAR_COPY, words.text))
                rest[words] = ""
            else:
                cuts = (cut for reason, own in found[number].items() for cut in _cuts(words, own, reason))
                rest[words] = prose.without(words.text, cuts)
        prose.is_copy = len(dropped.intersection(numbers)) == len(prose.messages)
        prose.messages = [Words(rest[own]) if own in rest else own for own in prose.messages if rest.get(own, True)]
    return result
