"""Another release's lone verdicts on the same pairs, through its own command."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.verification.corpora import cached


@cached
def release_scores(python, problems):
    """`python` is the interpreter of an environment that has that release."""
    with tempfile.TemporaryDirectory() as scratch:
        for number, problem in enumerate(problems):
            (folder := Path(scratch, "in", f"XX{number:05}")).mkdir(parents=True)
            names = [*(f"known{at:02}.txt" for at in range(len(problem.known))), "unknown.txt"]
            for name, text in zip(names, problem.texts, strict=True):
                (folder / name).write_text(text, "utf-8")
        command = [python, "-I", "-m", "whowrote", "run", "-i", "in", "-o", "out", "--isolated", "--edition", "pan15"]
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        return np.array(Path(scratch, "out", "answers.txt").read_text().split()[1::2], float)
