"""Answers one attribution corpus, each problem independently of the others."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.writing import write_atomically
from whowrote.methods import attribution_method
from whowrote.methods.base import GENERIC_NOTICE, Options
from whowrote.pan.layouts.attribution import AttributionCorpus, Task
from whowrote.pan.layouts.reading import Faults
from whowrote.problems import Attribution
from whowrote.progress import tracked
from whowrote.text.languages import choose_pack
from whowrote.workers import in_threads


def answer_attribution(
    corpus: AttributionCorpus, method: str, options: Options, open_set: bool | None, output: Path, faults: Faults
) -> bool:
    """Whether anything was answered. `open_set`, if given, overrules the layout."""
    kind = attribution_method(method)
    kind(options)  # a wrong setting stops the run, not each problem in turn
    tasks = iter(corpus.tasks)
    # Several problems share the cores; a lone one has them to itself.
    first = list(islice(tasks, options.jobs))
    at_once = max(1, len(first))

    def solve(task: Task) -> tuple[Task, list[Attribution] | InputError, list[str]]:
        notes: list[str] = []  # held back, so that they come out in the problems' order
        problem = task.problem if open_set is None else replace(task.problem, open_set=open_set)
        if choose_pack(problem.unknown, problem.language).is_generic:
            notes.append(GENERIC_NOTICE)
        try:
            own = replace(options, jobs=options.jobs // at_once, say=notes.append)
            return task, kind(own).attribute(problem), notes
        except InputError as error:
            return task, error, notes
        except MemoryError:
            return task, InputError("out of memory"), notes

    files: dict[str, dict[str, Attribution]] = defaultdict(dict)
    solved = in_threads(solve, chain(first, tasks), at_once)
    for task, answers, notes in tracked(solved, None, "problems", options.say):
        for note in notes:
            options.say(f"{task.name}: {note}")
        if isinstance(answers, InputError):
            faults.lose(f"{task.name}: {answers}; not answered")
            continue
        files[task.answers_name].update(zip(task.ids, answers, strict=True))
        write_atomically(output / task.answers_name, corpus.answers_text(files[task.answers_name]))
    if files:
        written = output / next(iter(files)) if len(files) == 1 else f"{len(files)} files in {output}"
        options.say(f"{sum(map(len, files.values()))} texts attributed ({corpus.edition} format): {written}")
    return bool(files)
