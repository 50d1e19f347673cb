"""Both bagging methods on PAN12's problems A and B, over ten seeds."""

from dataclasses import replace

import numpy as np

from benchmarks.papers.corpora import pan_problems
from whowrote.methods import attribution_method
from whowrote.methods.base import Options

RUNS = (
    ("bagging", {}),
    ("bagging", {"values": "counts"}),
    ("bagging", {"features": "trigrams", "T": "3500", "K": "3500", "M": "1"}),
    ("bagging-profiles", {}),
    ("bagging-profiles", {"combine": "yes"}),
)

if __name__ == "__main__":
    for name, open_set in (("pan12-a", False), ("pan12-b", True)):
        ((problem, truth),) = pan_problems(name)
        for method, settings in RUNS:
            percents = []
            for seed in range(10):
                seeded = attribution_method(method)(Options(settings=settings | {"seed": seed}))
                answers = seeded.attribute(replace(problem, open_set=open_set))
                percents.append(round(100 * np.mean([a.author == b for a, b in zip(answers, truth, strict=True)])))
            print(name, method, settings, f"seed 0: {percents[0]}%, all seeds: {min(percents)} to {max(percents)}%")
