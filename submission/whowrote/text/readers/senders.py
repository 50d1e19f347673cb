"""Picks one writer's messages from a file that holds several writers'."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from pan_evaluator.files.errors import InputError
from whowrote.text.readers.contents import Contents, Sender

_MOST_LISTED = 20


def _words(name: str) -> list[str]:
    """Without case, accents and punctuation, which people type differently."""
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return re.findall(r"\w+", bare.casefold())


def folded(name: str) -> str:
    """One form for all the ways to type a name."""
    return "".join(_words(name)) or name  # a name can be all emoji


def writers(senders: Iterable[Sender]) -> list[set[Sender]]:
    """The senders, grouped by person. Namesakes at two addresses stay apart, and so do two names at one address."""
    distinct = list(dict.fromkeys(senders))
    addresses = defaultdict(set)
    for sender in distinct:
        if sender.address:
            addresses[_spelling(sender)].add(sender.address.casefold())
    groups: dict[str, list[set[Sender]]] = defaultdict(list)
    for sender in distinct:
        # A chat gives no address, but the mail beside it may give one for the same name.
        own = {sender.address.casefold()} if sender.address else addresses[_spelling(sender)]
        at_address = groups[min(own) if len(own) == 1 else _spelling(sender)]
        if same := next((group for group in at_address if all(_names_agree(sender, other) for other in group)), None):
            same.add(sender)
        else:
            at_address.append({sender})
    return [group for at_address in groups.values() for group in at_address]


def _spelling(sender: Sender) -> str:
    """Stricter than `folded`: contacts can differ by no more than an emoji or an accent."""
    return unicodedata.normalize("NFKC", sender.name).casefold().rstrip(".")


def _names_agree(one: Sender, other: Sender) -> bool:
    """Whether one name is the other, or a shorter form of it: "Ruiz, Ana" and "Ana", or no name at all."""
    first, second = ({*_words(sender.name)} if sender.name != sender.address else set() for sender in (one, other))
    return first <= second or second <= first


def writers_called(name: str, senders: Iterable[Sender]) -> list[set[Sender]]:
    """The writers whose name or address this is; failing that, those whose name holds all its words."""
    key, words, groups = folded(name), set(_words(name)), writers(senders)
    tests = (
        lambda sender: name.casefold() in (sender.address.casefold(), str(sender).casefold()),
        lambda sender: key == folded(sender.name),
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
        # Whoever asks for an address asks for all that came from it.
        if len(found) > 1 and not all(sender.address.casefold() == name.casefold() for sender in set().union(*found)):
            alike = ", ".join(sorted(f'"{sender}"' for group in found for sender in group))
            raise InputError(f'{where}: "{name}" could be any of {alike}; give the one meant to {option} in full')
        chosen.update(*found)
    if senders and not chosen:
        wanted = " or ".join(f'"{name}"' for name in names)
        raise InputError(f"{where}: holds no message from {wanted}; choose with {option}: {listing(files)}")
    return chosen
