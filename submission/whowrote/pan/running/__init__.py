"""Joins layouts to methods: reads an input directory, solves it and writes the answers."""

from dataclasses import dataclass
from pathlib import Path

from pan_evaluator.files.earlier import EarlierOutput
from pan_evaluator.files.errors import InputError
from pan_evaluator.files.writing import prepare_folder
from pan_evaluator.formats.clustering import CLUSTERS, RANKING
from whowrote.methods.base import Options
from whowrote.pan.layouts import find_corpora
from whowrote.pan.layouts.base import Corpus
from whowrote.pan.layouts.clustering import ClusteringCorpus
from whowrote.pan.layouts.reading import Faults
from whowrote.pan.layouts.verification import VerificationCorpus
from whowrote.pan.running.attribution import answer_attribution
from whowrote.pan.running.verification import answer_verification


def answers_in(folder: Path) -> list[Path]:
    """The files there that a run in any layout would write."""
    if folder.name.lower() == "truth" and any(folder.glob(f"*/{CLUSTERS}")):
        raise InputError(
            f"{folder}: holds a clustering corpus's truth, which answers would replace; name another folder"
        )
    return [
        path
        for name in ("answers.txt", "answers.json", "answers.jsonl", "answers-*.json", f"*/{CLUSTERS}", f"*/{RANKING}")
        for path in folder.glob(name)
    ]


@dataclass(frozen=True)
class Run:
    method: str
    options: Options
    edition: str | None = None
    open_set: bool | None = None

    def solve(self, input_folder: Path, output_folder: Path, earlier: EarlierOutput | None = None) -> bool:
        """Whether every problem was answered. Several corpora get an output folder each."""
        corpora = find_corpora(input_folder, self.edition)
        prepare_folder(output_folder)
        outputs = dict.fromkeys(corpora, output_folder)
        if len(corpora) > 1:
            outputs = {folder: output_folder / folder.relative_to(input_folder) for folder in corpora}
        if earlier:
            earlier.move_aside(path for output in outputs.values() for path in answers_in(output))
        faults = Faults(self.options.say)
        answered = False
        for folder, layout in corpora.items():
            try:
                answered |= self._answer(layout.read(folder, faults, self.edition), outputs[folder], faults)
            except InputError as error:
                if len(corpora) == 1:
                    raise
                faults.lose(f"{folder}: not answered: {error}")
        if not answered:
            raise InputError(f"{input_folder}: no problem could be answered")
        return not faults.lost_answers

    def _answer(self, corpus: Corpus, output: Path, faults: Faults) -> bool:
        prepare_folder(output)
        if isinstance(corpus, VerificationCorpus):
            if self.open_set is not None:
                faults.warn("--open and --closed are for attribution, and do not affect verification")
            answer_verification(corpus, self.method, self.options, output)
            return True
        if isinstance(corpus, ClusteringCorpus):
            from whowrote.pan.running.clustering import answer_clustering  # SciPy's clustering is slow to import

            if self.options.model or self.options.isolated or self.open_set is not None:
                faults.warn("--model, --isolated, --open and --closed do not affect clustering")
            return answer_clustering(corpus, self.method, self.options, output, faults)
        if self.options.isolated:
            faults.warn("--isolated is for verification, and does not affect the choice among candidates")
        return answer_attribution(corpus, self.method, self.options, self.open_set, output, faults)
