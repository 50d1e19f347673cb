"""Picks one writer's messages from a file that holds several writers'."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from pan_evaluator.files.errors import InputError
from whowrote.text.readers.contents import Contents, Sender

_MOST_LISTED = 20


def _words(name: str) -> list[str]:
    """Without case, accents and punctuation, which people type differently."""
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return re.findall(r"\w+", bare.casefold())


def _key(name: str) -> str:
    return "".join(_words(name)) or name  # a name can be all emoji


def writers(senders: Iterable[Sender]) -> list[set[Sender]]:
    """Senders with one address are one writer. Namesakes at two addresses may not be."""
    groups: dict[str, set[Sender]] = {}
    for sender in senders:
        groups.setdefault(sender.address.casefold() or sender.name.casefold(), set()).add(sender)
    return list(groups.values())


def writers_called(name: str, senders: Iterable[Sender]) -> list[set[Sender]]:
    """The writers whose name or address this is; failing that, those whose name holds all its words."""
    key, words, groups = _key(name), set(_words(name)), writers(senders)
    tests = (
        lambda sender: name.casefold() in (sender.name.casefold(), sender.address.casefold(), str(sender).casefold()),
        lambda sender: key == _key(sender.name),
        lambda sender: words and words <= set(_words(sender.name)),
    )
    return next((found for test in tests if (found := [group for group in groups if any(map(test, group))])), [])


def listing(files: Iterable[Contents]) -> str:
    """The senders, for a message: the most talkative first."""
    counts = Counter(message.sender for contents in files for message in contents.messages if message.sender)
    shown = [f'"{sender}" ({count} message{"s" * (count > 1)})' for sender, count in counts.most_common(_MOST_LISTED)]
    return ", ".join(shown) + (f" and {len(counts) - len(shown)} more" if len(counts) > len(shown) else "")


def choose_writer(files: Sequence[Contents], names: Sequence[str], where: Path, option: str) -> set[Sender]:
    """The senders in `files` who are the writer with these names. With no name, there must be only one writer."""
    senders = [sender for contents in files for sender in contents.senders]
    if not names:
        if len(writers(senders)) > 1:
            raise InputError(f"{where}: holds several writers; choose one with {option}: {listing(files)}")
        return set(senders)
    chosen: set[Sender] = set()
    for name in names:
        found = writers_called(name, senders)
        if len(found) > 1:
            alike = ", ".join(sorted(f'"{sender}"' for group in found for sender in group))
            raise InputError(f'{where}: "{name}" could be any of {alike}; give the one meant to {option} in full')
        chosen.update(*found)
    if senders and not chosen:
        wanted = " or ".join(f'"{name}"' for name in names)
        raise InputError(f"{where}: holds no message from {wanted}; choose with {option}: {listing(files)}")
    return chosen
