"""Several writers' files, as texts that can stand on the two sides of a case without a leak."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from whowrote.casework.exhibits import FOREIGN, Exhibit, Omission, examine
from whowrote.casework.texts import Source
from whowrote.scoring.calibration import FULL_WEIGHT_WORDS
from whowrote.text.languages import TELLING_CHARACTERS, choose_pack
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.normalise import excerpt
from whowrote.text.set_aside import MESSAGE_BREAK
from whowrote.training.corpora.splits import copies

_LONGEST_TEXT = 60_000  # characters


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


def _without_copies(texts: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Of edited copies, which the door lets through, one stays if all are by one writer."""
    owned = [(name, text) for name, own in texts.items() for text in own]
    groups = defaultdict(list)
    for group, entry in zip(copies([text for _, text in owned]).tolist(), owned, strict=True):
        groups[group].append(entry)
    kept = defaultdict(list)
    for [(name, text), *rest] in groups.values():
        if all(other == name for other, _ in rest):
            kept[name].append(text)
    return dict(sorted(kept.items(), key=lambda entry: _shuffled(entry[1][0])))


def samples_of(writers: Mapping[str, Sequence[Source]]) -> Samples:
    *sides, _ = examine([*writers.values(), []])
    exhibits = list(chain(*sides))
    packs = {text: choose_pack([text]) for own in exhibits if len(text := own.prose.text) > TELLING_CHARACTERS}
    counts = Counter(sorted(packs.values(), key=lambda pack: pack.code))
    pack = counts.most_common(1)[0][0] if counts else choose_pack(own.source.text for own in exhibits)

    def is_foreign(exhibit: Exhibit) -> bool:
        return packs.get(exhibit.prose.text, pack) is not pack

    texts = {
        name: list(_long_enough(message.text for own in side if not is_foreign(own) for message in own.prose.messages))
        for name, side in zip(writers, sides, strict=True)
    }
    omissions = (own.left_out(FOREIGN) if is_foreign(own) else own.omissions for own in exhibits)
    return Samples(_without_copies(texts), pack, tuple(chain(*omissions)))
