"""Several writers' files, as texts that can stand on the two sides of a case without a leak."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from whowrote.casework.exhibits import FOREIGN, Omission, examine
from whowrote.casework.texts import Source
from whowrote.scoring.calibration import FULL_WEIGHT_WORDS
from whowrote.text.languages import TELLING_CHARACTERS, choose_pack
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import excerpt
from whowrote.text.set_aside import MESSAGE_BREAK
from whowrote.training.corpora.splits import copies

_LONGEST_TEXT = 60_000  # characters
_COPY = "copied text"


@dataclass(frozen=True)
class Samples:
    texts: dict[str, list[str]]  # by writer. Both are in an order that owes nothing to names
    pack: LanguagePack
    set_aside: tuple[Omission, ...]


def _shuffled(text: str) -> tuple[int, str]:
    return zlib.crc32(text.encode(errors="replace")), text


def _long_enough(messages: Iterable[str]) -> Iterator[str]:
    """Messages too short for a verdict are joined. A document is never cut in two: its halves share a subject."""
    waiting: list[str] = []
    for message in sorted(messages, key=_shuffled):
        if len(message.split()) >= FULL_WEIGHT_WORDS:
            yield excerpt(message, _LONGEST_TEXT)
            continue
        waiting.append(message)
        if len((joined := MESSAGE_BREAK.join(waiting)).split()) >= FULL_WEIGHT_WORDS:
            yield joined
            waiting.clear()


def _copied(owned: Sequence[tuple[str, str]]) -> set[tuple[str, str]]:
    """Of writers' messages, the edited copies that the door lets through. One stays if all are by one writer."""
    groups = defaultdict(list)
    for group, entry in zip(copies([text for _, text in owned]).tolist(), owned, strict=True):
        groups[group].append(entry)
    found = set()
    for group in groups.values():
        longest = max(group, key=lambda entry: (len(entry[1]), entry[1]))
        found |= set(group) - ({longest} if len({name for name, _ in group}) == 1 else set())
    return found


def samples_of(writers: Mapping[str, Sequence[Source]]) -> Samples:
    *sides, _ = examine([*writers.values(), []])
    exhibits = list(chain(*sides))
    packs = {text: choose_pack([text]) for own in exhibits if len(text := own.prose.text) > TELLING_CHARACTERS}
    counts = Counter(sorted(packs.values(), key=lambda pack: pack.code))
    pack = counts.most_common(1)[0][0] if counts else choose_pack(own.source.text for own in exhibits)

    messages, omissions = [], []
    for name, side in zip(writers, sides, strict=True):
        for exhibit in side:
            if packs.get(exhibit.prose.text, pack) is pack:
                messages += [(name, message.text, exhibit) for message in exhibit.prose.messages]
                omissions += exhibit.omissions
            else:
                omissions += exhibit.left_out(FOREIGN)
    copied, kept = _copied([(name, text) for name, text, _ in messages]), defaultdict(set)
    for name, text, exhibit in messages:
        if (name, text) in copied:
            is_whole = len(exhibit.prose.messages) == 1
            omissions.append(Omission(exhibit.source.name, _COPY, len(text.split()), text, is_whole))
        else:
            kept[name].add(text)
    texts = {name: found for name, own in kept.items() if (found := list(_long_enough(own)))}
    return Samples(dict(sorted(texts.items(), key=lambda entry: _shuffled(entry[1][0]))), pack, tuple(omissions))
