"""Paragraphs and sentences. Sentences come from nltk's Punkt, set up from the language pack with no download."""

import re
from functools import cache
from typing import Any

from whowrote.text.languages.pack import LanguagePack

_BLANK_LINE = re.compile(r"\n\s*\n")


class _Abbreviations:
    """The words that the pack's tokeniser keeps together with their full stop. Punkt asks in lower case."""

    def __init__(self, pack: LanguagePack) -> None:
        self._pattern = pack.token_pattern

    def __contains__(self, word: str) -> bool:
        return word[-1:].isalpha() and any(self._pattern.fullmatch(f"{form}.") for form in (word, word.title()))


@cache
def _punkt(pack: LanguagePack) -> Any:
    from nltk.tokenize import punkt  # slow to import

    language = type("Language", (punkt.PunktLanguageVars,), {"sent_end_chars": tuple(pack.sentence_ends)})
    parameters = punkt.PunktParameters()
    parameters.abbrev_types = _Abbreviations(pack)
    return punkt.PunktSentenceTokenizer(parameters, lang_vars=language())


def paragraphs(text: str) -> list[str]:
    """Blank lines part paragraphs. In a text that has none, line breaks do."""
    parts = _BLANK_LINE.split(text)
    return [part for part in (parts if len(parts) > 1 else text.split("\n")) if part.strip()]


def sentences(text: str, pack: LanguagePack) -> list[str]:
    """The sentences of a normalised text."""
    return _punkt(pack).tokenize(text)
