"""CPU time for 800 base models to fit and vote, against a loop over scikit-learn's SVC on the same features."""

import time

import numpy as np
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.papers.corpora import blog_posts, blog_split, pan_problems
from whowrote.methods.papers.bagging.ensemble import choose_cost, plan_models, training_set, vote
from whowrote.methods.papers.bagging.evidence import shares
from whowrote.methods.papers.bagging.samples import Samples
from whowrote.methods.papers.bagging.settings import BaggingSettings
from whowrote.text.languages import choose_pack


def batched(samples, split, subsets, cost):
    return vote(training_set(samples, split), subsets, cost, samples.unknown)


def svc_loop(samples, split, subsets, cost):
    rows, authors = samples.known[split.training].astype(float), samples.authors[split.training]
    variances = rows.var(axis=0)
    models = (SVC(kernel="linear", C=cost / variances[own].sum()).fit(rows[:, own], authors) for own in subsets)
    return np.array([model.predict(samples.unknown[:, own]) for model, own in zip(models, subsets, strict=True)])


def compare(name, samples, truth, settings):
    plan = plan_models(samples, settings)
    cost = choose_cost(samples, plan)
    seconds, votes = {batched: 0, svc_loop: 0}, {batched: [], svc_loop: []}
    for split, subsets in plan:
        for way in seconds:
            start = time.process_time()
            votes[way].extend(way(samples, split, subsets, cost))
            seconds[way] += time.process_time() - start
    for way in seconds:
        accuracy = np.mean(shares(np.array(votes[way]), samples.author_count).argmax(axis=1) == truth)
        print(f"{name}, {way.__name__}: {seconds[way]:.2f} s, accuracy {accuracy:.1%}")
    agreement = np.mean(np.equal(votes[batched], votes[svc_loop]))
    print(
        f"{name}: {seconds[svc_loop] / seconds[batched]:.1f} times as fast; {agreement:.1%} of votes agree", flush=True
    )


if __name__ == "__main__":
    threadpool_limits(1)
    for name in ("pan12-a", "pan18-train"):
        problem, authors = next(pan_problems(name))
        names = list(problem.candidates)
        samples = Samples.of(
            list(problem.candidates.values()), problem.unknown, choose_pack(problem.unknown), BaggingSettings()
        )
        compare(name, samples, [names.index(author) for author in authors], BaggingSettings())
    samples, _, truth = blog_split(blog_posts(), 0, BaggingSettings())
    compare("60 bloggers, 160 models", samples, truth, BaggingSettings(M=20))
