"""The speed baseline: scikit-learn character 4-gram TF-IDF (3,000 features) with cosine. Usage: INPUT OUTPUT"""

import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import paired_cosine_distances

source, output = map(Path, sys.argv[1:])
folders = sorted(path for path in source.iterdir() if path.is_dir())
texts = [
    "\n".join(path.read_text(encoding="utf-8-sig") for path in sorted(folder.glob(pattern)))
    for folder in folders
    for pattern in ("known*.txt", "unknown.txt")
]
vectors = TfidfVectorizer(analyzer="char", ngram_range=(4, 4), max_features=3000).fit_transform(texts)
scores = 1 - paired_cosine_distances(vectors[::2], vectors[1::2])
output.mkdir(parents=True, exist_ok=True)
lines = (f"{folder.name} {score:.6f}\n" for folder, score in zip(folders, scores, strict=True))
(output / "answers.txt").write_text("".join(lines))
