"""Answers one attribution corpus, each problem independently of the others."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.writing import write_atomically
from whowrote.methods import attribution_method
from whowrote.methods.base import GENERIC_NOTICE, Options
from whowrote.methods.intake import Account
from whowrote.pan.layouts.attribution import AttributionCorpus, Task
from whowrote.pan.layouts.reading import Faults
from whowrote.problems import Attribution
from whowrote.progress import tracked
from whowrote.text.languages import choose_pack
from whowrote.workers import in_processes

_PROBLEMS_FOR_A_JOB = 4  # that are read at a time
_Solved = tuple[list[Attribution] | InputError, list[str], Account]


def _to_be_written(task: Task, answers: list[Attribution], faults: Faults) -> Iterator[tuple[str, Attribution]]:
    """A text that was refused goes to no candidate. A closed set asks for a guess, if there is any prose to go by."""
    for name, answer in zip(task.ids, answers, strict=True):
        if answer.refusal and task.problem.open_set is False and answer.author is None:
            faults.lose(f"{task.name}: {name}: {answer.refusal}; not answered")
            continue
        if answer.refusal:
            outcome = "given to no candidate" if answer.author is None else "the set is closed, so this is a guess"
            faults.warn(f"{task.name}: {name}: {answer.refusal}; {outcome}")
        yield name, answer


def answer_attribution(
    corpus: AttributionCorpus, method: str, options: Options, open_set: bool | None, output: Path, faults: Faults
) -> bool:
    """Whether anything was answered. `open_set`, if given, overrules the layout."""
    kind = attribution_method(method)
    kind(options)  # a wrong setting stops the run, not each problem in turn

    def solve(task: Task, jobs: int) -> _Solved:
        notes: list[str] = []  # held back, so that they come out in the problems' order
        account, problem = Account(), task.problem
        if choose_pack(problem.unknown, problem.language).is_generic:
            notes.append(GENERIC_NOTICE)
        try:
            own = kind(replace(options, jobs=jobs, say=notes.append))
            return own.attribute(problem, account, must_answer=problem.open_set is False), notes, account
        except InputError as error:
            return error, notes, account
        except MemoryError:
            return InputError("out of memory"), notes, account

    def solved() -> Iterator[tuple[Task, _Solved]]:
        tasks = iter(corpus.tasks)
        while group := list(islice(tasks, _PROBLEMS_FOR_A_JOB * options.jobs)):
            if open_set is not None:
                group = [replace(task, problem=replace(task.problem, open_set=open_set)) for task in group]
            # Several problems share the cores; a lone one has them to itself.
            each = partial(solve, jobs=max(1, options.jobs // len(group)))
            yield from zip(group, in_processes(each, group, options.jobs), strict=True)

    files: dict[str, dict[str, Attribution]] = defaultdict(dict)
    whole_run = Account()
    for task, (answers, notes, account) in tracked(solved(), None, "problems", options.say):
        whole_run.merge(account)
        for note in notes:
            options.say(f"{task.name}: {note}")
        if isinstance(answers, InputError):
            faults.lose(f"{task.name}: {answers}; not answered")
            continue
        files[task.answers_name].update(_to_be_written(task, answers, faults))
        write_atomically(output / task.answers_name, corpus.answers_text(files[task.answers_name]))
    whole_run.tell(options.say)
    if files:
        written = output / next(iter(files)) if len(files) == 1 else f"{len(files)} files in {output}"
        options.say(f"{sum(map(len, files.values()))} texts attributed ({corpus.edition} format): {written}")
    return bool(files)
