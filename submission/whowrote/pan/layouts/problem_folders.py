"""PAN 2013 to 2015: a folder for each problem, with `known*.txt` and `unknown.txt`."""

import re
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import entries, read_json
from whowrote.pan.layouts.base import Layout
from whowrote.pan.layouts.manifests import Folder
from whowrote.pan.layouts.reading import Faults, read_usable
from whowrote.pan.layouts.verification import VerificationCorpus, VerificationRules
from whowrote.problems import NON_ANSWER, VerificationProblem

_KNOWN = re.compile(r"known.*\.txt", re.IGNORECASE)
_UNKNOWN = re.compile(r"unknown(\.txt)+", re.IGNORECASE)


def _subfolders(folder: Path) -> list[Path]:
    return [entry for entry in entries(folder) if entry.is_dir()]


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
        return any(_UNKNOWN.fullmatch(file.name) for problem in _subfolders(folder) for file in entries(problem))

    def read(self, folder: Path, faults: Faults, edition: str | None) -> VerificationCorpus:
        contents = Folder(folder).find("contents.json")
        label, listed = _read_contents(contents, faults) if contents else (None, set())
        problems, unanswerable = {}, []
        for problem in _subfolders(folder):
            files = entries(problem)
            known_files = [file for file in files if _KNOWN.fullmatch(file.name)]
            unknown_files = [file for file in files if _UNKNOWN.fullmatch(file.name)]
            if not (
                known_files or unknown_files or problem.name in listed or re.fullmatch(r"[A-Z]{2}\d+", problem.name)
            ):
                continue  # some other folder, such as an earlier run's output
            listed.discard(problem.name)
            known, unknown = read_usable(known_files, faults), read_usable(unknown_files, faults)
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
