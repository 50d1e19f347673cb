"""Whether bagging improves the default attributor when their probabilities are mixed."""

from dataclasses import replace

import numpy as np
from sklearn.metrics import f1_score
from threadpoolctl import threadpool_limits

from benchmarks.papers.corpora import news_problems, pan_problems
from whowrote.methods import attribution_method

SHARES = (0, 0.1, 0.25, 0.5, 1)  # the added method's


def mixed_f1(default, added, truth):
    """Macro-F1 over the candidates, as in PAN18 and PAN19, for each share."""
    labels = list(default[0].probabilities)
    ours, theirs = (np.array([[a.probabilities[label] for label in labels] for a in run]) for run in (default, added))
    numbers = [labels.index(author) for author in truth]
    scored = sorted({number for number in numbers if labels[number] is not None})
    answers = (((1 - share) * ours + share * theirs).argmax(axis=1) for share in SHARES)
    return [f1_score(numbers, own, labels=scored, average="macro", zero_division=0) for own in answers]


def report_attribution():
    print("macro-F1 with a share of", SHARES)
    for name, open_set, problems in (
        ("el-news, closed", False, news_problems(open_set=False)),
        ("el-news, open", True, news_problems(open_set=True)),
        ("pan18-train", False, pan_problems("pan18-train")),
        ("pan19-train", True, pan_problems("pan19-train")),
    ):
        figures = {"bagging": [], "bagging-profiles": []}
        for problem, truth in problems:
            runs = {
                m: attribution_method(m)().attribute(replace(problem, open_set=open_set)) for m in ("auto", *figures)
            }
            for method, rows in figures.items():
                rows.append(mixed_f1(runs["auto"], runs[method], truth))
        for method, rows in figures.items():
            print(name, method, np.mean(rows, axis=0).round(3), flush=True)


if __name__ == "__main__":
    threadpool_limits(1)
    report_attribution()
