"""Finds footers and letterheads that are too short for `passages`. Even three words can name an innocent writer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from whowrote.text.cleaning.passages import Passage
from whowrote.text.cleaning.words import Words

_CLOSING_WORDS = range(3, 10)
_LINE_WORDS = range(2, 16)  # a bare name stays
_OPENING = 3  # words that stand for a line, whose rest may be a date or a count

Edge = tuple[str, bytes]  # its kind and its words


def _edges(words: Words) -> Iterator[tuple[Edge, int, int]]:
    """Each with its first word and its end."""
    size, text = len(words), words.text
    for count in _CLOSING_WORDS:
        if count < size:
            yield ("closing", words.keys[-count:].tobytes()), size - count, size
    if size and (first_break := text.find("\n", words.starts[0], words.starts[-1])) >= 0:
        end, start = words.starts.searchsorted((first_break, text.rfind("\n", 0, words.starts[-1]))).tolist()
        for kind, line in (("first line", range(end)), ("last line", range(start, size))):
            if len(line) in _LINE_WORDS:
                yield (kind, words.keys[line.start : line.stop][:_OPENING].tobytes()), line.start, line.stop


def shared_edges(texts: Sequence[Words], groups: Sequence[int]) -> list[Passage]:
    """Between texts of different groups. Each is matched with a text of the highest other group that has it."""
    edges = [(number, *edge) for number, words in enumerate(texts) for edge in _edges(words)]
    having: defaultdict[Edge, dict[int, int]] = defaultdict(dict)
    for number, edge, _, _ in edges:
        having[edge][groups[number]] = number
    return [
        Passage(number, first, end, others[max(others.keys() - {groups[number]})], is_edited=False)
        for number, edge, first, end in edges
        if len(others := having[edge]) > 1
    ]
