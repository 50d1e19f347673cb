"""What a reader finds in a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pan_evaluator.files.errors import InputError
from whowrote.text.set_aside import MESSAGE_BREAK, SetAside


class NotADocument(InputError):
    """A file that holds nobody's writing, such as a table of figures. In a folder, it is skipped."""


@dataclass(frozen=True)
class Sender:
    name: str
    address: str = ""

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name and self.address else self.name or self.address


@dataclass(frozen=True)
class Message:
    text: str
    sender: Sender | None = None  # None where the format names nobody
    set_aside: Sequence[SetAside] = ()
    # Where careful reading is slow, `text` is only a rough reading, and this gives the message for a chosen sender.
    read_carefully: Callable[[], "Message"] | None = None

    def exact(self) -> "Message":
        return self.read_carefully() if self.read_carefully else self


@dataclass(frozen=True)
class Contents:
    """A letter or an article is one message with no sender."""

    messages: Sequence[Message]
    set_aside: Sequence[SetAside] = ()  # what belongs to no one message
    joint: str = MESSAGE_BREAK

    @classmethod
    def of(cls, text: str, set_aside: Sequence[SetAside] = ()) -> "Contents":
        return cls([Message(text)], set_aside)

    @property
    def senders(self) -> list[Sender]:
        return list(dict.fromkeys(message.sender for message in self.messages if message.sender))


@dataclass(frozen=True)
class Columns:
    """A table's columns, by heading or by number from 1. None leaves the choice to the header."""

    text: str | None = None
    sender: str | None = None
