"""The door: every problem passes here before a method sees it, and comes out as its writers' own prose.

A problem is cleaned from its own texts alone. What other problems hold never changes it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from whowrote.problems import AttributionProblem, VerificationProblem, VerificationProblems
from whowrote.text.cleaning import OwnProse, own_prose
from whowrote.text.cleaning.repeats import SHARED, without_repeats
from whowrote.text.languages import TELLING_CHARACTERS, choose_pack
from whowrote.workers import in_processes, shares

Say = Callable[[str], None]

_FEWEST_WORDS = 3
_SCRAP_WORDS = 15  # if no more are left of a text that was mostly set aside, they are its scraps
_REMEMBERED_TEXTS = 64  # of a stream
_FEWEST_TO_SHARE, _STREAMED_PROBLEMS = 40, 200  # for each process at a time
_KEPT_CHARACTERS = 50_000_000  # of a stream's cleaned problems; later ones are read again when they are needed
_NAMED_FAULTS = 20
_OTHER_LANGUAGE = "different languages: no candidate's texts are in its language"


def _with_leftovers_checked(prose: OwnProse) -> OwnProse:
    if prose.fault or not prose.set_aside or (words := prose.words) > _SCRAP_WORDS:
        return prose
    if words and 4 * words > sum(piece.words for piece in prose.set_aside):
        return prose
    reasons = list(dict.fromkeys(piece.reason for piece in prose.set_aside))
    cause = "copied text" if SHARED in reasons else "no prose of the writer's own"
    return replace(prose, messages=[], fault=f"{cause}: next to nothing is left without {' and '.join(reasons)}")


def admit(sides: Iterable[Iterable[str]], clean: Callable[[str], OwnProse] = own_prose) -> list[list[OwnProse]]:
    """What counts of each text. Each side is one writer's texts, but the last, which is the disputed ones."""
    alone = [[clean(text) for text in texts] for texts in sides]
    return [list(map(_with_leftovers_checked, texts)) for texts in without_repeats(alone)]


def usable(texts: Iterable[OwnProse]) -> tuple[str, ...]:
    return tuple(prose.text for prose in texts if not prose.fault)


@dataclass
class Account:
    """What the door did to the distinct texts of a run."""

    texts: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))  # their hashes, by reason

    def add(self, texts: Iterable[str], admitted: Iterable[OwnProse]) -> None:
        for text, prose in zip(texts, admitted, strict=True):
            for piece in prose.set_aside:
                self.texts[piece.reason].add(hash(text))

    def merge(self, other: "Account") -> None:
        for reason, own in other.texts.items():
            self.texts[reason] |= own

    def tell(self, say: Say) -> None:
        if counts := sorted((-len(own), reason) for reason, own in self.texts.items()):
            say("set aside, with the number of texts: " + "; ".join(f"{reason} ({-n})" for n, reason in counts))


class _Screened(NamedTuple):
    """What the door made of one problem."""

    is_refused: bool
    changed: VerificationProblem | None  # the problem as own prose, unless that is how it came
    faults: list[str]


def _screen(problem: VerificationProblem, account: Account, clean: Callable[[str], OwnProse] = own_prose) -> _Screened:
    known, [unknown] = admit((problem.known, [problem.unknown]), clean)
    account.add(problem.texts, [*known, unknown])
    admitted = VerificationProblem(usable(known), unknown.text, problem.language)
    is_refused = bool(unknown.fault or not admitted.known)
    faults = list(_faults(problem, [*known, unknown], is_refused=is_refused))
    return _Screened(is_refused, None if is_refused or admitted == problem else admitted, faults)


class AdmittedProblems:
    """The verification problems that can be judged, as own prose. A stream stays a stream."""

    def __init__(self, problems: VerificationProblems, say: Say, names: Sequence[str] | None = None) -> None:
        self._problems, self.offered = problems, len(problems)
        self.positions: list[int] = []  # among `problems`
        self._changed: dict[int, VerificationProblem | None] = {}  # None: it is cleaned again when it is needed
        is_stream = not isinstance(problems, list)
        account, characters, faults = Account(), 0, 0
        for position, found in enumerate(self._screened(account, is_stream=is_stream)):
            for fault in found.faults:
                if (faults := faults + 1) <= _NAMED_FAULTS:
                    say(f"warning: {names[position] if names else f'problem {position}'}: {fault}")
            if not found.is_refused:
                self.positions.append(position)
            if found.changed:
                characters += sum(map(len, found.changed.texts))
                self._changed[position] = None if is_stream and characters > _KEPT_CHARACTERS else found.changed
        if faults > _NAMED_FAULTS:
            refused = self.offered - len(self.positions)
            say(f"warning: and {faults - _NAMED_FAULTS} more such texts; {refused} problems in all get a non-answer")
        account.tell(say)

    def _screened(self, account: Account, *, is_stream: bool) -> Iterator[_Screened]:
        clean = lru_cache(_REMEMBERED_TEXTS if is_stream else None)(own_prose)

        def screen(span: range) -> tuple[list[_Screened], Account]:
            own = Account()
            return [_screen(self._problems[at], own, clean) for at in span], own

        spans = shares(self.offered, fewest=_FEWEST_TO_SHARE, most=_STREAMED_PROBLEMS if is_stream else None)
        for found, own in in_processes(screen, spans):
            account.merge(own)
            yield from found

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, index: int) -> VerificationProblem:
        position = self.positions[index]
        if position not in self._changed:
            return self._problems[position]
        return self._changed[position] or _screen(self._problems[position], Account()).changed  # type: ignore[return-value]

    def __iter__(self) -> Iterator[VerificationProblem]:
        return map(self.__getitem__, range(len(self)))


def _faults(problem: VerificationProblem, texts: Sequence[OwnProse], *, is_refused: bool) -> Iterator[str]:
    *known, unknown = texts
    if unknown.fault:
        yield f"{problem.name_of(len(known))}: {unknown.fault}; no answer"
        return
    for number, prose in enumerate(known):
        if prose.fault and (is_refused or not prose.is_copy):
            yield f"{problem.name_of(number)}: {prose.fault}; {'no answer' if is_refused else 'skipped'}"


@dataclass(frozen=True)
class AdmittedAttribution:
    problem: AttributionProblem  # without the candidates who have no prose, and the texts that are refused
    refusals: list[str | None]  # for each unknown text that came in
    misfits: dict[int, str]  # by position: the prose of refused texts that leave something to guess from

    @classmethod
    def of(cls, problem: AttributionProblem, say: Say, account: Account) -> "AdmittedAttribution":
        clean = lru_cache(None)(own_prose)
        *known, unknown = admit([*problem.candidates.values(), problem.unknown], clean)
        account.add(problem.unknown, unknown)
        refusals = [prose.fault for prose in unknown]
        if any(refusals):  # a refused copy of a known text must not cost the other answers that text
            rest = [text for text, refusal in zip(problem.unknown, refusals, strict=True) if not refusal]
            *known, _ = admit([*problem.candidates.values(), rest], clean)
        candidates = {}
        for (name, texts), own in zip(problem.candidates.items(), known, strict=True):
            account.add(texts, own)
            for number, prose in enumerate(own):
                if prose.fault and not prose.is_copy:
                    where = problem.names[name][number] if problem.names else f"{name}, known text {number + 1}"
                    say(f"warning: {where}: {prose.fault}; skipped")
            if prose_texts := usable(own):
                candidates[name] = prose_texts
            else:
                say(f"warning: candidate {name} has no prose to go by; left out")
        languages = {choose_pack(texts, problem.language).name for texts in candidates.values()}
        refusals = [prose.fault or _misfit(prose, languages) for prose in unknown]
        texts = tuple(prose.text for prose, refusal in zip(unknown, refusals, strict=True) if not refusal)
        misfits = {at: own.text for at, own in enumerate(unknown) if refusals[at] and candidates and not own.fault}
        return cls(replace(problem, candidates=candidates, unknown=texts, names={}), refusals, misfits)


def _misfit(prose: OwnProse, languages: set[str]) -> str | None:
    """Why an unknown text cannot be compared with candidates who write in these languages."""
    if not languages:
        return "no candidate has any prose to compare it with"
    if prose.words < _FEWEST_WORDS:
        return f"too short: it has fewer than {_FEWEST_WORDS} words"
    if len(text := prose.text) > TELLING_CHARACTERS and choose_pack([text]).name not in languages:
        # One sample can be a song or a letter in another language, so each third of the text is asked too.
        thirds = (text[len(text) * third // 3 : len(text) * (third + 1) // 3] for third in range(3))
        if all(choose_pack([third]).name not in languages for third in thirds):
            return _OTHER_LANGUAGE
    return None


def admit_collection(texts: Sequence[str], language: str | None) -> list[OwnProse]:
    """What counts of texts whose writers are all unknown. A passage that two of them have counts for neither."""
    [admitted] = admit([texts])
    languages = {choose_pack(usable(admitted), language).name}
    reworded = {_OTHER_LANGUAGE: "in another language than most of the texts"}
    faults = (prose.fault or _misfit(prose, languages) for prose in admitted)
    return [
        replace(own, fault=fault and reworded.get(fault, fault)) for own, fault in zip(admitted, faults, strict=True)
    ]
