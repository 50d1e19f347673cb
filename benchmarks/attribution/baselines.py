"""The attributor's baselines. As a command, `INPUT OUTPUT` answers a PAN 2018/19 collection after PAN19's baseline."""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MaxAbsScaler
from sklearn.svm import SVC, LinearSVC

from whowrote.problems import AttributionProblem


def _training_set(problem: AttributionProblem) -> tuple[list[str], list[str]]:
    pairs = [(text, name) for name, texts in problem.candidates.items() for text in texts]
    return [text for text, _ in pairs], [name for _, name in pairs]


def linear_svm(problem: AttributionProblem) -> tuple[list[str], np.ndarray]:
    """A linear SVM on TF-IDF of character trigrams: each text's best candidate, and its lead over the second."""
    texts, names = _training_set(problem)
    vectoriser = TfidfVectorizer(analyzer="char", ngram_range=(3, 3), lowercase=False, sublinear_tf=True)
    model = LinearSVC(class_weight="balanced", random_state=0).fit(vectoriser.fit_transform(texts), names)
    unknown = vectoriser.transform(problem.unknown)
    scores = model.decision_function(unknown)
    ordered = np.sort(np.column_stack((-scores, scores)) if scores.ndim == 1 else scores, axis=1)
    return model.predict(unknown).tolist(), ordered[:, -1] - ordered[:, -2]


def pan19_baseline(problem: AttributionProblem) -> list[str | None]:
    """Trigrams that occur 5 times, calibrated one-vs-rest SVC, and no author unless the best leads by 0.1."""
    texts, names = _training_set(problem)
    vectoriser = CountVectorizer(analyzer="char", ngram_range=(3, 3), lowercase=False)
    counts = vectoriser.fit_transform(texts)
    frequent = np.flatnonzero(counts.sum(0) >= 5)
    scaler = MaxAbsScaler()
    known = scaler.fit_transform((counts[:, frequent] / np.c_[list(map(len, texts))]).tocsr())
    unknown = vectoriser.transform(problem.unknown)[:, frequent] / np.c_[list(map(len, problem.unknown))]
    model = CalibratedClassifierCV(OneVsRestClassifier(SVC(C=1, gamma="auto"))).fit(known, names)
    chances = model.predict_proba(scaler.transform(unknown.tocsr()))
    ordered = np.sort(chances, axis=1)
    rejected = (ordered[:, -1] - ordered[:, -2] < 0.1) & bool(problem.open_set)
    return [None if reject else model.classes_[best] for best, reject in zip(chances.argmax(1), rejected, strict=True)]


def main(source: Path, output: Path) -> None:
    # It reads the files by itself, so that none of the product's time is charged to the baseline.
    output.mkdir(parents=True, exist_ok=True)
    for folder in sorted(source.glob("problem*")):
        candidates = {
            author.name: tuple(path.read_text("utf-8") for path in sorted(author.iterdir()))
            for author in sorted(folder.glob("candidate*"))
        }
        paths = sorted((folder / "unknown").iterdir())
        unknown = tuple(path.read_text("utf-8") for path in paths)
        authors = pan19_baseline(AttributionProblem(candidates, unknown, (folder / "fandom-info.json").exists()))
        rows = [
            {"unknown-text": path.name, "predicted-author": author or "<UNK>"}
            for path, author in zip(paths, authors, strict=True)
        ]
        (output / f"answers-{folder.name}.json").write_text(json.dumps(rows))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
