"""PAN13 to PAN15: `truth.txt` and `answers.txt`, one problem a line."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from pan_evaluator.findings import Findings, quoted
from pan_evaluator.formats.base import Entry, Format, Truth, by_id, checked_score, numbered_lines
from pan_evaluator.formats.locating import beside
from pan_evaluator.measures.base import NON_ANSWER
from pan_evaluator.sheets import VerificationAnswer

DECISIONS = {"Y": 1.0, "N": 0.0, "-": NON_ANSWER}
_PREFIXED_ID = re.compile(r"[A-Za-z]{2}\d+")
_ONLY_IN_PAN14 = {"DE", "DR", "EE"}


def by_language(ids: Collection[str]) -> dict[str, list[str]]:
    if not all(map(_PREFIXED_ID.fullmatch, ids)):
        return {"all": list(ids)}
    groups: dict[str, list[str]] = {}
    for problem in sorted(ids):
        groups.setdefault(problem[:2].upper(), []).append(problem)
    return groups


class LineFormat(Format):
    """Lines are read from the right, because an id is a folder's name and may hold spaces."""

    editions = ("pan13", "pan14", "pan15")
    answers_name = "answers.txt"

    def read_truth(self, findings: Findings) -> Truth:
        entries = by_id(self._labels(findings), findings)
        return Truth(entries, by_language(entries))

    def _labels(self, findings: Findings) -> Iterator[Entry]:
        for number, line in numbered_lines(self.path):
            *words, label = line.split()
            if words and label.upper() in ("Y", "N"):
                yield Entry(" ".join(words), label.upper() == "Y", self.path, number)
            else:
                findings.fault(self.path, number, "bad line", f"expected a line like 'EN001 Y', found {quoted(line)}")

    def read_answers(self, path: Path, truth: Truth, findings: Findings) -> Iterator[Entry]:
        for number, line in numbered_lines(path):
            words = line.split()
            score = words.pop() if words[-1].upper() not in DECISIONS else None
            decision = None
            if words and words[-1].upper() in DECISIONS and (score is None or " ".join(words) not in truth.entries):
                decision = DECISIONS[words.pop().upper()]
            problem = " ".join(words)
            if not words or (problem not in truth.entries and words[0] in truth.entries):
                detail = f"expected a line like 'EN001 0.9' or 'EN01 Y 0.9', found {quoted(line)}"
                findings.fault(path, number, "bad line", detail)
            elif score is None:
                yield Entry(problem, VerificationAnswer(decision, None), path, number)
            else:
                yield Entry(
                    problem, VerificationAnswer(decision, checked_score(score, path, number, findings)), path, number
                )

    def recognise(self, truth: Truth, answers: Mapping[str, VerificationAnswer]) -> tuple[str, str | None]:
        # PAN14 and PAN15 are scored alike, so telling them apart only chooses a name.
        later = "pan14" if _ONLY_IN_PAN14 & truth.groups.keys() else "pan15"
        if contents := beside(self.path, "contents.json"):
            return "pan14" if any('"genre"' in line for _, line in numbered_lines(contents)) else later, None
        if any(verdict.decision is not None for verdict in answers.values()):
            return "pan13", "the answers say Y or N; --edition pan15 ranks by AUC x c@1 instead"
        return later, "the answers hold no Y or N; --edition pan13 ranks by F1 instead"
