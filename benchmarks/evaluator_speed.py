"""Times `whowrote evaluate` on PAN20's 14,311 test pairs against scikit-learn, and on ten times as many pairs.

WHOWROTE_DATA=... python -m benchmarks.evaluator_speed
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.data import data_folder
from benchmarks.timing import WHOWROTE, side_by_side

# The five official measures and nothing else: no validation, no intervals.
WITH_SCIKIT_LEARN = """
import json, sys
import numpy as np
from sklearn.metrics import brier_score_loss, f1_score, roc_auc_score

truth, answers = ({row["id"]: row[key] for row in map(json.loads, open(path))}
                  for path, key in zip(sys.argv[1:], ("same", "value")))
same = np.array(list(truth.values()))
scores = np.array([answers.get(pair, 0.5) for pair in truth])
yes, no, blank = scores > 0.5, scores < 0.5, scores == 0.5
hits, correct = (yes & same).sum(), (yes & same | no & ~same).sum()
print(np.mean([
    roc_auc_score(same, scores),
    correct * (1 + blank.mean()) / len(same),
    1.25 * hits / (1.25 * hits + 0.25 * (no & same | blank).sum() + (yes & ~same).sum()),
    f1_score(same[~blank], yes[~blank]),
    1 - brier_score_loss(same, scores),
]))
"""


def tenfold(source: Path, folder: Path) -> Path:
    """Ten copies of a file's pairs, each under ids of its own."""
    text = source.read_text()
    copy = folder / source.name
    copy.write_text("".join(text.replace('"id": "', f'"id": "{n}') for n in range(10)))
    return copy


def main() -> None:
    case = data_folder() / "evaluator-cases/pan20-official"
    truth, answers = case / "truth/truth.jsonl", case / "runs/boenninghoff20-large/answers.jsonl"
    with tempfile.TemporaryDirectory() as scratch:
        once = [*WHOWROTE, "evaluate", "-i", truth, "-a", answers]
        ten_times = [*WHOWROTE, "evaluate", "-i", tenfold(truth, Path(scratch)), "-a", tenfold(answers, Path(scratch))]
        timings = side_by_side(
            {
                "scikit-learn": [sys.executable, "-c", WITH_SCIKIT_LEARN, truth, answers],
                "scores": [*once, "--no-intervals"],
                "scores and intervals": [*once, "--intervals"],
                "10 x pairs: scores": [*ten_times, "--no-intervals"],
                "10 x pairs: scores and intervals": [*ten_times, "--intervals"],
            }
        )
    print(f"{'':34}seconds  x scikit-learn  peak MB")
    for name, timing in timings.items():
        ratio = timing.seconds / timings["scikit-learn"].seconds
        print(f"{name:34}{timing.seconds:7.2f}{ratio:16.2f}{timing.peak_mb:9.0f}")


if __name__ == "__main__":
    main()
