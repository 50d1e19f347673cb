"""Findings and reports in Spanish and Greek. `sentences.toml` holds the translations, under their English."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from pan_evaluator.files.errors import InputError

ENGLISH, *TRANSLATED = LANGUAGES = ("en", "es", "el")
_language = ContextVar("language", default=ENGLISH)
_DECIMAL_COMMA = str.maketrans(".,", ",.")
_FIGURES = ("factor", "count", "least", "total")  # the fields of a finished sentence that hold numbers


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Within this, findings are printed and reports are written in that language."""
    if code not in LANGUAGES:
        raise InputError(f"there is no wording in '{code}'; choose from: {', '.join(LANGUAGES)}")
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def language() -> str:
    return _language.get()


@cache
def catalogue() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("sentences.toml").read_text(encoding="utf-8"))


def figure(digits: str) -> str:
    """A formatted number, with the language's decimal mark."""
    return digits if language() == ENGLISH else digits.translate(_DECIMAL_COMMA)


class _Formatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec) if isinstance(value, str) else figure(format(value, format_spec))


def tr(english: str, /, **values: object) -> str:
    """A sentence with `str.format`'s fields. Give it as a literal, so that the tests can find it."""
    template = english if language() == ENGLISH else catalogue().get(english, {}).get(language(), english)
    return _Formatter().format(template, **values)


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    def pattern(template: str) -> re.Pattern[str]:
        parts = Formatter().parse(template)
        return re.compile(
            "".join(re.escape(text) + (f"(?P<{name}>.+?)" if name else "") for text, name, *_ in parts), re.S
        )

    return [(pattern(template), template) for template, entry in catalogue().items() if entry.get("finished")]


def retold(english: str) -> str:
    """For words that were put together in English: names of views, reasons, and whatever else JSON holds too.

    An entry that is marked `finished` is matched with its fields filled in; a `reason` is retold in turn.
    What is not recognised stays in English.
    """
    if language() == ENGLISH:
        return english
    if english in catalogue():
        return catalogue()[english][language()]
    for pattern, template in _patterns():
        if match := pattern.fullmatch(english):
            return tr(template, **{name: _retold_field(name, own) for name, own in match.groupdict().items()})
    return english


def _retold_field(name: str, value: str) -> str:
    return retold(value) if name.startswith("reason") else figure(value) if name in _FIGURES else value


def translation_notice() -> list[str]:
    if language() == ENGLISH:
        return []
    return [tr("This wording is model-translated from English and has not been checked by a translator.")]
