"""PAN 2013 to 2015: a folder for each problem, with `known*.txt` and `unknown.txt`."""

import os
import re
from itertools import chain
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import entries, read_json
from whowrote.pan.layouts.base import Layout
from whowrote.pan.layouts.manifests import Folder
from whowrote.pan.layouts.reading import Faults, read_usable
from whowrote.pan.layouts.verification import VerificationCorpus, VerificationRules
from whowrote.problems import NON_ANSWER, VerificationProblem
from whowrote.workers import in_processes, shares

_KNOWN = re.compile(r"known.*\.txt", re.IGNORECASE)
_UNKNOWN = re.compile(r"unknown(\.txt)+", re.IGNORECASE)
_PROBLEM = re.compile(r"[A-Z]{2}\d+")
_FEWEST_TO_SHARE = 40  # problems for each process


def _subfolders(folder: Path) -> list[Path]:
    return [entry for entry in entries(folder) if entry.is_dir()]


def _read_problem(folder: Path) -> tuple[dict[str, str], dict[str, str], list[str]]:
    """Its known and its unknown texts by path, and a warning for each that cannot be read."""
    warnings: list[str] = []
    faults = Faults(warnings.append)
    try:
        files = entries(folder)
    except InputError as error:
        return {}, {}, [f"warning: {error}"]
    known, unknown = (
        read_usable((file for file in files if name.fullmatch(file.name)), faults) for name in (_KNOWN, _UNKNOWN)
    )
    return known, unknown, warnings


def _read_contents(path: Path, faults: Faults) -> tuple[str | None, set[str]]:
    """The language label and the listed problems. The folders suffice, so a broken file only earns a warning."""
    try:
        match read_json(path):
            case {"problems": [*listed], **rest}:
                label = rest.get("language")
                return label if isinstance(label, str) else None, {name for name in listed if isinstance(name, str)}
    except InputError as error:
        faults.warn(f"{error}; going by the folders alone")
    return None, set()


def _line_2013(name: str, score: float) -> str:
    return f"{name} {'-' if score == NON_ANSWER else 'Y' if score > NON_ANSWER else 'N'} {score:.6f}"


def _line_2014(name: str, score: float) -> str:
    return f"{name} {score:.6f}"


RULES = {
    # PAN13's F1 counts a non-answer against recall, so there a guess always earns more.
    "pan13": VerificationRules("answers.txt", _line_2013, abstain_within=0),
    # c@1 gains from leaving near coin-flips open; a wider band costs more in AUC.
    **dict.fromkeys(("pan14", "pan15"), VerificationRules("answers.txt", _line_2014, abstain_within=0.08)),
}


class ProblemFoldersLayout(Layout):
    expected = "problem folders with known01.txt and unknown.txt (PAN 2013-15)"
    editions = tuple(RULES)

    def recognise(self, folder: Path) -> bool:
        readable = (problem for problem in _subfolders(folder) if os.access(problem, os.R_OK))
        return any(_UNKNOWN.fullmatch(file.name) for problem in readable for file in entries(problem))

    def read(self, folder: Path, faults: Faults, edition: str | None) -> VerificationCorpus:
        contents = Folder(folder).find("contents.json")
        label, listed = _read_contents(contents, faults) if contents else (None, set())
        problems, unanswerable, folders = {}, [], _subfolders(folder)
        spans = shares(len(folders), fewest=_FEWEST_TO_SHARE)
        read = in_processes(lambda span: [_read_problem(folders[at]) for at in span], spans)
        for problem, (known, unknown, warnings) in zip(folders, chain.from_iterable(read), strict=True):
            if not (known or unknown or warnings or problem.name in listed or _PROBLEM.fullmatch(problem.name)):
                continue  # some other folder, such as an earlier run's output
            listed.discard(problem.name)
            for warning in warnings:
                faults.say(warning)
            if known and len(unknown) == 1:
                [text] = unknown.values()
                problems[problem.name] = VerificationProblem(tuple(known.values()), text, label, (*known, *unknown))
            else:
                cause = (
                    "no usable known text" if not known else "several unknown texts" if unknown else "no unknown text"
                )
                faults.lose(f"{problem}: {cause}; not answered")
                unanswerable.append(problem.name)
        for name in sorted(listed):
            faults.lose(f"{contents}: lists {name}, which has no folder; not answered")
            unanswerable.append(name)
        rules = RULES[edition or ("pan14" if contents else "pan13")]
        return VerificationCorpus(list(problems), list(problems.values()), unanswerable, rules)
