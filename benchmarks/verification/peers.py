"""PyPI's lambdag and bitig (the `benchmarks` extra), set up as in their best published runs on PAN.

Each gets the corpus's other texts as its reference, and is calibrated on the very labels that it is scored on.
That favours the peers.
"""

import re
from collections import Counter

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.verification.corpora import cached

_TOKEN = re.compile(r"\w+|[^\w\s]")


def _distinct(problems):
    return sorted({text for problem in problems for text in problem.texts})


@cached
def _lambdag(problems):
    from lambdag import LambdaGMethod

    tokens = {text: _TOKEN.findall(text.lower()) for text in _distinct(problems)}
    kept = {word for word, _ in Counter(word for words in tokens.values() for word in words).most_common(250)}
    method = LambdaGMethod(
        "tokens", 10, "kneser_ney", lowercasing=True, sentenize=True, num_references=1, random_seed=0
    )
    # The public call can leave out only two reference texts, and a problem may have six.
    sentences = {
        text: method._preprocess_text(" ".join(word if word in kept else "#" for word in words))
        for text, words in tokens.items()
    }
    found = []
    for problem in problems:
        others = [sentence for text, own in sentences.items() if text not in problem.texts for sentence in own]
        known = [sentence for text in problem.known for sentence in sentences[text]]
        score = method._lambdag_score(known, sentences[problem.unknown], others)
        found.append(score / np.sqrt(len(tokens[problem.unknown])))
    return np.array(found)


@cached
def _bitig(problems):
    from bitig.corpus import Corpus, Document
    from bitig.features import FeatureMatrix, MFWExtractor
    from bitig.forensic import GeneralImpostors

    texts = _distinct(problems)
    documents = [Document(str(number), text) for number, text in enumerate(texts)]
    table = MFWExtractor(500, lowercase=True).fit_transform(Corpus(documents))

    def rows(wanted):
        at = [number for number, text in enumerate(texts) if text in wanted]
        return FeatureMatrix(table.X[at], list(map(str, at)), table.feature_names, table.feature_type)

    results = (
        GeneralImpostors().verify(
            questioned=rows({p.unknown}), known=rows(p.known), impostors=rows({*texts} - {*p.texts})
        )
        for p in problems
    )
    return np.array([result.values["score"] for result in results])


def peer_scores(corpus):
    """Each peer's probabilities."""
    raw = {"lambdag": _lambdag(corpus.problems)[:, None], "bitig": _bitig(corpus.problems)[:, None]}
    return {
        name: LogisticRegression(C=100).fit(x, corpus.same_author).predict_proba(x)[:, 1] for name, x in raw.items()
    }
