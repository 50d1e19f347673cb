"""Times every command and method, whole process, on a small and a large input."""

import sys
import tempfile
from pathlib import Path

from benchmarks.data import data_folder
from benchmarks.synthetic import Writers, in_another_process
from benchmarks.timing import WHOWROTE, side_by_side

EXAMPLES = Path(__file__).parents[1] / "examples"
_START_UP = (sys.executable, "-c", "import sklearn.feature_extraction.text")


def _write_case(writers, folder, characters):
    """Three known texts, a disputed one and a rival candidate."""
    *known, unknown = writers.problem(False, 3, characters)
    files = {"disputed.txt": unknown, **{f"candidates/a/{n}.txt": text for n, text in enumerate(known)}}
    files["candidates/b/0.txt"] = Writers("en-news").problem(True, 1, characters)[0]
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def trials(scratch):
    """Each trial's name, our arguments, and the baseline's command."""
    writers, out = Writers("en-novels"), scratch / "out"
    yield "--help", ["--help"], _START_UP
    for problems in (10, 500):
        corpus = writers.write_folders(scratch / str(problems), problems, known=3, characters=5000)
        baseline = (sys.executable, "-m", "benchmarks.verification.baseline", corpus, scratch / "baseline")
        for command in ("run", "run --isolated", "run --method knn"):
            yield f"{command}, {problems} problems", [*command.split(), "-i", corpus, "-o", out], baseline
        yield f"evaluate, {problems} problems", ["evaluate", "-i", corpus, "-a", out], _START_UP
        for command in ("train", "train --method knn"):
            yield f"{command}, {problems} problems", [*command.split(), "-i", corpus, "-o", scratch / "model"], baseline
    for corpus in (EXAMPLES / "attribution", data_folder() / "corpora/attribution/pan19-train"):
        for method in ("auto", "bagging", "bagging-profiles"):
            name = "the example" if corpus.is_relative_to(EXAMPLES) else corpus.name
            yield f"run --method {method}, {name}", ["run", "--method", method, "-i", corpus, "-o", out], _START_UP
    for words in (1000, 100_000):
        case = _write_case(writers, scratch / f"case{words}", int(5.6 * words))
        for command, known in (
            ("verify", ["-k", case / "candidates/a"]),
            ("attribute", ["--candidates", case / "candidates"]),
        ):
            for report in ([], ["--report", scratch / "report.html"]):
                name = f"{command}{' --report' * bool(report)}, texts of {words:,} words"
                yield name, [command, case / "disputed.txt", *known, *report], _START_UP


def _all_trials(scratch):
    return list(trials(scratch))


if __name__ == "__main__":
    print("| command | seconds | peak MB | times as fast | as |", "|---" * 5 + "|", sep="\n")
    with tempfile.TemporaryDirectory() as scratch:
        for name, arguments, baseline in in_another_process(_all_trials, Path(scratch)):
            ours, other = side_by_side({"ours": (*WHOWROTE, *arguments), "other": baseline}, repeats=1).values()
            ratio, peer = other.seconds / ours.seconds, "import" if baseline == _START_UP else "baseline"
            print(f"| {name} | {ours.seconds:.2f} | {ours.peak_mb:.0f} | {ratio:.2f} | {peer} |", flush=True)
