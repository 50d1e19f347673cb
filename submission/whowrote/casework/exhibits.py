"""A case's texts after the door: what counts of each, what was set aside, and which file a refusal is about."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pan_evaluator.files.errors import printable
from whowrote.casework.texts import Source
from whowrote.casework.translation import retold, tr
from whowrote.methods.intake import admit
from whowrote.scoring.calibration import FULL_WEIGHT_WORDS
from whowrote.text.cleaning import OwnProse, own_prose
from whowrote.text.cleaning.repeats import SHARED
from whowrote.text.set_aside import SetAside

_OPENING_CHARACTERS = 200
_PRINTED_OMISSIONS = 12
FOREIGN = "a text in another language than the rest"


@dataclass(frozen=True)
class Omission:
    """All that was set aside from one file for one reason."""

    file: str  # for a string, the argument that held it, such as "known[1]"
    reason: str
    words: int
    text: str
    is_of_whole_text: bool = False  # nothing of the text counted

    @property
    def opening(self) -> str:
        return " ".join(self.text[:_OPENING_CHARACTERS].split()) + " ..." * (len(self.text) > _OPENING_CHARACTERS)

    def as_json(self) -> dict[str, Any]:
        return {"file": self.file, "reason": self.reason, "words": self.words, "opening": self.opening}


def omission_lines(omissions: Sequence[Omission]) -> list[str]:
    """For the terminal."""
    lines = [
        f"  {own.file}: {retold(own.reason)} ({tr('1 word') if own.words == 1 else tr('{n:,} words', n=own.words)})"
        for own in omissions
    ]
    if (more := len(lines) - _PRINTED_OMISSIONS) > 1:
        lines[_PRINTED_OMISSIONS:] = ["  " + tr("and {more:,} more, which --json and --report list", more=more)]
    return [tr("Set aside") + ":", *map(printable, lines)] if lines else []


@dataclass(frozen=True)
class Exhibit:
    source: Source
    prose: OwnProse

    @property
    def omissions(self) -> list[Omission]:
        prose, texts = self.prose, defaultdict(list)
        pieces = [*self.source.set_aside, *prose.set_aside]
        if prose.fault and prose.unusable:
            pieces.append(SetAside(prose.fault, prose.unusable))
        if prose.was_in_capitals:
            pieces.append(SetAside("capitals throughout; the words were read in ordinary case", prose.text))
        for piece in pieces:
            texts[piece.reason].append(piece.text)
        merged = (SetAside(reason, "\n".join(own)) for reason, own in texts.items())
        return [Omission(self.source.name, piece.reason, piece.words, piece.text, not prose.text) for piece in merged]

    def left_out(self, reason: str) -> list[Omission]:
        """Its omissions, if the rest of it is not used either."""
        return [*self.omissions, Omission(self.source.name, reason, self.prose.words, self.prose.text, True)]


def examine(sides: Sequence[Sequence[Source]], clean: Callable[[str], OwnProse] = own_prose) -> list[list[Exhibit]]:
    """Each side is one writer's texts, and the last is the disputed text."""
    admitted = admit(([source.text for source in side] for side in sides), clean)
    return [list(map(Exhibit, side, own)) for side, own in zip(sides, admitted, strict=True)]


def omissions_of(exhibits: Iterable[Exhibit]) -> tuple[Omission, ...]:
    return tuple(omission for exhibit in exhibits for omission in exhibit.omissions)


def _naming(reason: str, exhibits: Iterable[Exhibit]) -> str:
    files = ", ".join(dict.fromkeys(exhibit.source.name for exhibit in exhibits if exhibit.source.is_file))
    return f"{reason}; in {files}" if files else reason


def unusable(side: Sequence[Exhibit]) -> str | None:
    """Why nothing of one side can count, if that is so."""
    if not all(exhibit.prose.fault for exhibit in side):
        return None
    by_fault = defaultdict(list)
    for exhibit in side:
        by_fault[str(exhibit.prose.fault)].append(exhibit)
    return "; ".join(
        f"{fault}; in {', '.join(exhibit.source.name for exhibit in own)}" for fault, own in by_fault.items()
    )


def explained(refusal: str, words: tuple[int, int], known: Sequence[Exhibit], disputed: Exhibit) -> str:
    """The verifier's refusal, with the files that it is about, and with the door's part in it."""
    sides = zip((known, [disputed]), words, strict=True)
    if not (short := next((side for side, count in sides if count < FULL_WEIGHT_WORDS), None)):
        return _naming(refusal, [disputed, *known])
    if reasons := list(dict.fromkeys(omission.reason for omission in omissions_of(short))):
        refusal = f"{'copied text, and the rest is ' * (SHARED in reasons)}{refusal}, after what was set aside"
    return _naming(refusal, short)
