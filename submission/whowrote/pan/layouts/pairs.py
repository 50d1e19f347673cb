"""PAN 2020 to 2023: `pairs.jsonl`, read as a stream because it can outgrow memory."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.lines import Lines, Place
from pan_evaluator.files.reading import parse_json
from whowrote.pan.layouts.base import Layout
from whowrote.pan.layouts.manifests import Folder
from whowrote.pan.layouts.reading import Faults
from whowrote.pan.layouts.tags import without_tags
from whowrote.pan.layouts.verification import VerificationCorpus, VerificationRules
from whowrote.problems import VerificationProblem
from whowrote.text.normalise import normalise

_PAIRS = "pairs.jsonl"


def _clean(text: str) -> str:
    return normalise(without_tags(text))


@dataclass(frozen=True)
class _Pairs:
    lines: Lines
    places: list[Place]

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, index: int) -> VerificationProblem:
        place = self.places[index]
        first, second = parse_json(self.lines.at(place), self.lines.path, place.line)["pair"]
        return VerificationProblem((_clean(first),), _clean(second))

    def __iter__(self) -> Iterator[VerificationProblem]:
        return map(self.__getitem__, range(len(self)))


def _is_usable(text: object) -> bool:
    # The opening nearly always settles it, which spares cleaning the whole text twice.
    return isinstance(text, str) and (len(_clean(text[:200])) > 50 or bool(_clean(text)))


def _answer_line(name: str, score: float) -> str:
    return json.dumps({"id": name, "value": score})


# The band is wider than for 2014, as this F1 leaves non-answers out.
_ONE_GENRE = VerificationRules("answers.jsonl", _answer_line, abstain_within=0.15, independent=True)
# From 2022 every pair crosses genres, so honest scores are all near 0.5, and any band would leave most unanswered.
_TWO_GENRES = replace(_ONE_GENRE, abstain_within=0)
RULES = {"pan20": _ONE_GENRE, "pan21": _ONE_GENRE, "pan22": _TWO_GENRES, "pan23": _TWO_GENRES}


class PairsLayout(Layout):
    expected = "pairs.jsonl (PAN 2020-23)"
    editions = tuple(RULES)

    def recognise(self, folder: Path) -> bool:
        return (path := Folder(folder).find(_PAIRS)) is not None and path.is_file()

    def read(self, folder: Path, faults: Faults, edition: str | None) -> VerificationCorpus:
        path = Folder(folder).require(_PAIRS)
        lines = Lines(path)
        line_of: dict[str, Place] = {}
        unanswerable = set()
        for place, line in lines:
            number = place.line
            try:
                record = parse_json(line, path, number)
            except InputError as error:
                faults.lose(f"{error}; not answered")
                continue
            if isinstance(record, dict) and "discourse_types" in record:
                edition = edition or "pan22"
            match record:
                case {"id": str(name) | int(name)} if str(name) in line_of or str(name) in unanswerable:
                    # Answering either would make the result depend on the order of the lines.
                    faults.lose(f"{path}:{number}: the id {name} is used twice; not answered")
                    line_of.pop(str(name), None)
                    unanswerable.add(str(name))
                case {"id": str(name) | int(name), "pair": [first, second]} if _is_usable(first) and _is_usable(second):
                    line_of[str(name)] = place
                case {"id": str(name) | int(name)}:
                    faults.lose(f'{path}:{number}: "pair" of {name} does not hold two texts; not answered')
                    unanswerable.add(str(name))
                case _:
                    faults.lose(f'{path}:{number}: no "id"; not answered')
        if not line_of and not unanswerable:
            raise InputError(f"{path}: holds no pair")
        problems = _Pairs(lines, list(line_of.values()))
        return VerificationCorpus(list(line_of), problems, sorted(unanswerable), RULES[edition or "pan20"])
