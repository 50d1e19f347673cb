"""Answers one clustering corpus, each problem independently of the others."""

from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.writing import prepare_folder, write_atomically
from pan_evaluator.measures.clustering import Link
from whowrote.methods import clusterer, look_up
from whowrote.methods.base import DEFAULT_METHOD, GENERIC_NOTICE, Options
from whowrote.methods.intake import Account
from whowrote.methods.settings import parse_settings
from whowrote.pan.layouts.clustering import ClusteringCorpus, ClusteringTask
from whowrote.pan.layouts.reading import Faults
from whowrote.progress import tracked

_MOST_LINKS = 200_000  # every pair of 632 documents; many more would pass the size of file that the evaluator reads


def _solve(task: ClusteringTask, jobs: int, account: Account, faults: Faults) -> tuple[list[list[str]], list[Link]]:
    names, texts = list(task.texts), list(task.texts.values())
    found = clusterer.cluster(texts, task.language, jobs)
    account.add(texts, found.prose)
    if found.pack.is_generic:
        faults.say(GENERIC_NOTICE)
    for name, prose in zip(names, found.prose, strict=True):
        if prose.fault:
            faults.warn(f"{task.name}: {name}: {prose.fault}; put in a cluster of its own")
    groups = [[names[text] for text in group] for group in found.groups]
    groups += [[name] for name in sorted(set(task.documents).difference(*groups))]
    return groups, [(names[one], names[other], score) for one, other, score in found.strongest_links(_MOST_LINKS)]


def answer_clustering(corpus: ClusteringCorpus, method: str, options: Options, output: Path, faults: Faults) -> bool:
    """Whether anything was answered."""
    look_up(method, {DEFAULT_METHOD: None}, "cluster")
    parse_settings(options.settings, {}, "clustering")
    account, answered = Account(), 0
    for task in tracked(corpus.tasks, None, "problems", options.say):
        try:
            groups, links = _solve(task, options.jobs, account, faults)
        except InputError as error:
            faults.lose(f"{task.name}: {error}; not answered")
            continue
        prepare_folder(output / task.name)
        for name, content in corpus.answer_files(groups, links).items():
            write_atomically(output / task.name / name, content)
        answered += 1
    account.tell(options.say)
    if answered:
        options.say(f"{answered} problem{'s' * (answered != 1)} clustered ({corpus.edition} format): {output}")
    return bool(answered)
