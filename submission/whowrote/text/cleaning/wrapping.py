"""Undoes hard wrapping. A line that the margin ended is full: the next word would not have fitted on it."""

import re
from itertools import pairwise

from whowrote.text.normalise import rejoin_wrapped_words

_WIDTHS = range(28, 135)
_NARROWEST_TYPESET = 56  # verse is narrower, and its lines are as even as a proportional font's
_TYPESET_FULLNESS = 0.84
_TYPESET_SHARE, _TYPED_SHARE = 0.8, 0.95  # of the lines that end in mid-sentence must be full
_SMALL_OPENING = re.compile(r"\n[ \t]*+[a-zß-ɏά-џἀ-ῷ]")
_SENTENCE_ENDS = tuple(".?!:;\"”»')…")
_SPEECH_MARKS = tuple('"“«—–-')


def _margin(lines: list[str], run_on: list[int]) -> int:
    """A long address does not wrap, nor does a paragraph that was pasted in, so these say nothing of the margin."""
    lengths = sorted(len(lines[at]) for at in run_on if " " in lines[at].lstrip()) or [0]
    usual = lengths[-1 - len(lengths) // 25]
    if len(lengths) > 25:
        return usual
    return max((len(line) for line in lines if len(line) <= 1.1 * usual), default=0)


def _wrapped_lines(lines: list[str]) -> set[int]:
    # For each line, how long it would be with the next word; 0 before a blank line.
    reach = [len(line) + 1 + len(rest.split(None, 1)[0]) if line and rest else 0 for line, rest in pairwise(lines)]
    in_sentence = {at for at, own in enumerate(reach) if own and not lines[at].endswith(_SENTENCE_ENDS)}
    run_on = [at for at in in_sentence if lines[at + 1].lstrip()[0].islower()]
    # Verse often begins every line with a capital.
    if len(run_on) < max(2, len(in_sentence) / 3) or (margin := _margin(lines, run_on)) not in _WIDTHS:
        return set()

    def fuller_than(length: float) -> set[int]:
        return {at for at, own in enumerate(reach) if own > length and len(lines[at]) < 1.2 * margin}

    full, nearly_full = fuller_than(margin), fuller_than(_TYPESET_FULLNESS * margin)
    is_narrow = margin < _NARROWEST_TYPESET
    if len(full.intersection(run_on)) >= max(_TYPED_SHARE * len(run_on), 6 * is_narrow):
        return full.union(run_on)
    if is_narrow or len(nearly_full.intersection(run_on)) < _TYPESET_SHARE * len(run_on):
        return set()
    # In a proportional font the count of letters is only a guide, so other signs of a new paragraph count too.
    may_go_on = {at for at in nearly_full if not lines[at + 1].startswith((" ", "\t", *_SPEECH_MARKS))}
    return (nearly_full & in_sentence).union(may_go_on, run_on)


def unwrapped(text: str) -> str:
    """Paragraph breaks, verse and lists keep their line breaks."""
    if len(text) > _WIDTHS.stop * (text.count("\n") + 1) or len(_SMALL_OPENING.findall(text)) < 2:
        return text
    lines = [line.rstrip() for line in text.split("\n")]
    if not (wrapped := _wrapped_lines(lines)):
        return text
    parts = [lines[0]]
    for at, line in enumerate(lines[1:]):
        at_hyphen = lines[at].endswith("-") and lines[at][-2:-1].isalnum() and line.lstrip()[:1].isalnum()
        is_item = line.lstrip().startswith(("• ", "* "))
        parts += [" ", line.lstrip()] if at in wrapped and not (at_hyphen or is_item) else ["\n", line]
    return rejoin_wrapped_words("".join(parts))
