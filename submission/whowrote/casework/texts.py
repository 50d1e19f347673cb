"""Checks the texts that a caller hands in."""

from collections.abc import Iterable
from dataclasses import dataclass

from pan_evaluator.files.errors import InputError
from whowrote.text.normalise import normalise
from whowrote.text.readers import Document
from whowrote.text.set_aside import SetAside

Text = str | Document


@dataclass(frozen=True)
class Source:
    """A normalised text, as the door expects it."""

    text: str
    name: str  # its file, or else the argument that held it
    is_file: bool = False
    set_aside: tuple[SetAside, ...] = ()  # by its file's reader


def checked_source(text: object, name: str) -> Source:
    if isinstance(text, Document):
        return Source(text.text, str(text.path), True, text.set_aside)
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a string, not {type(text).__name__}")
    if not (text := normalise(text)):
        raise InputError(f"{name} is empty")
    return Source(text, name)


def checked_sources(texts: Text | Iterable[Text], name: str) -> list[Source]:
    """One string counts as one text."""
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        return [checked_source(texts, name)]
    if not (checked := [checked_source(text, f"{name}[{at}]") for at, text in enumerate(texts)]):
        raise InputError(f"{name} holds no texts")
    return checked
