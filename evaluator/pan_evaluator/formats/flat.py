"""PAN12 as first released: truth and answers are both lines like `file 12Atest01 = B`."""

import re
from collections.abc import Iterator
from pathlib import Path

from pan_evaluator.findings import Findings, quoted
from pan_evaluator.formats.base import Entry, Format, Truth, by_id, numbered_lines
from pan_evaluator.sheets import WRONG

# Problems E, F and G are not attribution. Their lines, headings and prose are passed over.
TEXT_NAME = re.compile(r"\b12([A-DIJ])test(\d+)(?:\.txt)?", re.IGNORECASE)
_LINE = re.compile(rf"(?:file\s+)?{TEXT_NAME.pattern}\s*=\s*(\S.*)", re.IGNORECASE)
_SAME_CANDIDATES = ("AB", "CD", "IJ")


class Flat(Format):
    editions = ("pan12",)
    answers_name = "answers.txt"
    fallback = WRONG

    def read_truth(self, findings: Findings) -> Truth:
        truth = Truth(by_id(_entries(self.path, findings), findings), {})
        for text in sorted(truth.entries):
            truth.groups.setdefault(text[2], []).append(text)
        # No manifest lists the candidates, so they are the authors that occur in a problem or in its twin.
        for twins in _SAME_CANDIDATES:
            authors = frozenset(entry.value for text, entry in truth.entries.items() if text[2] in twins) - {None}
            truth.candidates.update({problem: authors for problem in twins if problem in truth.groups})
        return truth

    def read_answers(self, path: Path, truth: Truth, findings: Findings) -> Iterator[Entry]:
        return _entries(path, findings)


def _entries(path: Path, findings: Findings) -> Iterator[Entry]:
    for number, line in numbered_lines(path):
        if match := _LINE.fullmatch(line):
            problem, text, author = (part.upper() for part in match.groups())
            yield Entry(f"12{problem}test{text}", None if author.startswith("NONE") else author, path, number)
        elif TEXT_NAME.search(line):
            findings.fault(path, number, "bad line", f"expected a line like 'file 12Atest01 = B', found {quoted(line)}")
