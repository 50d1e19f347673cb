"""What each part earns: it is taken out, and the calibrator refitted with each genre left out in turn."""

from dataclasses import replace
from functools import cache
from unittest.mock import patch

import numpy as np

from benchmarks.data import SEVEN_CORPORA, data_folder
from benchmarks.verification.corpora import final_score, print_table
from whowrote.features import space
from whowrote.methods.verifier import collection, similarity
from whowrote.scoring.probability import sigmoid
from whowrote.training.verifier.examples import collection_examples
from whowrote.training.verifier.fitting import fit_calibrator
from whowrote.training.verifier.study import read_material
from whowrote.workers import available_cores, in_threads

VIEW_GROUPS = {
    "words, word pairs and stems": ("words", "word pairs", "stems"),
    "stopwords, phrase patterns and openers": ("stopwords", "phrase patterns", "clause openers"),
    "parts of speech": ("parts of speech",),
    "punctuation, spacing and sentence lengths": ("punctuation", "spacing and capitals", "sentence lengths"),
}
CHANGES = {
    "length correction": patch.object(space, "_root_of_expected", np.sqrt),
    "removal of drift": patch.object(similarity, "_NUISANCE_RIDGE", 1e9),
    "whitening": patch.object(collection, "whitened", lambda matrix, _: matrix),
    "gate from known pairs": patch.object(similarity, "trust_in", lambda _: 0),
    "pooling of neighbours": patch.object(collection, "neighbour_smoothed", lambda matrix: matrix),
    **{
        name: patch.object(
            similarity, "SIMILARITY_VIEWS", [view for view in similarity.SIMILARITY_VIEWS if view.name not in names]
        )
        for name, names in VIEW_GROUPS.items()
    },
}


@cache
def material():
    return [item for item in read_material(data_folder() / "corpora") if (item.number or 0) < 12]


def examples():
    def measure(item):
        return collection_examples(item.corpus, item.pack, item.genre, item.weight)

    return list(in_threads(measure, material(), available_cores()))


def scores(parts):
    """On the seven corpora, and on the others."""
    _, log_ratios = fit_calibrator(parts)
    by_corpus = np.split(sigmoid(log_ratios), np.cumsum([len(part.same_author) for part in parts])[:-1])
    found = np.array([final_score(item.corpus, own) for item, own in zip(material(), by_corpus, strict=True)])
    seven = np.array([item.corpus.name in SEVEN_CORPORA for item in material()])
    return found[seven].mean(), found[~seven].mean()


if __name__ == "__main__":
    whole = examples()
    rows = [("nothing", *scores(whole))]
    bare = [
        replace(part, measurements=replace(part.measurements, offsets=part.measurements.offsets[:, :0]))
        for part in whole
    ]
    rows.append(("calibration from the circumstances", *scores(bare)))
    for name, change in CHANGES.items():
        with change:
            rows.append((name, *scores(examples())))
    print_table(["without", "seven corpora", "generated and Dutch"], rows, with_mean=False)
