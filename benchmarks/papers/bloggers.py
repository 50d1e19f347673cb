"""The bagging paper's experiments on 60 bloggers, over five splits. It redraws the plots in docs/images."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from matplotlib import pyplot, rc_context
from threadpoolctl import threadpool_limits

from benchmarks.papers.corpora import BLOGGERS, blog_posts, blog_split
from whowrote.methods.papers.bagging.ensemble import cast_ballots, choose_cost, draw_subsets, training_set, vote
from whowrote.methods.papers.bagging.evidence import shares
from whowrote.methods.papers.bagging.profiles import by_profile
from whowrote.methods.papers.bagging.settings import BaggingSettings

SPLITS = range(5)
VALUES = ("counts", "roots")
MODELS = {100: 400, 225: 200, 600: 200}  # M for each K
SIZES = (1, 2, 5, 10, 20, 50, 100, 200, 400)
PROFILE_K = 100
PROFILES = {
    "euclidean": BaggingSettings(),
    "euclidean, sorted": BaggingSettings(sorted=True),
    "correlation": BaggingSettings(match="correlation"),
    "correlation, sorted": BaggingSettings(match="correlation", sorted=True),
    "cosine": BaggingSettings(match="cosine"),
    "cosine, sorted": BaggingSettings(match="cosine", sorted=True),
    "euclidean with the vote": BaggingSettings(combine=True),
}
UNDERTRAINING_X = (10, 25, 50, 100, 150, 250, 350)
IMAGES = Path(__file__).parents[2] / "docs" / "images"


def percent(answers, truth):
    return 100 * np.mean(answers == truth, axis=-1)


def one_svm(samples, split, features, truth):
    """Accuracy on the training and on the test posts."""
    subsets = np.array([features])
    rows = np.concatenate((samples.known[split.training], samples.unknown))
    (votes,) = vote(training_set(samples, split), subsets, choose_cost(samples, [(split, subsets)]), rows)
    return percent(votes[: -len(truth)], samples.authors[split.training]), percent(votes[-len(truth) :], truth)


def measure_bagging(posts, values):
    """Test accuracy in each split, by system."""
    found, settings = defaultdict(list), BaggingSettings(features="trigrams", T=3000, values=values)
    for number in SPLITS:
        samples, split, truth = blog_split(posts, number, settings)
        found["one SVM"].append(one_svm(samples, split, np.arange(settings.T), truth)[1])
        for width, models in MODELS.items():
            subsets = draw_subsets(models, width, settings.T, np.random.default_rng(number))
            cost = choose_cost(samples, [(split, subsets)])
            ballots = cast_ballots(samples, split, subsets, cost, on_training=width == PROFILE_K)
            single = percent(ballots.unknown, truth)
            found["base", width].append((single.min(), single.mean(), single.max()))
            majorities = [shares(ballots.unknown[:size], BLOGGERS).argmax(axis=1) for size in SIZES if size <= models]
            found["curve", width].append(percent(np.array(majorities), truth))
            found[f"bagging, K = {width}"].append(percent(majorities[-1], truth))
            for name, variant in PROFILES.items() if width == PROFILE_K else ():
                scores = by_profile([ballots], samples, variant).unknown
                found[f"profiles, {name}"].append(percent(scores.argmax(axis=1), truth))
    return {name: np.array(figures) for name, figures in found.items()}


def measure_undertraining(posts):
    """Training and test accuracy of one SVM on parts of 2,500 trigram counts, on the first split."""
    settings = BaggingSettings(features="trigrams", T=2500, values="counts")
    samples, split, truth = blog_split(posts, 0, settings)
    ranked, shuffled = np.arange(settings.T), np.random.default_rng(0).permutation(settings.T)
    choices = {
        "X most frequent": [ranked[:x] for x in UNDERTRAINING_X],
        "X at random": [shuffled[:x] for x in UNDERTRAINING_X],
        "all but the X most frequent": [ranked[x:] for x in UNDERTRAINING_X],
    }
    found = {name: np.array([one_svm(samples, split, own, truth) for own in parts]) for name, parts in choices.items()}
    return found | {"all 2,500": np.tile(one_svm(samples, split, ranked, truth), (len(UNDERTRAINING_X), 1))}


def report(values, found):
    print(f"values={values}: mean accuracy, and gain on one SVM with its standard error")
    for name, figures in found.items():
        if isinstance(name, str):
            gain = figures - found["one SVM"]
            print(f"  {name}: {figures.mean():.1f} ({gain.mean():+.1f} ± {gain.std(ddof=1) / len(gain) ** 0.5:.1f})")
    for width in MODELS:
        print(f"  base models, K = {width}: min, mean, max", found["base", width].mean(axis=0).round(1))


def save_plot(name, x_label, panels, scale="linear"):
    """`panels` maps each title to its lines, and those map each label to its xs and ys."""
    figure, axes = pyplot.subplots(1, len(panels), figsize=(8, 3), sharey=True, layout="constrained")
    for plot, (title, lines) in zip(axes, panels.items(), strict=True):
        for label, (xs, ys) in lines.items():
            plot.plot(xs, ys, marker=".", label=label)
        plot.set(title=title, xlabel=x_label, xscale=scale)
        plot.grid(alpha=0.3)
    axes[0].set_ylabel("accuracy, %")
    axes[0].legend(fontsize="small", loc="lower right")
    with rc_context({"savefig.dpi": 90}):
        figure.savefig(IMAGES / name, metadata={"Software": None})


def draw(bagging, undertraining):
    def curves(found):
        lines = {f"K = {k}": (SIZES[: found["curve", k].shape[1]], found["curve", k].mean(axis=0)) for k in MODELS}
        return lines | {"one SVM": ((SIZES[0], SIZES[-1]), [found["one SVM"].mean()] * 2)}

    save_plot("bagging-models.png", "models, M", {f"values={v}": curves(bagging[v]) for v in VALUES}, "log")
    panels = {
        title: {name: (UNDERTRAINING_X, figures[:, side]) for name, figures in undertraining.items()}
        for side, title in enumerate(("training posts", "test posts"))
    }
    save_plot("bagging-undertraining.png", "features, X", panels)


if __name__ == "__main__":
    threadpool_limits(1)
    posts = blog_posts()
    bagging = {values: measure_bagging(posts, values) for values in VALUES}
    for values, found in bagging.items():
        report(values, found)
    undertraining = measure_undertraining(posts)
    for name, figures in undertraining.items():
        print(f"{name}, X = {UNDERTRAINING_X}: training {figures[:, 0].round(1)}, test {figures[:, 1].round(1)}")
    draw(bagging, undertraining)
