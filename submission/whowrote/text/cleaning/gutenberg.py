"""Project Gutenberg's title page, credits and licence around a book."""

import re
from collections.abc import Iterator

from whowrote.text.cleaning.cuts import Cut

_REASON = "Project Gutenberg's wrapper"
_START = r"(?im)^\*+ ?(?:START OF TH\w+ PROJECT GUTENBERG[^*]{0,400}\*+|END\*? ?THE SMALL PRINT.*)"
_CREDITS = (
    r"(?i)\s*+(?:produced|e-?text prepared|this e-?(?:text|book) was \w+|transcribed) (?:by|from).*+(?:\n.++){0,6}"
)
_END = r"(?im)^(?:\*+ ?)?(?:END OF (?:TH\w+ )?PROJECT GUTENBERG|START: FULL LICENSE)"


def gutenberg_wrapper(text: str) -> Iterator[Cut]:
    if "G" not in text or not ("Gutenberg" in text or "GUTENBERG" in text):
        return
    body = 0
    if start := re.search(_START, text):
        body = (re.compile(_CREDITS).match(text, start.end()) or start).end()
        yield Cut(0, body, _REASON)
    if end := re.compile(_END).search(text, body):
        yield Cut(end.start(), len(text), _REASON)
