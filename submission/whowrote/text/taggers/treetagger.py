"""The user's own TreeTagger, through `treetaggerwrapper`. The built-in tagger fills in whatever it fails to tag."""

import configparser
import math
import os
import threading
import time
import warnings
from contextlib import suppress
from typing import Any
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.files.errors import InputError, tell
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.taggers.linear import TAGS
from whowrote.text.tokens import Tokens

_TOKENS_A_CALL = 20_000
_MAX_FAILURES = 3
_TIMEOUT_VARIABLE = "WHOWROTE_TREETAGGER_TIMEOUT"
_INSTALL = (
    "Install TreeTagger from https://www.cis.uni-muenchen.de/~schmid/tools/TreeTagger/ and set TAGDIR to the folder "
    "that holds bin/tree-tagger and lib/{name}.par"
)


def _timeout() -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(os.environ.get(_TIMEOUT_VARIABLE, "30"))) < math.inf:
            return seconds
    raise InputError(f"{_TIMEOUT_VARIABLE} must be a number of seconds above 0")


class _OldConfigParser(configparser.ConfigParser):
    """The wrapper asks for two names that Python 3.12 removed."""

    readfp = configparser.ConfigParser.read_file  # type: ignore[assignment, unused-ignore]


def _open_wrapper(pack: LanguagePack) -> Any:
    with warnings.catch_warnings(action="ignore"):  # about the wrapper's own old code
        try:
            with patch.object(configparser, "SafeConfigParser", _OldConfigParser, create=True):
                import treetaggerwrapper
        except ImportError as error:
            raise InputError("--tagger treetagger needs an extra: in a clone, pip install '.[treetagger]'") from error
        languages = treetaggerwrapper.g_langsupport  # which lack Greek
        languages.setdefault(pack.code, languages["__base__"] | {"tagparfile": f"{pack.name}.par"})
        try:
            wrapper = treetaggerwrapper.TreeTagger(TAGLANG=pack.code)
        except (treetaggerwrapper.TreeTaggerError, OSError) as error:
            raise InputError(f"{error}\n{_INSTALL.format(name=pack.name)}") from error
    if not os.access(wrapper.tagbin, os.X_OK):
        raise InputError(f"{wrapper.tagbin}: not executable\n{_INSTALL.format(name=pack.name)}")
    return wrapper


class TagTable:
    """From TreeTagger's tags to ours."""

    def __init__(self, pack: LanguagePack) -> None:
        self._choices = {
            theirs: [TAGS.index(tag) for tag in ours.split()]
            for ours, group in pack.treetagger_tags.items()
            for theirs in group.split()
        }

    def ours(self, tag: str, folded_word: str, built_in: int) -> int | None:
        """None for an unknown tag. `built_in` is what the built-in tagger made of the word."""
        for key in (f"{tag}={folded_word}", f"{tag[:2]}*={folded_word}", tag, f"{tag[:2]}*"):
            if choices := self._choices.get(key):
                return built_in if built_in in choices else choices[0]
        return None


class TreeTagger:
    def __init__(self, pack: LanguagePack) -> None:
        self._pack = pack
        self._table = TagTable(pack)
        self._seconds = _timeout()
        self._wrapper = _open_wrapper(pack)
        self._lock = threading.Lock()
        self._failures = 0
        self._warned_of_lines = False

    def tag(self, tokens: Tokens) -> NDArray[np.uint8]:
        tags = self._pack.tagger.tag(tokens)
        forms = [form.replace("’", "'") for form in tokens.forms]
        folded = dict(zip(forms, tokens.words, strict=True))
        with self._lock:
            for first, last in zip(tokens.bounds[:-1], tokens.bounds[1:], strict=True):
                for start in range(first, last, _TOKENS_A_CALL):
                    span = slice(start, min(start + _TOKENS_A_CALL, last))
                    words = [forms[form] for form in tokens.ids[span]]
                    if self._failures < _MAX_FAILURES and (lines := self._ask(words)) is not None:
                        self._read(lines, words, folded, tags[span])
        return tags

    def _ask(self, words: list[str]) -> list[str] | None:
        """TreeTagger's lines, or None. The wrapper would wait for ever on a silent tagger, so a thread calls it."""
        wrapper, replies = self._wrapper, []

        def call() -> None:
            with suppress(Exception):  # whatever went wrong, there is no reply
                replies.append(wrapper.tag_text(words, tagonly=True))

        thread = threading.Thread(target=call, daemon=True)
        thread.start()
        deadline = time.monotonic() + self._seconds
        while thread.is_alive() and time.monotonic() < deadline:
            has_ended = wrapper.tagpopen and wrapper.tagpopen.poll() is not None
            thread.join(0.5)
            if has_ended:
                break
        if replies:
            return replies[0]
        self._restart()
        return None

    def _restart(self) -> None:
        if process := self._wrapper.tagpopen:
            process.kill()
            process.wait()
        self._failures += 1
        scope = "one text" if self._failures < _MAX_FAILURES else f"all further {self._pack.name.title()} text"
        tell(f"warning: TreeTagger stopped or gave no answer in {self._seconds:g} s; the built-in tagger takes {scope}")
        self._wrapper = _open_wrapper(self._pack)

    def _read(self, lines: list[str], words: list[str], folded: dict[str, str], tags: NDArray[np.uint8]) -> None:
        """Overwrites the tag of each word that has a sound line. A short, lost or stray line shifts no other."""
        place, tagged = 0, 0
        for line in lines:
            word, tag, *_ = *line.split("\t"), ""
            if word in words[place : place + 5]:
                place = words.index(word, place) + 1
                if (ours := self._table.ours(tag, folded[word], tags[place - 1])) is not None:
                    tags[place - 1] = ours
                # Marks and figures need no table, and the Greek one has none of their tags.
                tagged += ours is not None or not any(map(str.isalpha, word))
        if tagged < len(words) and not self._warned_of_lines:
            self._warned_of_lines = True
            tell("warning: TreeTagger printed short lines or unknown tags; the built-in tagger takes those words")
