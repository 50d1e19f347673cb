"""PAN's problems with their truth."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from pan_evaluator import read_authors, read_labels
from pan_evaluator.files.errors import InputError, tell
from whowrote.methods.intake import AdmittedProblems
from whowrote.pan.layouts import find_corpora
from whowrote.pan.layouts.attribution import AttributionCorpus
from whowrote.pan.layouts.clustering import ClusteringCorpus
from whowrote.pan.layouts.reading import Faults
from whowrote.pan.layouts.verification import VerificationCorpus
from whowrote.problems import AttributionProblem, VerificationProblem


@dataclass(frozen=True)
class LabelledCorpus:
    name: str
    problems: list[VerificationProblem]
    same_author: list[bool]

    def __add__(self, other: "LabelledCorpus") -> "LabelledCorpus":
        return LabelledCorpus(self.name, self.problems + other.problems, self.same_author + other.same_author)

    def only(self, positions: list[int]) -> "LabelledCorpus":
        return LabelledCorpus(
            self.name, [self.problems[at] for at in positions], [self.same_author[at] for at in positions]
        )

    def as_own_prose(self, say: Callable[[str], None]) -> "LabelledCorpus":
        """The problems that pass the door, as a method will see them."""
        admitted = AdmittedProblems(self.problems, say, [self.name] * len(self.problems))
        return LabelledCorpus(self.name, list(admitted), [self.same_author[at] for at in admitted.positions])


@dataclass(frozen=True)
class LabelledAttribution:
    problem: AttributionProblem
    truth: tuple[str | None, ...]  # for each unknown text


def read_attributions(folder: Path) -> dict[str, LabelledAttribution]:
    """The problems of an attribution corpus in any layout, by name."""
    truth, ((path, layout),) = read_authors(folder), find_corpora(folder).items()
    corpus = layout.read(path, Faults(tell), None)
    if not isinstance(corpus, AttributionCorpus):
        kind = "verification" if isinstance(corpus, VerificationCorpus) else "clustering"
        raise InputError(f"{path}: a {kind} corpus, not an attribution corpus")
    found = {}
    for task in corpus.tasks:
        authors = tuple(truth[text if text in truth else f"{task.name}/{text}"] for text in task.ids)
        found[task.name] = LabelledAttribution(replace(task.problem, open_set=None in authors), authors)
    return found


def read_labelled(folder: Path, say: Callable[[str], None] = lambda _: None) -> list[LabelledCorpus]:
    labelled = []
    for path, layout in find_corpora(folder).items():
        faults = Faults(say)
        corpus = layout.read(path, faults, None)
        if isinstance(corpus, ClusteringCorpus):
            raise InputError(f"{path}: a clustering corpus; only verification can be trained")
        if not isinstance(corpus, VerificationCorpus):
            raise InputError(f"{path}: an attribution corpus; attribution learns from each problem's own texts")
        truth = read_labels(path)
        pairs = [
            (problem, truth[name]) for name, problem in zip(corpus.ids, corpus.problems, strict=True) if name in truth
        ]
        if len(pairs) < len(corpus.ids):
            faults.warn(f"{path}: {len(corpus.ids) - len(pairs)} problems are not in the truth file; left out")
        labelled.append(LabelledCorpus(path.name, [problem for problem, _ in pairs], [same for _, same in pairs]))
    return labelled
