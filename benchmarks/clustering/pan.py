"""The clusterer and its baselines on PAN's training corpora: `python -m benchmarks.clustering.pan`."""

from collections import defaultdict

import numpy as np
from scipy.cluster.hierarchy import fcluster

from benchmarks.clustering.baselines import character_tfidf
from benchmarks.data import data_folder
from pan_evaluator.arrays import Floats
from pan_evaluator.findings import Findings
from pan_evaluator.formats import format_of
from pan_evaluator.measures.clustering import average_precision, bcubed
from whowrote.methods.clusterer import LEFT_OUT, cluster
from whowrote.methods.clusterer.partition import tree_of
from whowrote.pan.layouts.info_file import InfoFileLayout
from whowrote.pan.layouts.reading import Faults


def _average_precision(authors: dict[str, str], scores: Floats) -> float:
    names = list(authors)
    pairs = zip(*np.triu_indices(len(names), 1), strict=True)
    return average_precision(authors, ((names[one], names[other], scores[one, other]) for one, other in pairs))


def measure(corpus: str) -> dict[str, float]:
    folder, results = data_folder() / "corpora" / "clustering" / corpus, defaultdict(list)
    truth = format_of(folder).read_truth(Findings())
    for task in InfoFileLayout().read(folder, Faults(print), None).tasks:
        authors = truth.entries[task.name].value
        texts, writers = [task.texts[name] for name in authors], list(authors.values())
        found, baseline, alone = cluster(texts, task.language), character_tfidf(texts), np.arange(len(texts))
        pairs = np.triu_indices(len(texts), 1)
        groupings = {
            "whowrote": np.where(found.labels == LEFT_OUT, ~alone, found.labels),
            "TF-IDF, told the number of writers": fcluster(tree_of(baseline), len(set(writers)), "maxclust"),
            "singletons": alone,
        }
        for name, labels in groupings.items():
            results[f"F, {name}"].append(bcubed(writers, labels.tolist())[0])
        results["MAP, whowrote"].append(_average_precision(authors, found.probabilities))
        results["MAP, TF-IDF"].append(_average_precision(authors, baseline))
        results["mean link probability"].append(found.probabilities[pairs].mean())
        results["share of true links"].append((np.array(writers)[:, None] == writers)[pairs].mean())
    return {name: float(np.mean(values)) for name, values in results.items()}


if __name__ == "__main__":
    for corpus in ("pan17-train", "pan16-train"):
        for name, value in measure(corpus).items():
            print(f"{corpus}  {value:.3f}  {name}", flush=True)
