"""Checks the strings that a caller hands in."""

from collections.abc import Iterable

from pan_evaluator.files.errors import InputError
from whowrote.text.normalise import normalise


def checked_text(text: object, name: str) -> str:
    """The normalised text, as every method expects it."""
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a string, not {type(text).__name__}")
    if not (text := normalise(text)):
        raise InputError(f"{name} is empty")
    return text


def checked_texts(texts: str | Iterable[str], name: str) -> tuple[str, ...]:
    """One string counts as one text."""
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        return (checked_text(texts, name),)
    if not (checked := tuple(checked_text(text, f"{name}[{at}]") for at, text in enumerate(texts))):
        raise InputError(f"{name} holds no texts")
    return checked
