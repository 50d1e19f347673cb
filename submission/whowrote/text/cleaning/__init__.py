"""From a normalised text to its writer's own prose. docs/own-prose.md lists what is set aside.

This module is what one text shows by itself; `repeats` is what only a case's other texts show. Each rule opens
with a test that costs next to nothing, because nearly all texts of a corpus have nothing to set aside.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from whowrote.text.cleaning.capitals import in_ordinary_case, is_in_capitals
from whowrote.text.cleaning.chat import read_chat
from whowrote.text.cleaning.code import fenced_code, unfenced_code
from whowrote.text.cleaning.cuts import Cut, take_out
from whowrote.text.cleaning.disclaimers import disclaimers
from whowrote.text.cleaning.gutenberg import gutenberg_wrapper
from whowrote.text.cleaning.mail import mail_furniture
from whowrote.text.cleaning.signatures import signature
from whowrote.text.cleaning.words import Words
from whowrote.text.cleaning.wrapping import unwrapped
from whowrote.text.prose import prose_fault
from whowrote.text.set_aside import MESSAGE_BREAK, SetAside

_NAMED_SENDERS = 5


@dataclass
class OwnProse:
    messages: list[Words] = field(default_factory=list)  # a letter or an article is one
    set_aside: list[SetAside] = field(default_factory=list)
    fault: str | None = None  # why none of the text can count; worded to follow a file's name and a colon
    unusable: str = ""  # the text that has that fault
    was_in_capitals: bool = False
    is_copy: bool = False  # of another text by its writer, which counts for both

    @property
    def text(self) -> str:
        return MESSAGE_BREAK.join(message.text for message in self.messages)

    @property
    def words(self) -> int:
        return sum(map(len, self.messages))

    def without(self, text: str, cuts: Iterable[Cut]) -> str:
        """Takes the cuts out of a text, and keeps the account."""
        if cuts := list(cuts):
            text, gone = take_out(text, cuts)
            self.set_aside += gone
        return text


def _add_message(text: str, prose: OwnProse) -> None:
    # Fences come first: code can hold anything, such as lines that begin with ">".
    for rule in (gutenberg_wrapper, fenced_code, mail_furniture, unfenced_code):
        text = prose.without(text, rule(text))
    words = Words(text)
    text = prose.without(text, disclaimers(words))
    text = unwrapped(prose.without(text, signature(text)))
    if is_in_capitals(text):
        text, prose.was_in_capitals = in_ordinary_case(text), True
    if text:
        prose.messages.append(words if text == words.text else Words(text))


def own_prose(text: str) -> OwnProse:
    prose = OwnProse()
    if chat := read_chat(text):
        if len(chat.senders) > 1:
            names = ", ".join(chat.senders[:_NAMED_SENDERS]) + ", ..." * (len(chat.senders) > _NAMED_SENDERS)
            return OwnProse(fault=f"a chat of several senders ({names}), not one writer's text", unusable=text)
        text, prose.set_aside = chat.text, chat.set_aside
    for message in text.split(MESSAGE_BREAK) if "\f" in text else [text]:
        _add_message(message, prose)
    if fault := prose_fault(prose.text):
        return OwnProse(set_aside=prose.set_aside, fault=fault, unusable=prose.text)
    return prose
