"""What stands under a message: a closing formula, a name, a post, contact details, a mail program's tagline."""

import re
from collections.abc import Iterator

from whowrote.text.cleaning.cuts import Cut
from whowrote.text.cleaning.wordings import holds_one_of, is_one_of, opens_with_one_of

_REASON = "a signature"
_MOST_LINES = 16
_LONGEST_LINE = 160
_CARD_WORDS, _MOST_SMALL_WORDS = 9, 5  # on one line of a business card
_PHONE = r"(?<![\d.,])\d{2,5}[ ).-]{0,2}\d{2,4}[ .-]?\d\d[ .-]?\d\d"
_CONTACT = rf"\w@\w|\w at \w+\.\w|https?://|www\.|<(?:url|email|phone)>|{_PHONE}"
_RULE = r"[-_=*~—–]{2}[-_=*~—– ]*$"


def _words(line: str) -> list[str]:
    return [word for word in line.split() if word[0].isalpha()]


def _is_name(line: str, fewest_words: int = 1) -> bool:
    """Perhaps with a post after a comma or a bar."""
    words = re.split(r"[,|(<]| [-–] ", line.strip("-~—– "))[0].split()
    is_capitalised = all(word[0].isupper() or word in ("de", "del", "la", "van", "von", "y") for word in words)
    return (
        fewest_words <= len(words) <= 5
        and is_capitalised
        and words[0][0].isupper()
        and not line.endswith(("?", "!", ":", ";", ","))
    )


def _has_contact(line: str) -> bool:
    return bool(re.search(_CONTACT, line))


def _is_card_line(line: str) -> bool:
    """Not a sentence: short and without a sentence's end, or mostly names and figures."""
    words = _words(line)
    small = sum(word.islower() and word.rstrip(".,").isalpha() for word in words)
    if line.endswith((".", "?", "!", ";", ":", ",", '"', "”", "»")):
        return line.endswith((".", ",")) and 3 * small <= len(words) and (len(words) > 1 or _has_contact(line))
    if len(words) <= _CARD_WORDS:
        return small <= _MOST_SMALL_WORDS
    return 3 * small <= len(words)


def _is_tagline(line: str) -> bool:
    size = len(line.split())
    return (size <= 10 and opens_with_one_of(line, "taglines")) or (
        size <= 20 and not line.endswith(("?", ",")) and line[:1].upper() == line[:1] and holds_one_of(line, "taglines")
    )


def _opens_signature(line: str, above: str, below: list[str], are_card_lines: bool) -> bool:
    """`below` are the filled lines down to the message's end, less taglines."""
    if line == "-- ":  # the standard mark, which nobody types by chance
        return True
    if not (line := line.strip()):
        return False
    if re.match(_RULE, line):  # also a story's change of scene
        is_card = are_card_lines and (not below or _is_name(below[0]))
        return is_card or (len(below) <= 8 and any(map(_has_contact, below)) and _is_card_line(below[0]))
    if not are_card_lines:
        return False
    if len(line) < 40 and is_one_of(line, "closings"):
        return bool(below) and _is_name(below[0])
    if above.strip() and not above.rstrip().endswith((".", "?", "!")):
        return False
    if any(map(_has_contact, (line, *below))):
        return _is_card_line(line) and (_is_name(line) or not above.strip())
    # A name above a post and a firm. Verse has short lines too, but they do not begin with a bare name.
    return not above.strip() and 1 <= len(below) <= 5 and _is_name(line, 2) and line[-1] != "."


def signature(text: str) -> Iterator[Cut]:
    """The highest of the last few lines that opens a signature, and all below it."""
    if len(text) - text.rfind("\n") > _LONGEST_LINE:
        return
    lines = text.rsplit("\n", _MOST_LINES + 1)
    start, found = len(text) + 1, None
    below: list[str] = []
    are_card_lines = True
    has_mark = any(line.startswith(("--", "__", "==", "**")) for line in lines)
    for at in range(len(lines) - 1, 0, -1):  # never the first line: a text is not all signature
        line, start = lines[at].strip(), start - len(lines[at]) - 1
        if len(line) > _LONGEST_LINE or not (are_card_lines or has_mark):
            break
        is_tagline = bool(line) and are_card_lines and _is_tagline(line)
        if (is_tagline and not below) or _opens_signature(lines[at], lines[at - 1], below, are_card_lines):
            found, below, are_card_lines = start, [line] * _is_name(line) + below * (not is_tagline), True
            if lines[at] == "-- " or re.match(_RULE, line):
                below = []
        elif line and not is_tagline:
            below.insert(0, line)
            are_card_lines &= _is_card_line(line)
    if found is not None:
        yield Cut(found, len(text), _REASON)
