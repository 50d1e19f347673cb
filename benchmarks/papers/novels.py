"""Bagging on open sets of whole novels, where validation passages come from the very novels that were trained on."""

from dataclasses import replace

import numpy as np

from benchmarks.papers.corpora import novel_problems
from whowrote.methods import attribution_method
from whowrote.methods.base import Options

RUNS = (
    ("bagging", {}, True),
    ("bagging", {}, False),
    ("bagging", {"S": "12", "M": "1", "K": "1500"}, True),
    ("bagging-profiles", {}, True),
)

if __name__ == "__main__":
    for corpus in ("en-novels", "es-novels"):
        problems = [own for candidates in (14, 8, 4) for own in novel_problems(corpus, candidates)]
        truth = np.array([author for _, authors in problems for author in authors])
        is_outsider = np.array([author is None for author in truth])
        print(f"{corpus}: right of {np.sum(~is_outsider)} candidates' novels, and of {is_outsider.sum()} outsiders'")
        for name, settings, open_set in RUNS:
            method = attribution_method(name)(Options(settings=settings))
            answers = (method.attribute_prose(replace(problem, open_set=open_set)) for problem, _ in problems)
            right = truth == [answer.author for own in answers for answer in own]
            label = f"{name} {settings}, {'open' if open_set else 'closed'}"
            print(f"  {label}: {right[~is_outsider].sum()}, {right[is_outsider].sum()}", flush=True)
