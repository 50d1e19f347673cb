"""A chat that was pasted or saved as text: the timestamps and names around its messages."""

import re
from collections import Counter
from typing import NamedTuple

from whowrote.text.cleaning.cuts import Cut, take_out
from whowrote.text.set_aside import SetAside

_REASON = "a chat's timestamps and names"
_OPENING_CHARACTERS = 400
_FEWEST_MESSAGES = 3
_SIGN_OF_CHAT = re.compile(r"\d[:.]\d\d\b|^<\w")
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[apπμ]\.? ?[mμ]\.?)?"
_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4},?[ T]|(?:[^\W\d_]{2,10}+\.?,? ){0,2}\d\d?,? (?:\w{1,12}+\.?,? ){0,6}"
_WHEN = rf"(?:{_DATE})?{_TIME}"
_STAMP = rf"(?:\[[^\[\]\n]{{0,30}}{_TIME}[^\[\]\n]{{0,15}}\]|\({_WHEN}\)|{_WHEN})"
_NAME = r"(?P<name>[^\W\d][\w.'@-]{0,30}+(?: [\w.'-]{1,30}+){0,3}?)"
_LABELS = (
    rf"{_STAMP} (?:[-–|] )?{_NAME}:\s",  # [10:32] Ann: ...
    rf"(?:{_STAMP} )?<[ @+]?{_NAME}>\s",  # IRC
    rf"{_NAME},? {_STAMP}: ",  # Ann (10:32): ...
    rf"{_NAME}(?:,? ++(?:[-–—] )?{_STAMP}| [-–—] \w+ (?:\w+ ){{1,2}}{_TIME}) *+$",  # on a line above the message
    rf"{_NAME}\n{_STAMP} *+$",
)


class Chat(NamedTuple):
    text: str
    set_aside: list[SetAside]
    senders: list[str]


def _whatsapp(text: str) -> Chat | None:
    from whowrote.text.readers.chat import parse_chat  # the readers are slow to import

    if not (contents := parse_chat(text)):
        return None
    messages = contents.joint.join(message.text for message in contents.messages)
    return Chat(messages, list(contents.set_aside), list(map(str, contents.senders)))


def _other_chat(text: str) -> Chat | None:
    for pattern in _LABELS:
        labels = list(re.finditer(f"(?im)^{pattern}", text))
        names = Counter(label["name"] for label in labels)
        # In a timetable or a log, each line has another "name".
        if len(labels) >= max(_FEWEST_MESSAGES, 1.5 * len(names)) and labels[0].start() < _OPENING_CHARACTERS:
            return Chat(*take_out(text, (Cut(*label.span(), _REASON) for label in labels)), list(names))
    return None


def read_chat(text: str) -> Chat | None:
    """None if the text is no chat. Names without times make none: a play or an interview has one writer."""
    opening = text[:_OPENING_CHARACTERS]
    if not (":" in opening or opening.startswith("<")) or not _SIGN_OF_CHAT.search(opening):
        return None
    return _whatsapp(text) or _other_chat(text)
