"""What stands under a message: a closing formula, a name, a post, contact details, a mail program's tagline."""

import re
from collections.abc import Iterator

from whowrote.text.cleaning.cuts import Cut
from whowrote.text.cleaning.wordings import holds_one_of, is_one_of

_REASON = "a signature"
_MOST_LINES = 16
_LONGEST_LINE = 160
_CARD_WORDS, _MOST_SMALL_WORDS = 9, 5  # on one line of a business card
_TAGLINE_WORDS = 20
_PHONE = r"(?<![\d.,])(?:\d{2,5}[ ).-]{0,2}\d{2,4}[ .-]?\d\d[ .-]?\d\d|[6-9]\d\d \d{3} \d{3}\b)"
_CONTACT = rf"\w@\w|\w at \w+\.\w|https?://|www\.|<(?:url|email|phone)>|{_PHONE}"
_RULE = r"[-_=*~—–]{2}[-_=*~—– ]*$"


def _words(line: str) -> list[str]:
    return [word for word in line.split() if word[0].isalpha()]


def _is_name(line: str, fewest_words: int = 1) -> bool:
    """Perhaps with a post after a comma or a bar."""
    words = re.split(r"[,|·•(<]| [-–] ", line.strip("-~—– "))[0].split()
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
    """A line of its own with a set phrase. "I have asked you three times to unsubscribe me" is the writer's."""
    size = line.count(" ") + 1
    if size > _TAGLINE_WORDS or line[0].islower() or not holds_one_of(line, "taglines"):
        return False
    return not holds_one_of(line, "first_person")


def _is_closing(line: str) -> bool:
    return len(line) < 40 and is_one_of(line, "closings")


def _is_card(lines: list[str]) -> bool:
    """One remark, such as office hours, may follow the contact details."""
    contact = next((at for at, line in enumerate(lines) if _has_contact(line)), len(lines))
    remarks = [at for at, line in enumerate(lines) if not _is_card_line(line)]
    return not remarks or (len(remarks) == 1 and remarks[0] > contact > 0 and _is_name(lines[0], 2))


def _opens_signature(line: str, above: str, below: list[str], *, is_above_one: bool) -> bool:
    """`below` are the filled lines that follow, less taglines. `is_above_one`: the first of them opens a signature."""
    if line == "-- ":  # the standard mark, which nobody types by chance
        return True
    if re.match(_RULE, line := line.strip()):  # also a story's change of scene
        is_card = not below or (_is_name(below[0]) and _is_card(below))
        return is_card or (len(below) <= 8 and any(map(_has_contact, below)) and _is_card_line(below[0]))
    if _is_closing(line) or (is_above_one and len(line) < 40 and line.endswith(",")):
        return bool(below) and (is_above_one or (_is_name(below[0]) and _is_card(below)))
    # The last line of a wrapped paragraph is short too.
    if (above.strip() and not above.rstrip().endswith((".", "?", "!", ","))) or not _is_card([line, *below]):
        return False
    if any(map(_has_contact, (line, *below))):
        return (_is_name(line) and not line.endswith(".")) or not (above.strip() or is_above_one)
    # A name above a post and a firm. Verse has short lines too, but they do not begin with a bare name.
    return not above.strip() and 1 <= len(below) <= 5 and _is_name(line, 2) and line[-1] != "."


def signature(text: str) -> Iterator[Cut]:
    """The highest of the last few lines that opens a signature, and all below it."""
    if len(text) - text.rfind("\n") > _LONGEST_LINE:
        return
    lines = text.rsplit("\n", _MOST_LINES + 1)
    start, found, is_above_one = len(text) + 1, None, False
    below: list[str] = []
    has_rule = any(line.startswith(("--", "__", "==", "**")) for line in lines)
    for at in range(len(lines) - 1, 0, -1):  # never the first line: a text is not all signature
        line, start = lines[at].strip(), start - len(lines[at]) - 1
        if len(line) > _LONGEST_LINE:
            break
        if not line:
            continue
        if _is_tagline(line):
            found = found if below else start
            continue
        may_belong = has_rule or is_above_one or _is_card_line(line)
        if not (may_belong or (_is_closing(line) if below else _has_contact(lines[at - 1][-80:]))):
            break
        if is_above_one := _opens_signature(lines[at], lines[at - 1], below, is_above_one=is_above_one):
            found = start
            if re.match(_RULE, line):  # what stands above a rule is judged afresh
                below, is_above_one = [], False
                continue
        below.insert(0, line)
    if found is not None:
        yield Cut(found, len(text), _REASON)
